"""Fatal wounds on the tracker, and after the fight."""

from tests.support.fights import FAIL, PASS, begun, press, shown, tracker, up
from tests.support.table import labels_of


async def wounded(table):
    """Mira is up, and Rogal is at −8 HP with four fatal wounds."""
    await table.choose("variant", death="fatal")
    await begun(table, FAIL, PASS)
    amount = (await table.character("Rogal")).hp + 8
    table.script(10, 3)
    await table.gm.slash("damage", amount=str(amount), target="Rogal")


async def test_the_tracker_counts_the_rounds_and_tending_ends_a_turn(table):
    await wounded(table)
    assert "−8 HP, 4 fatal wounds, 3 rounds left" in shown(table)
    table.script(1)
    assert "removes a fatal wound" in (await press(table.bob, "Rogal: Tend wounds")).text
    assert await up(table) == ["goblin 1", "goblin 2"]
    table.script(1)
    while "Round 2" not in shown(table):
        await press(table.gm, "Next")
    assert "2 fatal wounds, 2 rounds left" in shown(table)


async def test_the_buttons_outlast_the_fight(table):
    await wounded(table)
    await table.gm.slash("combat end")
    board = tracker(table)
    assert labels_of(board) == ["Rogal: Tend wounds", "Rogal: Next round"]
    table.script(1)
    assert "**3 fatal wounds**" in (await table.ann.click(board, "Rogal: Next round")).text


async def test_undo_takes_the_wound_back(table):
    await wounded(table)
    await table.gm.click(await table.gm.slash("undo"), "Undo")
    rogal = await table.character("Rogal")
    assert rogal.hp and rogal.body == type(rogal.body)()


async def test_a_fatal_wound_puts_you_down_and_stops_rest(table):
    await wounded(table)
    assert "**−8/18** HP" in (await table.ann.slash("sheet")).text
    assert "down" in (await table.ann.slash("attack", target="goblin 1")).text
    await table.gm.slash("combat end")
    assert "can't rest" in (await table.ann.slash("rest", kind="long")).text


async def test_below_zero_a_night_heals_only_to_zero_and_takes_a_day_off(table):
    await table.choose("classic", time="off")
    await table.ann.create("Rogal")
    table.script(2, 1)
    await table.ann.slash("damage", amount=str((await table.character("Rogal")).hp + 3))
    assert "only to 0" in (await table.ann.slash("rest", kind="long")).text
    rogal = await table.character("Rogal")
    assert (rogal.hp, rogal.body.below_zero, rogal.body.injuries[0].days) == (0, 0, 4)
