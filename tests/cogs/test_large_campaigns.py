"""What a command loads, and how many steps it takes, must not grow with the campaign."""

from collections import Counter

import pytest

from bot.play import access, batches, scenes
from bot.play.campaigns import house_rules
from bot.play.damage import targeting
from bot.play.rulesets import rules_here, sheet_of
from bot.rules import slots
from bot.rules.adventuring import hirelings
from bot.rules.fights.fight import Fight
from bot.rules.magic.spellbook import Spell
from bot.rules.scene import Scene
from bot.rules.sheets.character import Character, Condition
from bot.rules.vehicles.vehicle import Vehicle
from bot.store import documents, summaries
from tests.cogs.test_encounters import roll, set_up
from tests.support.hirelings import pass_days
from tests.support.table import text_of

CROWD = 130


@pytest.fixture
def decoded(monkeypatch):
    """How many times each kind of thing has been read from its body."""
    counts, decode = Counter(), documents.decode

    def counting(kind, version, body):
        counts[kind] += 1
        return decode(kind, version, body)

    monkeypatch.setattr(documents, "decode", counting)
    return counts


async def add_crowd(table, count=CROWD, spells=0):
    """Hurt copies of Ann's character, each played by a user of its own."""
    await table.ann.create("Zorvath")

    def add(tx):
        for number in range(count):
            copy = access.find_character(tx, "Zorvath").model_copy(deep=True)
            copy.name, copy.owner_id, copy.hp, copy.max_hp = f"Extra {number}", 1000 + number, 1, 50
            copy.spellbook.spells = [Spell(name=f"S{n}", text="x" * 3000) for n in range(spells)]
            access.make_active(tx, copy.owner_id, tx.add(copy).id)

    await table.arrange(add)


async def add_fights(table, count):
    def add(tx):
        for channel_id in range(1, count + 1):
            tx.add(Fight(channel_id=channel_id, gm_id=1, ruleset=tx.campaign.ruleset))

    await table.arrange(add)


async def entries(table):
    return (await table.bot.services.database.rows("SELECT count(*) FROM journal"))[0][0]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("party", {}),
        ("character list", {}),
        ("character create", {"name": "Newcomer"}),
        ("character use", {"character": "Extra 7"}),
        ("call", {"ability": "dex"}),
        ("damage", {"amount": "1", "target": "Zorvath"}),
        ("combat start", {"foes": "goblin"}),
    ],
)
async def test_a_command_loads_only_what_it_shows_or_changes(table, decoded, command, options):
    await add_crowd(table)
    await add_fights(table, 50)
    decoded.clear()
    answer = await table.gm.slash(command, **options)
    assert not answer.refused or "not yours to play" in answer.text
    assert decoded["character"] <= 10
    assert decoded["fight"] <= 5


async def test_the_party_is_paged_with_those_in_play_first(table):
    await add_crowd(table, 25)
    await table.ann.create("Second")
    shown = await table.gm.slash("party")
    assert "Page 1 of 3" in shown.text and "Zorvath" not in shown.text
    await table.gm.press_id(shown, "bx:party:9")
    last = text_of(shown.message)
    assert "Page 3 of 3" in last and last.index("Not in play") < last.index("Zorvath")


@pytest.mark.parametrize(("count", "spells", "steps"), [(8, 0, 1), (CROWD, 0, 4), (6, 90, 3)])
async def test_a_party_rests_in_batches_with_one_reply(table, count, spells, steps):
    await add_crowd(table, count, spells)
    before = await entries(table)
    answer = await table.gm.slash("rest", kind="sleep", party=True)
    assert await entries(table) - before == steps
    assert len(answer.messages) == 1 and "The party rests" in answer.text
    assert bool(answer.message.attachments) == (count == CROWD)
    everyone = await table.look(lambda tx: tx.all(Character))
    assert all(each.hp > 1 for each in everyone)


async def test_rolling_for_the_rest_takes_batches_and_closes_the_call(table):
    await add_crowd(table, batches.MOST_SHEETS + 5)
    call = await table.gm.slash("call", ability="dex")
    before = await entries(table)
    await table.gm.click(call, "Roll for the rest")
    assert await entries(table) - before == 2
    assert "Roll for the rest" not in call.labels


async def test_a_hit_in_a_fight_loads_no_other_sheet_on_the_writer(table, decoded):
    await add_crowd(table, 30)
    await table.gm.slash("combat start")
    await table.gm.slash("combat add", who=", ".join(f"Extra {n}" for n in range(30)))
    fight = await table.look(lambda tx: tx.all(Fight)[0])
    assert len(fight.combatants) == 30
    decoded.clear()
    await table.arrange(lambda tx: setattr(access.find_character(tx, "Extra 3"), "name", "Renamed"))
    assert decoded["character"] <= 3
    assert "Renamed" in await table.look(lambda tx: [c.name for c in tx.all(Fight)[0].combatants])


async def test_too_many_long_sheets_are_refused_as_targets_unread(table, decoded):
    await add_crowd(table, 4, spells=200)
    decoded.clear()
    answer = await table.gm.slash("damage", amount="1", target="Extra 0, Extra 1, Extra 2, Extra 3")
    assert answer.refused and f"{targeting.MOST_KILOBYTES // 1000} MB of sheets" in answer.text
    assert not decoded["character"]
    assert not (await table.gm.slash("heal", amount="1", target="Extra 0, Extra 1")).refused


async def test_a_fight_has_room_for_only_so_many_long_sheets(table):
    await add_crowd(table, 9, spells=200)
    await table.gm.slash("combat start")
    added = await table.gm.slash("combat add", who=", ".join(f"Extra {n}" for n in range(8)))
    assert not added.refused
    answer = await table.gm.slash("combat add", who="Extra 8")
    assert answer.refused and "5 MB of sheets in one fight" in answer.text


async def test_rules_are_adopted_in_batches_with_one_reply(table, decoded):
    await add_crowd(table)

    def revise(tx):
        rules = rules_here(tx).model_copy(update={"name": "Ours"})
        house_rules.apply_house_rules(tx, rules, None)

    decoded.clear()
    await table.arrange(revise)
    assert not decoded["character"]
    before = await entries(table)
    answer = await table.gm.slash("campaign adopt")
    assert await entries(table) - before == 4 and f"{CROWD - 9} others" in answer.text
    assert await table.look(house_rules.outdated_characters) == []


async def test_autocomplete_finds_a_name_among_hundreds(table):
    await add_crowd(table, 250)
    assert await table.gm.complete("sheet", "character", "extra 249") == ["Extra 249"]


async def test_open_scenes_have_a_limit(table):
    await add_fights(table, scenes.MOST_OPEN)
    answer = await table.gm.slash("combat start")
    assert answer.refused and "200 open fights and chases" in answer.text


async def test_stored_summaries_follow_every_change(table):
    await add_crowd(table, 3)
    await table.gm.slash("combat start", foes="goblin")
    await table.gm.slash("vehicle create", name="Wagon", size=1)

    def change(tx):
        first, second = access.find_character(tx, "Extra 0"), access.find_character(tx, "Extra 1")
        first.lent_to, first.hp, first.kept_low_scores, first.revision = 7, 0, True, 9
        first.conditions = [Condition(name="prone")]
        second.hp, second.max_magic_dice, second.body.dead, second.name = 50, 2, True, "Émile"
        tx.delete(access.find_character(tx, "Extra 2"))
        return [each._replace(kilobytes=0) for each in tx.summaries(Character).values()]

    def stored_and_true(tx):
        stored = [*tx.summaries(Character).values(), *tx.summaries(Vehicle).values()]
        things = [*tx.all(Character), *tx.all(Vehicle)]
        return stored, [summaries.summarise(each, tx.stored(each.id).body) for each in things]

    unsaved = await table.arrange(change)
    stored, true = await table.look(stored_and_true)
    assert stored == true and len(stored) == 5
    assert unsaved == [each._replace(kilobytes=0) for each in stored[:4]]
    assert await table.bot.services.database.rows("SELECT count(*) FROM summaries") == [(5,)]


async def test_long_sheets_that_cannot_share_xp_are_refused_unread(table, decoded):
    await table.choose("classic")
    await add_crowd(table, 2, spells=200)
    decoded.clear()
    answer = await table.gm.slash("xp", amount=10)
    assert answer.refused and "1 MB of sheets" in answer.text
    assert not decoded["character"]
    assert not (await table.gm.slash("xp", amount=10, target="Extra 0")).refused


async def test_wages_name_whoever_is_too_long_to_load_and_charge_the_rest(table):
    await table.choose("classic")
    await add_crowd(table, 2, spells=200)

    def hire(tx):
        for number, name in enumerate(("Extra 0", "Extra 1", "Zorvath")):
            employer = sheet_of(tx, access.find_character(tx, name))
            hired = tx.add(hirelings.create(employer, f"Pim {number}", "porter").character)
            hired.hireling.wage = 10**6

    await table.arrange(hire)
    assert "No wages are charged to **Extra 1**." in (await pass_days(table)).embed.description
    owed = [(await table.character(f"Pim {number}")).hireling.owed for number in range(3)]
    assert [each > 0 for each in owed] == [True, False, True]


@pytest.mark.parametrize("label", ["Fight", "Flee"])
async def test_an_encounter_brings_in_only_the_sheets_that_fit_one_step(table, label):
    await set_up(table, "1 goblin", hidden=False)
    await add_crowd(table, 3, spells=80)
    met = await table.gm.click(await roll(table), "Show")
    await table.gm.click(met, label)
    [scene] = await table.look(lambda tx: tx.under_slot(Scene, slots.OPEN_SCENES))
    titles = await table.look(lambda tx: tx.titles(Character))
    inside = {titles[number] for number in scene.member_ids()}
    assert inside == {"goblin", "Zorvath", "Mab", "Extra 0", "Extra 1"}
    said = "\n".join(map(text_of, table.channel.history(viewer=table.gm.member)))
    assert "Left out: 1 more of the party" in said
