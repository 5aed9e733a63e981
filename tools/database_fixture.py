"""Plays an evening, and keeps its database as tests/store/fixtures/version-N.db.

Run `python -m tools.database_fixture` after adding a migration. Never remake a released one.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from bot.store import backups, documents, inspection
from tests.support.campaigns import new_channel, sixth_game, upload_rules
from tests.support.evening import play_evening, press_about
from tests.support.expedition import play_expedition
from tests.support.table import Table, open_table

FIXTURES = Path(__file__).resolve().parents[1] / "tests" / "store" / "fixtures"
CLASS = b"Doorman\nA: Knock\nB: Enter\nC: Linger\nD: Leave"
SCHOOL = {
    "perk": "Doors like you.",
    "drawback": "Windows do not.",
    "spells": "Lock\nR: 50' T: door\nShut for [sum] hours.",
    "mishaps": "\n".join(f"Draught number {number}." for number in range(1, 7)),
    "dooms": "1. Ajar.\n2. Unhinged.\n3. Shut.",
}


async def play(table: Table) -> None:
    gm = table.gm
    await play_evening(table)
    await gm.slash("table add", file=("Finds.txt", b"1. A key\n2. 1d6 teeth"))
    await gm.click(await gm.slash("class add", file=("Doorman.txt", CLASS)), "Keep")
    await gm.submit(await gm.slash("spell school-add", name="Doorman"), **SCHOOL)
    for game in ("foot", "race"):
        channel = await new_channel(table, game)
        seats = [seat.at(channel) for seat in (gm, table.ann, table.bob)]
        await seats[0].slash(f"chase {game}")
        await press_about(seats, 12)
    # A runner with no character is lent a sheet in an action round, which a 7 brings.
    channel = await new_channel(table, "high")
    host, guest = gm.at(channel), table.seat("Fay").at(channel)
    table.script(4, 4)
    await guest.click(await host.slash("chase start", row="8,10,5"), "Join")
    await host.click(table.board(channel), "Begin")
    table.script(1, 3, 4)
    await guest.click(table.board(channel), "Run")
    await gm.slash("campaign deadline", time="2d")
    # Exploring, a defence that is awaited and ganging up each belong to one ruleset.
    for seat, ruleset, name in ((table.dan, "glog", "Delver"), (table.eve, "guerilla", "Raider")):
        await table.choose(ruleset)
        await seat.slash("character create", name=name)
        await seat.slash("explore")
        await gm.slash("combat add", who=name)
        await seat.slash("attack", target="Ogre")
        await gm.slash("attack", character="Ogre", target=name)
    await table.choose("classic")
    crypt = await new_channel(table, "crypt")
    leader, mate = (table.seat(name).at(crypt) for name in ("Gil", "Hal"))
    await leader.slash("character create", name="Leader")
    await mate.slash("character create", name="Mate")
    await play_expedition(gm.at(crypt), leader, mate, "Leader")
    await upload_rules(gm, sixth_game())
    await table.cat.slash("character create", name="Housebound")


async def missing_kinds(table: Table) -> set[str]:
    stored = await table.bot.services.database.rows("SELECT kind FROM things")
    return documents.kinds().keys() - {kind for (kind,) in stored}


async def main() -> None:
    target = FIXTURES / f"version-{len(inspection.migrations())}.db"
    if target.exists():
        sys.exit(f"{target} exists already.")
    with tempfile.TemporaryDirectory() as folder:
        async with open_table(Path(folder) / "boxcars.db") as table:
            await play(table)
            if not (missing := await missing_kinds(table)):
                backups.copy(table.path, target)
    if missing:
        sys.exit(f"The evening made no {', '.join(sorted(missing))}. Add to `play`.")
    print(f"Saved {target}")


if __name__ == "__main__":
    asyncio.run(main())
