"""Whatever lasts a time ends when that much game time has passed, and says so."""

from dataclasses import replace

import pytest

from bot.play import access
from bot.play.adventuring import endings, game_time
from bot.rules.abilities import ABILITIES
from bot.rules.damage.body import Injury
from bot.rules.magic.schools import School
from bot.rules.magic.spellbook import Spell
from bot.rules.sheets.character import MOST_FROM_CASTS, Character, Condition
from tests.support.fights import PASS, begun, change, monsters, press, shown
from tests.support.magic import HOSTILE, book_of, caster, pool_of
from tests.support.table import text_of
from tests.support.undoing import everything, take_back

DAY = 24 * 60


@pytest.fixture
async def timed(table):
    await table.choose("variant", time="on")
    return table


async def wait(table, minutes):
    """The public lines for what ended."""
    events = await table.arrange(lambda tx: game_time.advance(tx, minutes))
    return "\n".join(each.line() for each in events if not each.secret)


async def sheet(table):
    return (await table.ann.slash("sheet")).text


async def mishap(table, text):
    """Vex rolls a double 1, which spends no dice, and gets this mishap."""

    def join(tx):
        for old in tx.all(School):
            tx.delete(old)
        rest = {"perk": "x", "drawback": "x", "spells": [Spell(name="x")], "dooms": ["x"] * 3}
        tx.add(School(name="Odd", mishaps=[text] * 6, **rest))
        access.find_character(tx, "Vex").spellbook.school = "Odd"

    await table.arrange(join)
    table.script(1, 1, 1)
    return (await table.ann.slash("cast", dice=2)).text


async def sleep(table):
    return (await table.ann.slash("rest", kind="sleep")).text


async def test_a_condition_ends_on_time_with_its_effect_and_undo_brings_it_back(timed):
    await caster(timed)
    marked = await timed.ann.slash("condition", name="weak", duration="2 turns", effect="-5 max hp")
    assert "is **weak** for 20 min, until 06:20" in marked.text
    assert await wait(timed, 19) == ""
    await timed.restart()
    assert "weak (1 min left, until 06:20)" in await sheet(timed)
    assert await timed.look(endings.next_due) == (380, "**Vex**: weak wears off")
    before = await timed.look(everything)
    assert await wait(timed, 1) == "**Vex**: weak wears off."
    assert (await timed.character("Vex")).max_hp == 20
    assert await timed.look(endings.next_due) is None
    await take_back(timed.gm)
    assert await timed.look(everything) == before


async def test_a_duration_may_be_rolled_and_marking_again_replaces_it(timed):
    await caster(timed)
    timed.script(3)
    marked = await timed.ann.slash("condition", name=HOSTILE, duration="1d6 days")
    assert "Duration: **3** (1d6) days" in marked.text and "until Day 4, 06:00" in marked.text
    assert "**x**" not in (await timed.look(endings.next_due))[1]
    await timed.ann.slash("condition", name=HOSTILE)
    assert await wait(timed, 9 * DAY) == ""
    assert len((await timed.character("Vex")).conditions) == 1


async def test_refused_durations(timed):
    await caster(timed)
    for options, reason in [
        ({"duration": "a while"}, "is not a duration"),
        ({"duration": "1 hour", "rounds": 2}, "`rounds` or `duration`, not both"),
        ({"duration": "1 hour", "clear": True}, "`duration` to mark a condition, or `clear`"),
    ]:
        answer = await timed.ann.slash("condition", name="weak", **options)
        assert answer.refused and reason in answer.text
    await timed.choose("variant", time="off")
    answer = await timed.ann.slash("condition", name="weak", duration="1 hour")
    assert answer.refused and "turn **Game time** on" in answer.text
    assert (await timed.character("Vex")).conditions == []
    assert (
        "for 2 rounds" in (await timed.ann.slash("condition", name="x", duration="2 rounds")).text
    )


async def test_rounds_end_with_a_turn_unless_a_fight_elsewhere_counts_them(timed):
    await begun(timed, PASS, PASS)
    await timed.cat.create("Pike")
    await timed.gm.slash("condition", name="dazed", target="Rogal, Pike", rounds=3)

    def elsewhere(tx):
        tx.caller = replace(tx.caller, places=(1,))
        return [each.line() for each in game_time.advance(tx, 10)]

    assert await timed.arrange(elsewhere) == ["**Pike**: dazed wears off."]
    assert await wait(timed, 10) == "**Rogal**: dazed wears off."


async def test_an_injury_loses_a_day_each_morning_and_never_two(timed):
    await caster(timed)
    hurt = [Injury(name="Sprain", days=3), Injury(name="Scar")]
    await timed.arrange(lambda tx: access.find_character(tx, "Vex").body.injuries.extend(hurt))
    assert await timed.look(endings.next_due) == (3 * DAY + 360, "**Vex**: Sprain heals")
    await wait(timed, 8 * 60)
    assert "**Sprain** (2 days 16 h left)" in await sheet(timed)
    assert "recovered" not in await sleep(timed)
    assert "**Sprain** (2 days left)" in await sheet(timed)
    assert await wait(timed, DAY) == ""
    assert (await sleep(timed)).count("has recovered from **Sprain**") == 1
    assert [each.name for each in (await timed.character("Vex")).body.injuries] == ["Scar"]


async def test_sleeps_take_over_when_game_time_is_turned_off(timed):
    await caster(timed)
    hurt = Injury(name="Sprain", days=3)
    await timed.arrange(lambda tx: access.find_character(tx, "Vex").body.injuries.append(hurt))
    await wait(timed, DAY + 60)
    await mishap(timed, "Lose 1 MD for 24 hours.")
    await timed.choose("variant", time="off")
    assert "**Sprain** (2 days)" in await sheet(timed)
    assert "recovered" not in await sleep(timed)
    assert await pool_of(timed) == 4 and (await timed.character("Vex")).conditions == []
    assert "has recovered" in await sleep(timed)


async def test_a_spell_shows_on_the_sheet_and_each_cast_ends_on_time(timed):
    await caster(timed, "Corpse Candle")
    timed.script(1, 2)
    cast = await timed.ann.slash("cast", dice=2, spell="Corpse Candle")
    assert "Lasts for 2 h, until 08:00" in cast.text
    await wait(timed, 90)
    timed.script(1)
    await timed.ann.slash("cast", dice=1, spell="Corpse Candle")
    assert "Corpse Candle spell (30 min left, until 08:00)" in await sheet(timed)
    assert await wait(timed, 30) == "**Vex**: Corpse Candle spell wears off."
    assert "Corpse Candle spell (30 min left, until 08:30)" in await sheet(timed)


@pytest.mark.parametrize("spell", ["Corpse Candle", "Sideways"])
async def test_a_sustained_spell_frees_its_dice_on_time(timed, spell):
    await caster(timed, spell)
    timed.script(1, 6)
    cast = await timed.ann.slash("cast", dice=2, spell=spell, sustain=True)
    assert "wears off. 1 of its 2 dice back in the pool: 3/4" in await wait(timed, 120)
    assert (await book_of(timed)).sustained == []
    assert "already ended" in (await timed.ann.click(cast, "End spell")).text


async def test_a_spell_ended_early_does_not_end_again(timed):
    await caster(timed, "Corpse Candle")
    timed.script(1, 1, 1)
    casts = [
        await timed.ann.slash("cast", dice=1, spell="Corpse Candle", sustain=True) for _ in range(3)
    ]
    await timed.ann.click(casts[1], "End spell")
    cleared = await timed.ann.slash("condition", name="corpse candle", clear=True)
    assert "1 of its 1 die back in the pool: 3/4" in cleared.text
    assert [each.cast for each in (await book_of(timed)).sustained] == [3]
    assert (await wait(timed, 60)).count("wears off") == 1 and await pool_of(timed) == 4


async def test_a_lost_die_outlasts_a_sleep_and_returns_on_time(timed):
    await caster(timed)
    await wait(timed, 6 * 60)
    assert "1 magic die lost for 1 day, until Day 2, 12:00" in await mishap(
        timed, "Lose 1 MD for 24 hours."
    )
    await sleep(timed)
    assert await pool_of(timed) == 3
    assert "mishap “1 magic die lost” (6 h left, until 12:00)" in await sheet(timed)
    assert "1 die back in the pool: 4/4" in await wait(timed, 6 * 60)
    assert (await book_of(timed)).lost == []


async def test_a_die_that_was_already_spent_does_not_come_back(timed):
    await caster(timed, dice=2)
    await mishap(timed, "Lose 1 MD for 1 turn.")
    assert "1 die back in the pool: 2/2" in await wait(timed, 10)
    timed.script(6, 6, 1)
    await timed.ann.slash("cast", dice=2)
    assert "wears off" in await wait(timed, 10) and await pool_of(timed) == 0


async def test_changed_return_faces_end_on_time_or_with_a_sleep_as_they_say(timed):
    await caster(timed)
    await wait(timed, 6 * 60)
    said = await mishap(timed, "MD only return to your pool on a 1-2 for 24 hours")
    assert "return on 1–2 for 1 day, until Day 2, 12:00" in said
    await sleep(timed)
    assert (await book_of(timed)).returns_on == 2
    assert "Magic dice return as usual." in await wait(timed, 6 * 60)
    await mishap(timed, "Your magic dice return only on a 1 until you sleep.")
    await wait(timed, 2 * DAY)
    assert (await book_of(timed)).returns_on == 1
    await sleep(timed)
    assert (await book_of(timed)).returns_on is None


async def test_any_other_mishap_that_lasts_goes_on_the_sheet(timed):
    await caster(timed)
    assert "On the sheet for 3 h, until 09:00" in await mishap(
        timed, "Oh dear. You shine like a lantern for 3 hours. Clothes don't help."
    )
    assert await wait(timed, 180) == "**Vex**: mishap “You shine like a lantern” wears off."


async def test_with_game_time_off_a_cast_times_nothing(table):
    await caster(table, "Corpse Candle")
    table.script(1)
    assert "Lasts" not in (await table.ann.slash("cast", dice=1, spell="Corpse Candle")).text
    assert "✅" not in await mishap(table, "Lose 1 MD for 10 minutes. You glow for an hour.")
    assert (await table.character("Vex")).conditions == [] and await pool_of(table) == 4


async def test_a_full_sheet_still_casts_and_can_be_read(timed):
    full = [
        Condition(name=f"{n:02} {'*' * 57}", ends_at=10**6, source=source, cast=n)
        for n, source in enumerate(["spell"] * MOST_FROM_CASTS + [""] * 25)
    ]
    await caster(timed, "Corpse Candle", conditions=full)
    timed.script(1)
    cast = await timed.ann.slash("cast", dice=1, spell="Corpse Candle")
    assert not cast.refused and "Lasts" not in cast.text
    assert "left, until Day 695" in await sheet(timed)
    refused = await timed.ann.slash("condition", name="prone")
    assert refused.refused and "25 conditions on a character" in refused.text


async def test_only_what_is_on_the_tracker_is_announced_of_monsters(timed):
    await begun(timed, PASS, PASS)
    await timed.gm.slash("combat add", who="Lurker 2 HD", hidden=True)
    for each in (await monsters(timed))[::2]:
        await change(timed, each.name, conditions=[Condition(name="slowed", ends_at=370)])
    assert await timed.look(endings.next_due) is None
    assert await wait(timed, 10) == "**goblin 1**: slowed wears off."
    assert not any(each.conditions for each in await monsters(timed))
    assert "lurker" not in (shown(timed) + (await timed.ann.slash("recap")).text).lower()


async def test_a_player_who_passes_time_learns_nothing_of_a_hidden_foe(timed):
    await begun(timed, PASS, PASS)
    await timed.gm.slash("combat add", who="Lurker 2 HD", hidden=True)
    await change(
        timed, (await monsters(timed))[-1].name, conditions=[Condition(name="slowed", ends_at=370)]
    )
    camp = timed.guild.create_text_channel("camp")
    seen = [await timed.ann.at(camp).slash("rest", kind="lunch")]
    assert not any(each.conditions for each in await monsters(timed))
    seen += [await timed.ann.slash(command) for command in ("undo", "recap")]
    assert not seen[0].private and not seen[0].refused
    assert not any("lurker" in each.text.lower() or "slowed" in each.text for each in seen)


async def test_passing_time_loads_only_the_sheets_that_are_due(timed):
    def crowd(tx):
        for n in range(endings.MOST_SHEETS + 51):
            end = 370 if n == 0 else 400 if n <= endings.MOST_SHEETS + 20 else 9000
            sheet = {"abilities": dict.fromkeys(ABILITIES, 3), "hp": 1, "max_hp": 2}
            tx.add(Character(name=f"C{n}", conditions=[Condition(name="x", ends_at=end)], **sheet))

    def step(minutes):
        def use_case(tx):
            ended = game_time.advance(tx, minutes)
            return len(ended), sum(isinstance(each.thing, Character) for each in tx.held.values())

        return use_case

    await timed.arrange(crowd)
    assert await timed.arrange(step(5)) == (0, 0)
    assert await timed.arrange(step(5)) == (1, 1)
    assert await timed.arrange(step(60)) == (endings.MOST_SHEETS, endings.MOST_SHEETS)
    assert await timed.arrange(step(1)) == (20, 20)


async def test_a_fights_end_and_the_panel_say_what_ended_but_no_secret(timed):
    await begun(timed, PASS, PASS)
    await timed.gm.slash("condition", name="weak", target="Rogal", duration="1 turn")
    await timed.gm.slash("condition", name="sick", target="Mira", duration="3 turns")

    def add_spy(tx):
        spy = tx.in_slot(Character, "monster")[0].model_copy(deep=True, update={"name": "Spy"})
        spy.monster.for_scene = False
        spy.conditions = [Condition(name="slowed", ends_at=end) for end in (365, 385)]
        tx.add(spy)

    await timed.arrange(add_spy)
    await timed.gm.slash("combat end")
    timed.script(6, 6, 6, 6)
    panel = await timed.gm.slash("explore")
    assert "sick wears off" in panel.text
    await timed.gm.click(panel, "Next room")
    public = "\n".join(map(text_of, timed.channel.history(viewer=timed.eve.member)))
    assert "**Rogal**: weak wears off." in public and "**Mira**: sick wears off." in public
    assert "slowed" not in public and (await timed.character("Spy")).conditions == []


async def test_the_tracker_frees_a_sustained_spells_dice(timed):
    await begun(timed, PASS, PASS)
    await change(timed, "Rogal", magic_dice=2, max_magic_dice=2)
    timed.script(1)
    await timed.ann.slash("cast", dice=1, spell="Sideways", sustain=True)
    assert "Sideways spell (1)" in shown(timed)
    while "Round 2" not in shown(timed):
        await press(timed.gm, "Next")
    rogal = await timed.character("Rogal")
    assert (rogal.magic_dice, rogal.spellbook.sustained, rogal.conditions) == (2, [], [])
