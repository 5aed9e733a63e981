"""An ended fight or chase leads on to the rest of an expedition."""

import pytest

from bot.play.adventuring import game_time
from bot.rules.adventuring.delve import Delve
from bot.rules.adventuring.game_time import LAST_MINUTE, START, GameTime
from bot.rules.chases.high.state import HighChase
from tests.support.fights import PASS, begun, lobby, press, shown, tracker
from tests.support.table import id_of, labels_of, text_of

NEXT_STEPS = ["Loot", "Go on", "Go home"]


async def minutes(table):
    return await table.look(game_time.now) - START


@pytest.mark.parametrize("command", ["combat start", "chase start", "chase foot", "chase race"])
@pytest.mark.parametrize("settings", [{}, {"xp": "on"}])
async def test_the_ended_board_comes_down_and_leads_on(table, command, settings):
    await table.choose("variant", **settings)
    board = (await table.gm.slash(command)).message
    assert "Go on" not in labels_of(board)
    await table.gm.slash(f"{command.split()[0]} end")
    both = [labels_of(each) for each in table.channel.history()]
    assert both == [[], NEXT_STEPS * bool(settings)]


@pytest.mark.parametrize(
    ("table_id", "elsewhere", "settings", "leads_on"),
    [(0, 0, {}, False), (5, 0, {}, True), (5, 1, {}, False), (0, 0, {"morale": "on"}, True)],
)
async def test_exploring_leads_on_once_the_gm_uses_something_new(
    table, table_id, elsewhere, settings, leads_on
):
    await table.choose("variant", **settings)
    delve = Delve(channel_id=table.channel.id + elsewhere, table_id=table_id)
    await table.arrange(lambda tx: tx.add(delve))
    await begun(table, PASS)
    await press(table.gm, "End")
    assert labels_of(tracker(table)) == NEXT_STEPS * leads_on


async def test_a_fight_takes_one_turn_once_and_undo_gives_it_back(table):
    await table.choose("variant", time="on")
    await begun(table, PASS)
    end = id_of(tracker(table), "End")
    await press(table.gm, "End")
    assert "is over" in (await table.gm.press_id(tracker(table), end)).text
    assert await minutes(table) == 10 and "A turn has passed" in shown(table)
    await table.restart()
    await table.gm.click(await table.gm.slash("undo"), "Undo")
    assert await minutes(table) == 0 and "Loot" not in labels_of(tracker(table))


async def test_a_fight_that_never_began_takes_no_time(table):
    await table.choose("variant", time="on")
    await lobby(table)
    await press(table.gm, "End")
    assert await minutes(table) == 0


async def test_a_fight_still_ends_when_game_time_is_at_its_limit(table):
    await table.choose("variant", time="on")
    await table.arrange(lambda tx: tx.add(GameTime(minutes=LAST_MINUTE)))
    await begun(table, PASS)
    await press(table.gm, "End")
    assert "Fight over" in shown(table)


@pytest.mark.parametrize(("outcome", "is_over"), [("The party won", 1), ("The party lost", 0)])
async def test_a_chase_out_of_a_fight_leads_on_only_if_it_ends_the_fight(table, outcome, is_over):
    await table.choose("variant", time="on")
    await begun(table, PASS)
    board = (await press(table.ann, "Flee")).message
    await table.gm.click(board, "Begin")
    await table.gm.end_chase(board, outcome)
    assert labels_of(board) == NEXT_STEPS * is_over and await minutes(table) == 10 * is_over


@pytest.mark.parametrize("by_running", [True, False])
async def test_an_escape_redraws_the_attacks_that_waited(table, by_running):
    await table.choose("glog")
    await begun(table, 20)
    blow = (await press(table.gm, "Foes attack")).message
    assert "defend!" in text_of(blow)
    board = (await press(table.ann, "Flee")).message
    await table.gm.click(board, "Begin")
    if by_running:

        def shorten(tx):
            [chase] = tx.all(HighChase)
            chase.row = chase.row[:1]

        await table.arrange(shorten)
        table.script(2, 5, 6)
        await table.ann.click(board, "Run")
    else:
        await table.gm.end_chase(board, "The party won")
    assert "ended before the defence" in text_of(blow) and labels_of(blow) == []
