"""A side checks its morale by itself, and the GM picks what the broken do."""

import pytest

from bot.play import access
from bot.rules.chases.high.state import HighChase
from tests.support.attacks import shield
from tests.support.fights import (
    FAIL,
    PASS,
    begun,
    change,
    monsters,
    press,
    shown,
    stored,
    tracker,
    up,
)
from tests.support.hired import hire
from tests.support.table import id_of, labels_of, text_of

BREAK, HOLD = (6, 6), (1, 1)
PICKS = ["They flee", "Surrender", "Fight on"]


@pytest.fixture(autouse=True)
async def with_morale(table):
    await table.choose("variant", morale="on")


async def kill(table, name, *dice):
    table.script(*dice)
    answer = await table.gm.slash("damage", target=name, amount="99")
    assert not answer.refused, answer.text


async def broken(table):
    return [each.name for each in (await stored(table)).broken()]


async def checks(table):
    return [(each.side, each.causes, each.rolled) for each in (await stored(table)).morale_checks]


async def undo(table):
    await table.gm.click(await table.gm.slash("undo"), "Undo")


async def routed(table, roll=PASS):
    await begun(table, roll, foes="goblin x3")
    await kill(table, "goblin 1", *BREAK)


async def pursuit(table):
    await routed(table)
    await press(table.gm, "They flee")
    return (await press(table.ann, "Give chase")).message


async def test_a_side_checks_at_its_first_death_and_when_half_are_down_once_each(table):
    await begun(table, PASS, foes="goblin x6")
    await kill(table, "goblin 1", 3, 4)
    assert "Morale (first death):" in shown(table) and "hold." in shown(table)
    await kill(table, "goblin 2", *BREAK)
    await kill(table, "goblin 3", 2, 3)
    await kill(table, "goblin 4", *BREAK)
    assert await checks(table) == [("foes", ["death"], 7), ("foes", ["half"], 5)]
    assert await broken(table) == []


async def test_one_death_that_is_also_half_makes_one_check(table):
    await begun(table, PASS)
    await kill(table, "goblin 1", 4, 4)
    assert await checks(table) == [("foes", ["death", "half"], 8)]
    assert "Morale breaks: **goblin 2**." in shown(table)


@pytest.mark.parametrize(
    ("morale", "dice", "breaks"),
    [(9, (4, 5), False), (9, (5, 5), True), (2, HOLD, True), (3, HOLD, False), (12, BREAK, False)],
)
async def test_a_roll_over_the_stat_blocks_morale_breaks(table, morale, dice, breaks):
    await begun(table, PASS, foes=f"Bandit x3, 1 HD, ML {morale}")
    await kill(table, "Bandit 1", *dice)
    assert await broken(table) == ["Bandit 2", "Bandit 3"] * breaks


async def test_in_a_mixed_side_each_goes_by_its_own_morale(table):
    await begun(table, PASS, foes="goblin x2, Skeleton 1 HD, ML 12")
    await kill(table, "goblin 1", *BREAK)
    await press(table.gm, "They flee")
    assert "**goblin 2** 🏃 fled" in shown(table)
    assert "Give chase" not in labels_of(tracker(table))
    table.script(FAIL)
    assert "Skeleton" in (await press(table.ann, "Quick attack")).text
    assert await up(table) == ["Skeleton"]


async def test_a_kill_by_button_checks_too_and_calls_the_gm(table):
    await begun(table, PASS, PASS, foes="Rat x3, 1 HP, ML 2")
    table.script(19, 4, 4, 4, 4)
    await press(table.ann, "Quick attack")
    assert await broken(table) == ["Rat 2", "Rat 3"]
    assert (await stored(table)).awaited() == [table.bob.id, table.gm.id]
    assert labels_of(tracker(table))[:5] == ["Quick attack", "End turn", *PICKS]


async def test_nothing_is_checked_with_the_setting_off(table):
    await table.choose("variant", morale="off")
    await routed(table)
    assert await checks(table) == [] and "Morale" not in shown(table)


async def test_a_death_before_the_fight_is_checked_as_it_begins(table):
    await table.gm.slash("combat start", foes="goblin x3")
    await kill(table, "goblin 1")
    assert await checks(table) == []
    table.script(*BREAK)
    await press(table.gm, "Begin")
    assert await broken(table) == ["goblin 2", "goblin 3"]


async def test_a_newcomer_doesnt_check_for_a_side_that_had_already_fallen(table):
    await begun(table, PASS, foes="goblin")
    await kill(table, "goblin")
    await table.gm.slash("combat add", who="Coward 1 HD, ML 2")
    assert await broken(table) == []


async def test_undo_takes_back_the_pick_and_then_the_check(table):
    await routed(table)
    await press(table.gm, "Surrender")
    await undo(table)
    assert await broken(table) == ["goblin 2", "goblin 3"]
    await undo(table)
    assert await checks(table) == [] and "They flee" not in labels_of(tracker(table))
    await kill(table, "goblin 2", *HOLD)
    assert await checks(table) == [("foes", ["death"], 2)]


async def test_only_the_gm_picks_and_only_once_even_after_a_restart(table):
    await routed(table)
    await table.restart()
    flee = id_of(tracker(table), "They flee")
    assert "Only this fight's GM" in (await press(table.ann, "They flee")).text
    await press(table.gm, "Fight on")
    assert "Nobody there is waiting" in (await table.gm.press_id(tracker(table), flee)).text
    await press(table.ann, "End turn")
    assert await up(table) == ["goblin 2", "goblin 3"]


async def test_those_who_surrender_on_their_turn_lose_it_and_are_not_among_the_fallen(table):
    await routed(table, FAIL)
    assert labels_of(tracker(table))[:3] == PICKS and "Foes attack" not in labels_of(tracker(table))
    await press(table.gm, "Surrender")
    assert "No foe is left fighting" in shown(table) and "🏳️ surrendered" in shown(table)
    await press(table.gm, "End")
    assert "Fallen: **goblin 1**. Surrendered: **goblin 2** and **goblin 3**." in shown(table)


async def test_the_gm_can_put_a_captive_back_in_the_fight(table):
    await routed(table)
    await press(table.gm, "Surrender")
    assert "Only this fight's GM" in (await table.ann.slash("combat add", who="goblin 2")).text
    await table.gm.slash("combat add", who="goblin 2")
    await press(table.ann, "End turn")
    assert await up(table) == ["goblin 2"]


async def test_foes_who_are_caught_are_back_for_the_gm_to_pick_again(table):
    board = await pursuit(table)
    [chase] = await table.look(lambda tx: tx.all(HighChase))
    assert chase.pursuing and [each.name for each in chase.runners] == ["Rogal"]
    assert "goblin 2" in text_of(board) and "goblin 1" not in text_of(board)
    await table.gm.click(board, "Begin")
    await table.gm.end_chase(board, "The party won")
    assert "The foes are caught" in shown(table)
    assert await broken(table) == ["goblin 2", "goblin 3"]


async def test_foes_who_get_away_end_the_fight(table):
    board = await pursuit(table)
    await table.gm.click(board, "Begin")
    await table.gm.end_chase(board, "The party lost")
    assert "The foes got away." in shown(table) and "Fled: **goblin 2**" in shown(table)
    assert await monsters(table) == []


async def test_a_pursuit_that_is_called_off_is_offered_again(table):
    await table.gm.end_chase(await pursuit(table))
    assert "can give chase" in (await press(table.cat, "Give chase")).text


async def what_players_see(table):
    undone = await table.ann.slash("undo")
    recap = await table.ann.slash("recap")
    log = [table.file(recap, 0)] if recap.message.attachments else []
    return shown(table), labels_of(tracker(table)), undone.text, recap.text, log


async def test_only_the_gm_sees_the_morale_and_the_roll(table):
    await begun(table, PASS, foes="Bandit x3, 1 HD, 4 HP, ML 11")
    await kill(table, "Bandit 1", 5, 5)
    seen = str(await what_players_see(table))
    assert "Morale (first death)" in seen and "Morale 11" not in seen and "rolled" not in seen
    own = await press(table.gm, "GM's view")
    assert own.private and "Morale 11" in own.text and "(first death): rolled **10**" in own.text


@pytest.mark.parametrize("hidden", [None, "Spy x5, 1 HD, ML 2"])
async def test_hidden_foes_are_not_counted_and_dont_check(table, hidden):
    await begun(table, PASS)
    if hidden:
        await table.gm.slash("combat add", who=hidden, hidden=True)
        table.script(*BREAK)
        await change(table, "hidden Spy 1", hp=0)
    await kill(table, "goblin 1", *BREAK)
    assert await checks(table) == [("foes", ["death", "half"], 12)]
    await press(table.gm, "They flee")
    assert "Spy" not in shown(table) and labels_of(tracker(table))[:2] == ["Give chase", "End"]


async def test_hirelings_check_their_own_morale_and_outlast_the_fight(table):
    await table.ann.create("Rogal")
    for name, morale in ("Nib", 7), ("Tam", 7), ("Orla", 10), ("Wick", 11):
        await hire(table, "Rogal", name, morale)
    await table.gm.slash("combat start", foes="goblin x2")
    await press(table.ann, "Join")
    table.script(*[PASS] * 5)
    await press(table.gm, "Begin")
    await table.gm.slash("damage", target="Tam", amount="2")

    def slay(tx):
        access.find_character(tx, "Nib").body.dead = True

    table.script(4, 4)
    await table.arrange(slay)
    assert await broken(table) == ["Tam"]
    await table.gm.slash("combat show")
    await press(table.gm, "They flee")
    assert await up(table) == ["Rogal", "Orla", "Wick"]
    await press(table.gm, "End")
    assert "Fled: **Tam**" in shown(table) and (await table.character("Tam")).hp == 3


@pytest.mark.parametrize(("blocked", "stands"), [(12, False), (1, True)])
async def test_a_shield_that_takes_back_a_death_takes_back_its_check(table, blocked, stands):
    await table.choose("glog", death="brutal", morale="on")
    await table.ann.create("Rogal")
    await hire(table, "Rogal", "Nib")
    await hire(table, "Rogal", "Tam")
    await change(table, "Rogal", hp=1, items=[shield()])
    await table.gm.slash("combat start", foes="Ogre 4 HD, club 1d12")
    await press(table.ann, "Join")
    await press(table.gm, "Begin")
    card = await table.gm.slash("attack", character="Ogre", target="Rogal")
    table.script(15, 9, *BREAK)
    await table.ann.click(card, card.labels[0])
    assert await broken(table) == ["Nib", "Tam"]
    table.script(blocked)
    await table.ann.click(card, "Break shield")
    assert await broken(table) == ["Nib", "Tam"] * stands
    assert len(await checks(table)) == stands
    assert (b"Morale" in table.file(await table.ann.slash("recap"))) == stands
