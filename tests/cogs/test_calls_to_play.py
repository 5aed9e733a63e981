"""The board follows the chat, and the buttons that every scene shares."""

import pytest

from bot.rules.chases.high.state import HighChase
from bot.rules.fights.fight import Fight
from tests.support.table import id_of, labels_of, text_of

FAILED_ROUND = (1, 1, 1, 2)


@pytest.fixture
async def board(table):
    await table.ann.create("Rogal")
    await table.bob.create("Brakka")
    table.script(4, 4)
    board = (await table.gm.slash("chase start", row="8,10,5")).message
    await table.gm.click(board, "Bring the party")
    await table.gm.click(board, "Begin")
    table.script(*FAILED_ROUND)
    return board


def boards(table):
    return [each.id for each in table.channel.history() if "End" in labels_of(each)]


async def chat(table):
    await table.eve.member.send(table.channel, "Who has the crisps?")


async def stored(table):
    return (await table.look(lambda tx: tx.all(HighChase)))[-1]


@pytest.mark.parametrize("restart", [False, True])
async def test_one_line_of_chat_brings_the_next_round_down(table, board, restart):
    await chat(table)
    await table.ann.click(board, "Run")
    assert boards(table) == [board.id] and not board.content
    if restart:
        await table.restart()
    await table.bob.click(board, "Run")
    [fresh] = boards(table)
    assert fresh > board.id
    assert table.board().content == f"<@{table.ann.id}> <@{table.bob.id}>, you're up."


async def test_a_private_answer_buries_nothing(table, board):
    answer = await table.eve.click(board, "End")
    assert answer.refused and "Only this chase's GM" in answer.text
    for seat in (table.ann, table.bob):
        await seat.click(board, "Run")
    assert boards(table) == [board.id] and "Round 2" in text_of(board)


async def test_a_nudge_carries_the_turns_buttons_and_is_no_board(table, board):
    await table.ann.click(board, "Run")
    nudge = await table.ann.click(board, "Nudge")
    assert nudge.labels[0] == "Run" and not {"End", "Nudge"} & set(nudge.labels)
    await table.bob.click(nudge, "Run")
    assert len(boards(table)) == 1 and table.board().id > nudge.message.id
    assert not nudge.message.embeds


async def test_a_stale_press_gives_current_buttons_only_to_those_awaited(table, board):
    old = id_of(board, "Run")
    for seat in (table.ann, table.bob):
        await seat.click(board, "Run")
    assert (await table.eve.press_id(board, old)).labels == []
    stale = await table.ann.press_id(board, old)
    assert stale.private and "waiting for you" in stale.text
    table.script(1)
    await table.ann.click(stale, "Run")
    assert (await stored(table)).awaited() == [table.bob.id]


@pytest.mark.parametrize(
    "outcome, won", [("The party won", True), ("The party lost", False), ("No result", None)]
)
async def test_end_asks_how_it_ended_and_the_ending_comes_down(table, board, outcome, won):
    await chat(table)
    await table.gm.end_chase(board, outcome)
    chase = await stored(table)
    assert chase.ended and chase.party_won() is won
    public = table.channel.history(viewer=table.eve.member)
    assert max(public, key=lambda each: each.id).embeds and not boards(table)


async def test_the_end_command_ends_at_once_and_takes_one_outcome(table, board):
    ended = await table.gm.slash("chase end")
    lost = id_of(ended, "The party lost")
    assert (await stored(table)).ended
    assert "Only this chase's GM" in (await table.ann.click(ended, "The party won")).text
    await table.gm.click(ended, "The party won")
    assert "is over" in (await table.gm.press_id(ended, lost)).text
    chase = await stored(table)
    assert chase.ended and chase.party_won() is True


async def test_whoever_opened_a_scene_brings_the_party(table):
    board = await table.cat.slash("chase start")
    assert "Nobody has a living" in (await table.cat.click(board, "Bring the party")).text
    await table.ann.create("Rogal")
    assert "Only this chase's GM" in (await table.ann.click(board, "Bring the party")).text
    await table.cat.click(board, "Bring the party")
    assert "Rogal" in text_of(table.board())
    assert "already in" in (await table.cat.click(board, "Bring the party")).text
    await table.cat.click(board, "End")
    assert (await stored(table)).ended


async def test_a_call_carries_the_turns_buttons_and_goes_with_its_turn(table):
    await table.ann.create("Rogal")
    board = (await table.gm.slash("combat start")).message
    await table.gm.click(board, "Bring the party")
    await table.gm.slash("combat add", who="Goblin")
    await table.gm.click(table.board(), "Begin")
    if table.ann.id not in await table.look(lambda tx: tx.all(Fight)[0].awaited()):
        await table.gm.click(table.board(), "Next")
    call = max(table.channel.history(), key=lambda each: each.id)
    assert call.content == f"<@{table.ann.id}>, you're up." and not call.embeds
    assert labels_of(call)[0] == labels_of(table.board())[0]
    await table.gm.click(table.board(), "Next")
    assert call.id not in [each.id for each in table.channel.history()]
