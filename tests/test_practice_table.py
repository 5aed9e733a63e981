import re

import pytest

import data
from bot.demo import page_actions, stand_ins
from bot.demo.table import practice_table
from bot.demo.typed_commands import parse_command, run_typed_command
from bot.store.database import Database
from tests.support.browser import CHROMIUM, visit
from tests.support.dice import Scripted
from tests.support.table import text_of

needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")


@needs_chromium
async def test_an_evening_in_the_browser(tmp_path, caplog):
    rng = Scripted()
    database = Database(tmp_path / "practice.db", rng)
    async with practice_table(database) as table, visit(table.url) as visitor:
        opened = database.clock()
        await visitor.paste("/sheet")
        await visitor.sees("Chainsword")
        await visitor.paste("/roll dice:1d6 # ambush secret:True")
        await visitor.sees("ambush")
        await visitor.sit_as("Mother Piston")
        await visitor.sees("Chainsword")
        assert "ambush" not in await visitor.channel.inner_text()
        rng.script.extend([4, 4])
        await visitor.type("cast", dice="2", spell="Cinder Dart")
        await visitor.has_in_view("the spell still works")
        await visitor.reload()
        assert await visitor.seat() == "Mother Piston"
        await visitor.has_in_view("the spell still works")
        assert database.clock() > opened

        await visitor.press("Chaces High")
        rng.script.extend([20, 6, 5])
        await visitor.press("Run")
        await visitor.sees("6+5 = 11")
        await visitor.page.wait_for_function(
            "() => [...document.images].some(i => i.naturalWidth > 500)"
        )
        await visitor.sit_as("GM")
        await visitor.paste("/bestiary add")
        await visitor.page.get_by_role("dialog").get_by_role("textbox").first.wait_for()
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


@pytest.mark.parametrize("label", ["Chaces High", "Foot chase", "Race", "Fight"])
async def test_one_player_finishes_a_scene_with_its_first_buttons(tmp_path, monkeypatch, label):
    attached = []
    monkeypatch.setattr(page_actions, "attach", lambda *given: attached.extend(given))
    async with practice_table(Database(tmp_path / "practice.db", Scripted(seed=4))):
        others = attached[-1]
        rogal = others.seats[0]
        await rogal.click(others.greeting, label=label)
        await others.play(rogal.id)
        for _ in range(40):
            if not (before := await others._open_scenes()):
                break
            [(scene, message_id)] = before
            board = next(each for each in others.channel.history() if each.id == message_id)
            assert rogal.id in scene.awaited(), text_of(board)
            assert await others._use(rogal, board, stand_ins._rows(board)[0][0], before), text_of(
                board
            )
            await others.play(rogal.id)
        assert not await others._open_scenes()


@needs_chromium
async def test_a_deadline_falls_in_a_fight(tmp_path):
    database = Database(tmp_path / "practice.db", Scripted(seed=4))
    async with practice_table(database) as table, visit(table.url) as visitor:
        await visitor.sit_as("GM")
        await visitor.paste("/campaign deadline time:1h")
        await visitor.sees("half time")
        await visitor.sit_as("Rogal")
        await visitor.press("Fight")
        await visitor.sees("Quick attack")
        table.env.backend.clock.advance(3601)
        await visitor.paste("Back in a moment")
        await visitor.sees("The deadline has passed")


async def test_every_line_of_the_welcome_works_as_it_is_written(table):
    setting = data.load("practice.toml")
    seats = dict(
        zip(
            ["GM", "Rogal", "Chrome Sal", "Mother Piston"], [table.gm, *table.players], strict=False
        )
    )
    for seat in setting["seats"]:
        for typed in map(dict, seat["types"]):
            assert not (await seats[seat["name"]].slash(typed.pop("command"), **typed)).refused
    for heading, tips in setting["tips"].items():
        seat = seats.get(heading.removeprefix("As ").removeprefix("the "), seats["Rogal"])
        for line in re.findall("`(.*?)`", tips):
            path, options = parse_command(table.bot.tree, line)
            assert not (await seat.slash(path, **options)).refused, line


async def test_a_whole_line_runs_or_says_why_not(table):
    for line, said in [
        ("/roll 2+3 secret:False", "= **5**"),
        ("/Odds roll dice: 2in6", "33.3%"),
        ("/cast dice:lots", "couldn't run"),
        ("/cast spell:Knit", "couldn't run"),
        ("/fireball", "couldn't run"),
    ]:
        await run_typed_command(table.ann.member, table.channel, table.bot, line)
        assert said in text_of(table.channel.history()[-1]), line


async def test_in_the_adventure_a_player_has_light_and_the_gm_shows_encounters(
    tmp_path, monkeypatch
):
    attached, rng = [], Scripted()
    monkeypatch.setattr(page_actions, "attach", lambda *given: attached.extend(given))
    async with practice_table(Database(tmp_path / "practice.db", rng)):
        others = attached[-1]
        rogal, history = others.seats[0], others.channel.history
        await others.gm.click(others.greeting, label="Adventure")
        await others.gm.click(history()[-1], label="Explore")
        await rogal.click(history()[-1], label="Light a lantern")
        assert "Lantern (Rogal)" in text_of(history()[-1])
        rng.script.extend([1, 4])
        await rogal.click(history()[-1], label="Loud noise")
        await others.play(rogal.id)
        shown = history(viewer=rogal)[-1]
        assert "Pump Python" in text_of(shown)
        await others.play(rogal.id)
        assert history()[-1].id == shown.id
