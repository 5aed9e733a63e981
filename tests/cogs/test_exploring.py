import pytest

from bot.play import access, scenes
from bot.play.adventuring import delves, game_time
from bot.play.tables import tables
from bot.rules.adventuring.encounter import Encounter
from bot.rules.adventuring.game_time import format_time
from bot.rules.adventuring.hireling_terms import HirelingTerms
from bot.rules.chases.foot.state import FootChase
from bot.rules.fights.fight import Fight
from bot.rules.sheets.character import Condition
from bot.rules.sheets.items import Item
from bot.rules.tables.table import table_from_lines
from tests.support.checks import bare_monster, bare_sheet, public_log, seat_with, undo_latest
from tests.support.table import id_of

QUIET = [3] * 40


def item(name, count=1):
    return Item(name=name, count=count)


async def clock(table):
    return format_time(await table.look(game_time.now))


async def carried(table, name):
    return {each.name: each.count for each in (await table.character(name)).items}


async def add_table(table, name="Crypt", entries=("2 goblins",), hidden=False, key=""):
    await table.arrange(lambda tx: tables.add(tx, table_from_lines(name, entries), key, hidden))


async def hire(table, employer, name, **fields):
    boss = await table.character(employer)
    terms = HirelingTerms(employer_id=boss.id)
    sheet = bare_sheet("classic", name=name, owner_id=boss.owner_id, hireling=terms, **fields)
    await table.arrange(lambda tx: tx.add(sheet.character))


async def set_out(table, ruleset="classic", items=(), scale="dungeon", **settings):
    await table.choose(ruleset, **settings)
    await seat_with(table.ann, "Rogal", ruleset, items=[item("Ration", 5), *items])
    await seat_with(table.bob, "Vex", ruleset, items=[item("Ration", 5)])
    await add_table(table)
    table.script(*QUIET)
    return await table.gm.slash("explore", table="Crypt", scale=scale)


async def press(seat, panel, *labels):
    for label in labels:
        answer = await seat.click(panel, label)
        assert not answer.refused, answer.text
    return answer


async def test_turns_move_the_clock_and_bring_a_die_every_half_hour(table):
    panel = await set_out(table)
    assert "Day 1, 06:00" in panel.text and "Encounter die in 30 min" in panel.text
    assert {"Encounter", "Go home"} <= set(panel.labels) and "Crypt" in panel.text
    stale, rolled = id_of(panel, "Search"), []
    for label in ("Next room", "Search", "Next room", "Loud noise", "Search", "Search", "Search"):
        await press(table.ann, panel, label)
        rolled.append(panel.text.count("1d6"))
    assert rolled == [0, 0, 1, 1, 0, 0, 1]
    assert "Day 1, 07:00" in panel.text and "2 rooms explored" in panel.text
    assert "has moved on" in (await table.ann.press_id(panel, stale)).text
    await table.restart()
    await press(table.ann, panel, "Search")
    assert "07:10" in panel.text and "Encounter die in 20 min" in panel.text
    await undo_latest(table.gm)
    assert await clock(table) == "Day 1, 07:00"


async def test_time_that_passed_elsewhere_owes_one_die(table):
    panel = await set_out(table)
    await table.arrange(lambda tx: game_time.advance(tx, 300))
    again = await table.ann.press_id(panel, "bx:go_on")
    assert "11:00" in again.text and "with the next turn" in again.text and not again.private
    await press(table.ann, again, "Search")
    assert again.text.count("1d6") == 1 and "Encounter die in 20 min" in again.text


@pytest.mark.parametrize(("ruleset", "settings"), [("glog", {}), ("variant", {"time": "on"})])
async def test_an_encounter_goes_straight_to_a_gm_and_to_nobody_else(table, ruleset, settings):
    panel = await set_out(table, ruleset, **settings)
    assert panel.labels[-3:] == ["Encounter", "Loot", "Go home"]
    table.script(1)
    by_player = await press(table.ann, panel, "Loud noise")
    assert "1d6 (1): 👁️ **An encounter!**" in panel.text and "goblins" not in by_player.text
    table.script(1)
    by_gm = await press(table.gm, panel, "Loud noise")
    assert by_gm.private and "goblins" in by_gm.text and "goblins" not in panel.text


async def test_what_needs_game_time_or_a_gm_says_so(table):
    assert "**Game time**" in (await table.gm.slash("explore")).text
    await table.choose("glog")
    assert "**Game time**" in (await table.gm.slash("explore", scale="wilderness")).text
    panel = await table.gm.slash("explore")
    assert panel.labels == ["Next room", "Long task", "Loud noise"]
    assert "**Game time**" in (await table.gm.press_id(panel, "bx:explore:1:0:sleep")).text
    for options in {"table": "Crypt"}, {"scale": "dungeon"}:
        assert "Only a GM" in (await table.ann.slash("explore", **options)).text


async def test_a_hidden_table_is_named_only_to_the_gm(table):
    await table.choose("classic")
    await add_table(table, "Lich's guests", hidden=True)
    first, panel = (await table.gm.slash("explore", table="lich")).messages
    assert first.ephemeral and "Lich" in first.embeds[0].description and not panel.ephemeral
    table.script(1)
    await press(table.gm, panel, "Loud noise")
    shown = await table.ann.slash("explore", action="show")
    seen = [str(panel.embeds[0].to_dict()), shown.text, *await table.look(public_log)]
    assert "Lich" not in "".join(seen)
    assert await table.ann.complete("explore", "table") == []
    assert await table.gm.complete("explore", "table") == ["Lich's guests"]


async def test_a_table_stands_in_for_the_encounter_die(table):
    panel = await set_out(table, "glog")
    entries = ["Encounter!", "No encounter, but a smell", "The torch gutters"]
    await add_table(table, "Omens", entries, key="encounter-die")
    table.script(2, 3, 1)
    assert not (await press(table.gm, panel, "Loud noise")).private and "a smell" in panel.text
    await press(table.gm, panel, "Loud noise")
    assert "Dim light" in panel.text
    assert "goblins" in (await press(table.gm, panel, "Loud noise")).text


async def test_a_torch_burns_for_an_hour(table):
    panel = await set_out(table, items=[item("Torch", 2)])
    assert "No light" in panel.text
    assert "**Vex** has no torch" in (await table.bob.click(panel, "Light a torch")).text
    await press(table.ann, panel, "Light a torch")
    assert "Torch (Rogal): 1 h left" in panel.text and "Light a torch" not in panel.labels
    assert "still bright" in (await table.ann.slash("explore", action="light")).text
    await press(table.ann, panel, *["Search"] * 5)
    await press(table.gm, panel, "Light a torch")
    assert "1 h 10 min left" in panel.text and "Torch" not in await carried(table, "Rogal")
    assert "goes **out**" not in (await press(table.gm, panel, "Lunch")).text
    await press(table.ann, panel, "Search")
    assert "The torch goes **out**" in panel.text and "No light" in panel.text
    assert "The party has no torch" in (await table.gm.click(panel, "Light a torch")).text
    assert "Light: 1 h left" in (await table.gm.slash("explore", action="light")).text


async def test_a_hireling_holds_the_lantern_and_anyone_of_theirs_has_the_oil(table):
    panel = await set_out(table, items=[item("Flask of oil", 2)])
    assert "has no lantern" in (await table.ann.click(panel, "Light a lantern")).text
    await hire(table, "Rogal", "Pim", items=[item("Hooded lantern")])
    await press(table.ann, panel, "Light a lantern")
    assert "Lantern (Pim): 3 h left" in panel.text
    assert (await carried(table, "Rogal"))["Flask of oil"] == 1
    assert await carried(table, "Pim") == {"Hooded lantern": 1}


@pytest.mark.parametrize("time", ["off", "on"])
async def test_glog_keeps_its_light_rule_and_takes_a_lantern(table, time):
    panel = await set_out(table, "glog", [item("Lantern"), item("Flask of oil")], time=time)
    await press(table.ann, panel, *["Next room"] * 7)
    assert "Bright light" in panel.text
    table.script(5, 5)
    await press(table.ann, panel, "Loud noise", "Light a torch")
    assert "lights a lantern" in panel.text and "Bright light" in panel.text
    await press(table.ann, panel, "Loud noise")
    assert "a lantern but no flask of oil" in (await table.ann.click(panel, "Light a torch")).text


async def test_a_watch_crosses_a_hex_and_tires_only_those_on_foot(table):
    panel = await set_out(table, scale="wilderness")
    await hire(table, "Rogal", "Pim")
    assert "Daylight" in panel.text and "Light a torch" not in panel.labels
    assert "Only a GM" in (await table.cat.click(panel, "Walk")).text
    await press(table.ann, panel, "Walk", "Ride")
    assert "18:00" in panel.text and "2 hexes" in panel.text and panel.text.count("1d6") == 1
    assert "No light" in panel.text and "One more costs" in panel.text
    assert [(await carried(table, each))["Fatigue"] for each in ("Rogal", "Vex", "Pim")] == [1] * 3
    assert "in the wilderness" in (await table.ann.slash("explore", action="room")).text
    slept = await press(table.gm, panel, "Sleep")
    assert "Day 2, 06:00" in panel.text and "watches since sleep: 0" in panel.text
    assert slept.text.count("sleeps off 1 fatigue") == 3 and "no ration" not in slept.text


async def test_a_third_watch_costs_everyone_that_nights_rest(table):
    panel = await set_out(table, scale="wilderness")
    await press(table.gm, panel, "Walk", "Walk", "Walk")
    assert "costs the night's rest" in panel.text and "No rest tonight" in panel.text
    for seat in table.ann, table.bob:
        assert "**no rest**" in (await seat.slash("rest", kind="sleep")).text
    assert await clock(table) == "Day 2, 06:00" and (await table.character("Vex")).hp == 10
    assert await carried(table, "Vex") == {"Ration": 5, "Fatigue": 3}
    await press(table.bob, panel, "Sleep")
    assert await carried(table, "Vex") == {"Ration": 4} and await clock(table) == "Day 3, 06:00"


async def test_too_many_walkers_are_refused_whole(table, monkeypatch):
    monkeypatch.setattr("bot.play.batches.MOST_SHEETS", 1)
    panel = await set_out(table, scale="wilderness")
    assert "The limit is 1 travellers" in (await table.gm.click(panel, "Walk")).text
    assert await clock(table) == "Day 1, 06:00"


async def test_lunch_is_an_hour_with_two_dice_unless_the_first_is_an_encounter(table):
    panel = await set_out(table)
    lunch = await press(table.gm, panel, "Lunch")
    assert "07:00" in panel.text and panel.text.count("Encounter die, 1d6") == 2
    assert "**Vex** rests (lunch)" in lunch.text and lunch.labels == ["Go on"]
    table.script(3, 1, 3)
    await press(table.ann, panel, "Lunch")
    assert panel.text.count("Encounter die, 1d6") == 1 and "An encounter" in panel.text
    await press(table.bob, panel, "Lunch")
    assert "08:00" in panel.text and "Encounter die, 1d6" not in panel.text


@pytest.mark.parametrize(
    ("rests", "time"),
    [
        ("ann lunch, bob lunch", "Day 1, 07:00"),
        ("ann sleep, bob sleep", "Day 2, 06:00"),
        ("ann sleep, ann sleep, bob sleep, bob sleep", "Day 3, 06:00"),
        ("ann lunch, ann sleep, bob lunch, bob sleep", "Day 2, 06:00"),
        ("ann lunch, ann sleep, bob sleep, bob lunch", "Day 2, 07:00"),
        ("gm sleep, gm sleep", "Day 3, 06:00"),
        ("ann sleep, gm sleep", "Day 2, 06:00"),
        ("ann sleep, bob sleep, gm sleep", "Day 2, 06:00"),
        ("ann lunch, bob lunch, gm lunch, gm lunch", "Day 1, 08:00"),
        ("ann lunch, bob lunch, ann sleep, bob sleep, gm lunch", "Day 2, 07:00"),
        ("ann sleep, bob sleep, ann lunch, bob lunch, gm sleep", "Day 3, 06:00"),
        ("gm lunch, ann lunch, bob lunch", "Day 1, 08:00"),
        ("ann lunch, gm room, bob lunch", "Day 1, 08:10"),
    ],
)
async def test_a_party_that_rests_one_by_one_shares_the_time(table, rests, time):
    await set_out(table)
    for who, kind in map(str.split, rests.split(", ")):
        if kind == "room":
            await table.gm.slash("explore")
        else:
            assert not (
                await getattr(table, who).slash("rest", kind=kind, party=who == "gm")
            ).refused
    assert await clock(table) == time


async def test_nobody_rests_twice_in_one_night(table):
    await set_out(table)
    await hire(table, "Rogal", "Pim", hp=1)
    assert "**Pim** rests" in (await table.ann.slash("rest", kind="sleep")).text
    rested = await table.gm.slash("rest", kind="sleep", party=True)
    assert rested.text.count("already had this rest") == 2
    assert [await carried(table, each) for each in ("Rogal", "Vex")] == [{"Ration": 4}] * 2


async def test_a_monsters_rest_takes_no_time_and_a_ruleset_with_no_lunch_still_stops(table):
    panel = await set_out(table, "guerilla", time="on")
    await table.arrange(lambda tx: tx.add(bare_monster("guerilla").character))
    await table.gm.slash("rest", kind="sleep", character="Ogre")
    await press(table.ann, panel, "Lunch")
    await press(table.gm, panel, "Sleep", "Lunch")
    assert await clock(table) == "Day 2, 07:00"


async def test_a_secret_panel_announces_only_what_happens_to_the_party(table):
    await set_out(table, scale="wilderness")
    panel = await table.gm.slash("explore", secret=True)
    walked = await press(table.gm, panel, "Walk")
    assert panel.private and "1d6" in panel.text
    assert not walked.private and "fatigue" in walked.message.embeds[0].description
    assert "1d6" not in "".join(await table.look(public_log))


async def test_the_panel_says_what_ends_next(table):
    panel = await set_out(table)
    now = await table.look(game_time.now)
    poisoned = Condition(name="poisoned", ends_at=now + 20)
    await table.arrange(lambda tx: access.find_character(tx, "Rogal").conditions.append(poisoned))
    await press(table.ann, panel, "Search")
    assert "⏳ In 10 min" in panel.text and "poisoned" in panel.text
    await press(table.ann, panel, "Search")
    assert "⏳ In" not in panel.text and not (await table.character("Rogal")).conditions


async def test_the_buttons_of_a_finished_exploration_do_nothing(table):
    panel = await set_out(table)
    await table.arrange(lambda tx: tx.delete(delves.current(tx)))
    assert "is over" in (await table.ann.press_id(panel, "bx:go_on")).text
    await table.gm.slash("explore", table="Crypt")
    assert "is over" in (await table.ann.click(panel, "Search")).text
    assert await clock(table) == "Day 1, 06:00"


async def test_a_released_button_works_after_game_time_is_turned_on(table):
    await table.choose("glog")
    panel = await table.gm.slash("explore")
    assert id_of(panel, "Long task") == "bx:explore:1:0:task"
    await table.choose("glog", time="on")
    await press(table.gm, panel, "Long task")
    assert "06:10" in panel.text and panel.text.count("1d6") == 1


@pytest.mark.parametrize("model", [Fight, FootChase])
async def test_no_time_passes_in_the_middle_of_a_fight_or_chase(table, model):
    panel = await set_out(table)
    poisoned = Condition(name="poisoned", ends_at=await table.look(game_time.now) + 20)

    def arrange(tx):
        access.find_character(tx, "Vex").conditions.append(poisoned)
        access.find_character(tx, "Rogal").hp = 1
        scenes.begin(tx, model, round=1)

    await table.arrange(arrange)
    for label in "Next room", "Search", "Lunch", "Sleep":
        assert f"A {model.FAMILY} is going on" in (await table.ann.click(panel, label)).text
    assert not (await table.ann.slash("rest", kind="sleep")).refused
    assert not (await table.gm.slash("rest", kind="lunch", party=True)).refused
    assert await clock(table) == "Day 1, 06:00" and (await table.character("Rogal")).hp > 1
    assert (await table.character("Vex")).conditions == [poisoned]


async def test_someone_with_no_character_moves_the_party_only_with_time_off(table):
    panel = await set_out(table, "glog", time="on")
    for label in "Next room", "Search", "Loud noise", "Lunch", "Sleep":
        assert "somebody in the party" in (await table.cat.click(panel, label)).text
    assert "somebody in the party" in (await table.cat.slash("explore")).text
    assert "Day 1, 06:00" in (await table.cat.slash("explore", action="show")).text
    await table.choose("glog", time="off")
    assert "1 room explored" in (await table.cat.slash("explore")).text


async def test_a_fourth_watch_keeps_the_cost_of_the_third(table):
    panel = await set_out(table, scale="wilderness")
    await press(table.gm, panel, *["Walk"] * 4)
    assert "watches since sleep: 4" in panel.text and "No rest tonight" in panel.text
    assert "**no rest**" in (await press(table.gm, panel, "Sleep")).text
    assert "watches since sleep: 0" in panel.text
    assert (await carried(table, "Vex"))["Fatigue"] == 4


async def test_a_gms_lunch_after_everyones_takes_no_hour_and_no_ration(table):
    panel = await set_out(table)
    for seat in table.ann, table.bob:
        await press(seat, panel, "Lunch")
    before = await carried(table, "Vex")
    assert (await press(table.gm, panel, "Lunch")).text.count("already had this rest") == 2
    assert await clock(table) == "Day 1, 07:00" and await carried(table, "Vex") == before


@pytest.mark.parametrize("label", ["Light a torch", "Light a lantern"])
async def test_someone_with_an_empty_lantern_is_told_to_get_oil(table, label):
    panel = await set_out(table, items=[item("Lantern")])
    assert "no flask of oil. Get oil" in (await table.ann.click(panel, label)).text


@pytest.mark.parametrize("presser", ["ann", "gm"])
@pytest.mark.parametrize(("ruleset", "place"), [("classic", "Crypt"), ("glog", None)])
async def test_a_die_entry_that_names_monsters_is_the_encounter(table, presser, ruleset, place):
    await table.choose(ruleset)
    await seat_with(table.ann, "Rogal", ruleset)
    await add_table(table, entries=["a bear"])
    await add_table(table, "Omens", ["2d6 goblins, singing", "Drips"], key="encounter-die")
    panel = await table.gm.slash("explore", **({"table": place} if place else {}))
    table.script(1, 2, 3)
    private = await press(getattr(table, presser), panel, "Loud noise")
    assert "An encounter!" in panel.text
    if presser == "ann":
        journal = await table.bot.services.database.rows("SELECT events FROM journal")
        assert "goblin" not in private.text + str(journal)
        [kept] = await table.look(lambda tx: tx.all(Encounter))
        early = await table.ann.press_id(panel, f"bx:encounter_fight:{kept.id}")
        assert "hasn't been shown" in early.text
        await table.gm.press_id(panel, "bx:go_on")
        private = await table.gm.click(panel, "Encounter")
    assert private.private and "**goblin** ×5" in private.text
    assert "goblin" not in panel.text + "".join(await table.look(public_log))
    shown = await table.gm.click(private, "Show")
    assert "singing" in shown.text
    await table.ann.click(shown, "Fight")
    assert (await table.look(lambda tx: scenes.current(tx, "fight"))).gm_id == table.gm.id


async def test_a_mules_torch_is_lit_by_its_employer(table):
    panel = await set_out(table)
    await hire(table, "Vex", "Mule", items=[item("Torch", 2)])
    await press(table.gm, panel, "Light a torch")
    assert "**Vex** lights a torch" in panel.text and "Torch (Vex)" in panel.text
    assert await carried(table, "Mule") == {"Torch": 1}


async def test_replacing_the_encounter_die_says_how_the_table_is_read(table):
    await add_table(table, "Omens", ["Encounter", "Drips"])
    said = await table.gm.slash("table replace", built_in="Encounter die", with_="Omens")
    assert "begins with *Encounter* is an encounter" in said.text
