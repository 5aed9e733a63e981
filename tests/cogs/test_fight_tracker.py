import pytest

from bot.play.fights import fight_turns
from bot.rules.fights.fight import MOST_COMBATANTS
from bot.rules.sheets.character import Character, Condition
from tests.support.fights import (
    FAIL,
    PASS,
    begun,
    lobby,
    press,
    shown,
    tracker,
)
from tests.support.table import id_of


def first_line(message):
    return message.content.partition("\n")[0]


async def test_whoever_is_up_is_called_and_can_be_nudged(table):
    await begun(table, PASS, FAIL)
    assert table.channel.history()[-1].content == f"<@{table.ann.id}>, you're up."
    assert (await press(table.bob, "Nudge")).text.startswith(f"<@{table.ann.id}>, the fight")
    await press(table.ann, "Next")
    calls = [first_line(each) for each in table.channel.history() if "you're up" in each.content]
    assert calls == [f"<@{table.gm.id}>, you're up."]


async def test_nudge_also_calls_whoever_has_yet_to_defend(table):
    await table.choose("glog")
    await begun(table, 20, foes="bear")
    blow = await table.gm.slash("attack", target="Rogal")
    nudged = await press(table.gm, "Nudge")
    assert nudged.text == f"<@{table.ann.id}>, an attack is waiting for your `/defend`."
    assert "Defend" in nudged.labels[0] and not table.channel.history()[-1].embeds
    await table.ann.click(blow, "Defend")
    assert "only for you" in (await press(table.gm, "Nudge")).text


async def test_the_menu_finishes_a_turn_without_going_back_to_the_tracker(table):
    await begun(table, PASS, PASS, foes="bear")
    for seat in table.ann, table.bob, table.gm:
        menu = await press(seat, "Attack")
        table.script(2)
        await seat.click(menu, "Rogal" if seat is table.gm else "bear")
    end_turn = id_of(menu, "End turn")
    await table.gm.click(menu, "End turn")
    stale = await table.gm.press_id(menu, end_turn)
    assert not menu.labels and stale.refused and "moved on" in stale.text
    assert "Round 2" in shown(table)


async def test_the_tracker_follows_the_conversation(table):
    await begun(table, PASS, FAIL)
    old = tracker(table).id
    for _ in range(3):
        await table.cat.slash("roll", dice="1d6")
    await press(table.ann, "Next")
    assert table.channel.history()[-1].id == tracker(table).id != old
    moved = await table.gm.slash("combat next")
    assert first_line(moved.message) == f"<@{table.bob.id}>, you're up."
    assert (await table.cat.slash("combat show")).message.id == tracker(table).id


@pytest.mark.parametrize("mentions", [True, False])
async def test_by_post_a_new_turn_brings_a_fresh_tracker(table, mentions):
    await table.arrange(lambda tx: setattr(tx.campaign, "mention_turns", mentions))
    await begun(table, PASS, PASS)
    await press(table.ann, "Next")
    await table.cat.slash("roll", dice="1d6")
    table.now += 24 * 60 * 60
    await press(table.bob, "Next")
    newest = table.channel.history()[-1]
    assert newest.id == tracker(table).id
    assert (first_line(newest) == f"<@{table.gm.id}>, you're up.") == mentions


async def test_slow_attacks_are_announced_each_round_while_the_monster_lives(table):
    warning = "**giant** readies **great club**"
    await begun(table, PASS, foes="giant")
    assert warning in shown(table)
    await press(table.gm, "Next")
    await press(table.gm, "Next")
    assert "Round 2" in shown(table) and warning in shown(table)
    await table.gm.slash("damage", amount="99", target="giant")
    assert warning not in shown(table) and "No foe is left standing" in shown(table)


async def test_players_see_a_word_and_the_gm_sees_the_numbers(table):
    await begun(table, PASS, foes="Ogre 4 HD, 77 HP")
    for damage, word in ((0, "🟢 unhurt"), (4, "🟡 hurt"), (54, "🔴 nearly dead")):
        await table.gm.slash("damage", amount=str(damage), target="Ogre")
        assert f"**Ogre** {word}" in shown(table)
    private = await press(table.gm, "GM's view")
    assert private.private and "19/77 HP" in private.text
    assert "19/77 HP" in (await table.gm.slash("combat show", numbers=True)).text
    assert (await table.ann.slash("combat show", numbers=True)).refused


async def test_monsters_that_differ_only_in_hp_look_the_same(table):
    seen = []
    for hp in (30, 77):
        await table.gm.slash("combat start", foes=f"Ogre 4 HD, {hp} HP")
        await table.gm.slash("damage", amount="3", target="Ogre")
        seen.append(shown(table))
        await table.gm.slash("combat end")
    assert seen[0] == seen[1]


async def test_hp_follows_the_setting_to_show_damage_taken(table):
    await table.choose("glog", hp_shown="taken")
    await lobby(table, 1)
    await table.ann.slash("damage", amount="3")
    assert "3 of 10 taken" in shown(table)


async def test_names_stay_text(table):
    await table.gm.slash("combat start", foes="@everyone **x** [a](http://x) 2 HD, *b* 1d6 slow")
    await press(table.gm, "Next")
    assert "**@\u200beveryone \\*\\*x\\*\\* \\[a\\](http\\://x)** readies **\\*b\\***" in shown(
        table
    )


@pytest.mark.parametrize(("count", "letter"), [(40, "n"), (MOST_COMBATANTS, "*"), (40, "🦀")])
@pytest.mark.parametrize("ruleset", ["variant", "guerilla"])
async def test_a_crowd_with_long_names_fits_with_nobody_cut_off(table, ruleset, count, letter):
    await table.choose(ruleset)
    await table.gm.slash("combat start")
    line = f"giant x{count - 10}"
    await table.gm.slash("combat add", who=line, name=f"A{letter * 59}")
    await table.gm.slash("combat add", who="dragon x10", name=f"B{letter * 59}", side="party")

    def afflict(tx):
        for each in tx.all(Character):
            each.conditions = [Condition(name=f"{n}{letter * 58}", rounds=999) for n in range(25)]

    await table.arrange(afflict)
    await press(table.gm, "Next")
    rows = [row for field in tracker(table).embeds[0].fields for row in field.value.splitlines()]
    assert len({row.split("** ")[0] for row in rows if "unhurt" in row}) == len(rows) == count
    pages = await press(table.gm, "GM's view")
    await table.gm.click(pages, "Next")
    assert "Page 2 of" in pages.text
    if count == MOST_COMBATANTS:
        assert "The limit is 60" in (await table.gm.slash("combat add", who="goblin")).text


async def test_a_tracker_that_missed_a_turn_is_redrawn_by_the_press_that_it_refuses(table):
    await begun(table, PASS, FAIL)
    await table.arrange(fight_turns.next_here)  # saved, and then the bot stops before its edit
    await table.restart()
    assert (await press(table.gm, "Next")).refused
    assert "▶ **goblin 1** and **goblin 2** to act" in shown(table)
    assert not (await press(table.gm, "Next")).refused


async def test_a_condition_shows_the_rounds_or_the_time_that_it_has_left(table):
    await table.choose("variant", time="on")
    await begun(table, PASS)
    await table.gm.slash("condition", name="prone", target="Rogal", rounds=2)
    await table.gm.slash("condition", name="blessed", target="Rogal", duration="90m")
    await table.gm.slash("condition", name="slow", target="goblin 1", duration="20m")
    assert "prone (2), blessed (1 h 30 min)" in shown(table) and "slow (20 min)" in shown(table)
