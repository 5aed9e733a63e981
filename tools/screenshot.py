"""Plays the adventure at the practice table, at phone width, and saves the README's picture."""

import asyncio
import io
import re
import tempfile
from pathlib import Path

from PIL import Image

from bot.demo.table import practice_table
from bot.store.database import Database
from tests.support.browser import Visitor, visit
from tests.support.dice import Scripted

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "practice-table.png"
BACKGROUND = (49, 51, 56)
MARGIN = 24
Column = list[Image.Image]


async def message_with(visitor: Visitor, button: str) -> Image.Image:
    """A picture of the newest message that has this button."""
    page = visitor.page
    await page.wait_for_function("() => [...document.images].every(i => i.complete)")
    await page.mouse.move(0, 0)
    await page.evaluate("document.activeElement.blur()")
    has_button = page.get_by_role("button", name=button)
    message = page.locator("#channel-message-list > *", has=has_button).last
    return Image.open(io.BytesIO(await message.screenshot()))


async def explore(visitor: Visitor, rng: Scripted) -> Column:
    for label in ("Adventure", "Explore", "Light a torch", "Next room", "Search"):
        await visitor.press(label)
    rng.script.extend([1, 1, 3])  # An encounter, its entry, and how many.
    await visitor.press("Next room")
    panel = await message_with(visitor, "Next room")
    await visitor.press("Show")
    return [panel, await message_with(visitor, "Reaction")]


async def fight(visitor: Visitor, rng: Scripted) -> Column:
    rng.script.extend([4, 2])
    await visitor.press("Reaction")
    reaction = await message_with(visitor, "Fight")
    await visitor.press("Fight")
    await visitor.press("Begin")
    return [reaction, await message_with(visitor, "Foes attack")]


async def go_home(visitor: Visitor) -> Column:
    await visitor.paste("/damage amount:20 target:Bone Raider 1, Bone Raider 2, Bone Raider 3")
    await visitor.press("End")
    await visitor.paste("/loot what:450 gp, 300 sp, 2d6 arrows, gold loyalty card worth 200 gp")
    loot = await message_with(visitor, "Split")
    for label in ("Split", "Stash", "Go home"):
        await visitor.press(re.compile(f"{label}$"))  # After its emoji.
    return [loot, await message_with(visitor, "Level up")]


async def play(database: Path) -> list[Column]:
    rng = Scripted(seed=4)
    async with (
        practice_table(Database(database, rng)) as table,
        visit(table.url, height=1400, scale=2) as visitor,
    ):
        await visitor.sit_as("GM")
        return [await explore(visitor, rng), await fight(visitor, rng), await go_home(visitor)]


def side_by_side(columns: list[Column]) -> Image.Image:
    width = columns[0][0].width
    height = MARGIN + max(sum(shot.height + MARGIN for shot in column) for column in columns)
    picture = Image.new("RGB", (width * len(columns), height), BACKGROUND)
    for place, column in enumerate(columns):
        top = MARGIN
        for shot in column:
            picture.paste(shot, (place * width, top))
            top += shot.height + MARGIN
    return picture


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        picture = side_by_side(asyncio.run(play(Path(folder) / "practice.db")))
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
