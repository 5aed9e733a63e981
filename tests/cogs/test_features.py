"""/feature, counters, and effects on the sheet."""

import pytest
from pydantic import ValidationError

from bot.play import access
from bot.rules.classes.character_class import TakenClass
from bot.rules.damage.body import Injury
from bot.rules.errors import Refusal
from bot.rules.rulesets import catalogue
from bot.rules.sheets import counters, derived
from bot.rules.sheets.character import MOST_FEATURES, Condition
from bot.rules.sheets.features import Feature
from bot.rules.sheets.sheet import Sheet
from tests.cogs.test_sheets import every_page
from tests.support.checks import undo_latest
from tests.support.table import text_of


def sheet_with(*features):
    sheet = Sheet.average("Rogal", catalogue.resolve("glog"))
    sheet.character.features = list(features)
    return sheet


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("3", "3"),
        ("Once per day", "1/day"),
        ("2 / combat", "2/fight"),
        ("level/day", "level/day"),
        ("1 per 2 templates/short rest", "1 per 2 templates/rest"),
        ("D8", "d8"),
        ("1 dice", "1 die"),
    ],
)
def test_uses_are_read_as_typed_and_read_back_the_same(typed, stored):
    assert counters.read_uses(typed) == stored == counters.read_uses(stored)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("1/week", "not a number of uses"),
        ("d7", "usage die is"),
        ("0", "start at 1"),
        ("1001", "1,000"),
    ],
)
def test_bad_uses_are_refused_typed_or_in_a_file(typed, reason):
    with pytest.raises(Refusal, match=reason):
        counters.read_uses(typed)
    with pytest.raises(ValidationError, match=reason):
        Feature(name="Rage", uses=typed)


@pytest.mark.parametrize(
    ("period", "used"),
    [("fight", [0, 1, 1, 1, 1, 1]), ("rest", [0, 0, 1, 1, 1, 1]), ("day", [0, 0, 0, 0, 1, 1])],
)
def test_each_period_refills_its_own_and_the_shorter_ones(period, used):
    forms = ("1/fight", "1/rest", "1/day", "2 dice", "3", "d8")
    sheet = sheet_with(*(Feature(name=each, uses=each, used=1) for each in forms))
    counters.refill(sheet, period)
    assert [each.used for each in sheet.character.features] == used


def test_uses_per_template_count_only_the_class_that_gave_them():
    parry = Feature(name="Parry", uses="1 per template/day", class_name="Fighter")
    character = sheet_with(parry).character
    character.classes = [TakenClass(name="Fighter", templates=2), TakenClass(name="Wizard")]
    assert counters.counter_of(character, parry).most == 2


@pytest.mark.parametrize("effect", ["+5 max hp, +2 md", "-5 max hp, -1 md", "-50 max hp, +20 md"])
@pytest.mark.parametrize("starts_on", [True, False])
def test_an_effect_that_comes_and_goes_leaves_no_drift(effect, starts_on):
    for hp in range(11):
        sheet = sheet_with()
        character = sheet.character
        character.hp, character.max_hp, character.max_magic_dice = 10, 10, 2

        def wear(on, sheet=sheet):
            who = sheet.character
            who.features = [Feature(name="Ring", effect=effect)] * on
            derived.refresh(sheet)
            return who.hp, who.max_hp, who.magic_dice, who.max_magic_dice

        wear(starts_on)
        character.hp, character.magic_dice = min(hp, character.max_hp), 0
        before = wear(starts_on)
        assert wear(not starts_on) == wear(not starts_on) != before
        assert wear(starts_on) == before


async def test_a_daily_feature_is_used_from_the_sheet_undone_and_refilled(table):
    ann = table.ann
    await ann.create("Rogal")
    await ann.slash("feature add", name="Rage", uses="1/day", on_use="+4 max hp for 3 rounds")
    most = (await table.character("Rogal")).max_hp
    sheet = await ann.slash("sheet")
    assert "Rage **1/1** a day" in sheet.text
    not_his = await table.bob.select(sheet, "Use a feature", "Rage · 1/1")
    assert not_his.refused and "not yours" in not_his.text
    used = await ann.select(sheet, "Use a feature", "Rage · 1/1")
    assert f"Max HP {most} → **{most + 4}**" in used.text
    assert "Rage **0/1**" in text_of(sheet.message)
    assert "**Rage**: +4 max hp" in text_of(sheet.message)
    assert "A night's rest refills it" in (await ann.slash("feature use", name="rage")).text
    await undo_latest(ann)
    rogal = await table.character("Rogal")
    assert (rogal.features[0].used, rogal.conditions, rogal.max_hp) == (0, [], most)
    await ann.slash("feature use", name="Rage")
    assert "regains Rage (1/1)" in (await ann.slash("rest", kind="sleep")).text
    assert (await table.character("Rogal")).max_hp == most


async def test_a_usage_die_steps_down_until_it_runs_out(table):
    await table.ann.create("Rogal")
    await table.ann.slash("feature add", name="Oil", uses="d6")
    for face, said in ((3, "stays a **d6**"), (2, "steps down to **d4**"), (1, "**used up**")):
        table.script(face)
        assert said in (await table.ann.slash("feature use", name="Oil")).text
    assert "nothing left" in (await table.ann.slash("feature use", name="Oil")).text
    assert "**d4**" in (await table.ann.slash("feature use", name="Oil", amount=-1)).text


async def test_a_pool_asks_how_many_dice_and_low_ones_return(table):
    await table.ann.create("Rogal")
    added = await table.ann.slash("feature add", name="Fighting dice", uses="3 dice")
    asked = await table.ann.click(added, "Use")
    assert asked.labels == ["1 die", "2 dice", "3 dice"]
    table.script(2, 5)
    rolled = await table.ann.click(asked, "2 dice")
    assert "Sum **7** · highest **5**" in rolled.text
    assert "**2/3 dice** left" in rolled.text
    assert not rolled.private
    assert "involved dice" in (await table.ann.slash("undo")).text


async def test_a_feature_rolls_is_changed_in_part_and_is_removed(table):
    ann = table.ann
    await ann.create("Rogal")
    await ann.slash("feature add", name="Roar", text="Loud.", on_use="2d6+level, +1 ac for 1 round")
    for bad, reason in (
        ({"on_use": "+1 ac for an hour"}, "rounds"),
        ({"on_use": "1d6+luck"}, "luck"),
        ({"effect": "+1 atack"}, "+1 attack"),
        ({}, "already has"),
    ):
        answer = await ann.slash("feature add", name="Roar", **bad)
        assert answer.refused
        assert reason in answer.text
    await ann.slash("feature add", name="roar", uses="2")
    table.script(3, 4)
    used = await ann.slash("feature use", name="Roar")
    assert all(each in used.text for each in ("**1/2** left", "= **8**", "Loud.", "for 1 round"))
    await ann.slash("feature remove", name="Roar")
    assert (await table.character("Rogal")).features == []


async def test_a_condition_keeps_its_effect_until_it_is_cleared(table):
    await table.ann.create("Rogal")
    most = (await table.character("Rogal")).max_hp
    await table.ann.slash("condition", name="Sick", effect="max HP -3")
    await table.ann.slash("condition", name="Sick", rounds=2)
    assert (await table.character("Rogal")).max_hp == most - 3
    await table.ann.slash("condition", name="Sick", clear=True)
    rogal = await table.character("Rogal")
    assert rogal.hp == rogal.max_hp == most


async def test_a_classic_sheet_shows_templates_and_rolls_its_stats(table):
    await table.choose("classic")
    await table.ann.create("Rogal")
    taken = [TakenClass(name="Fighter", templates=2), TakenClass(name="Wizard")]
    await table.arrange(lambda tx: setattr(access.find_character(tx, "Rogal"), "classes", taken))
    sheet = await table.ann.slash("sheet")
    assert "Fighter B / Wizard A" in sheet.text
    assert {"ATTACK", "SAVE", "DEFENCE", "MOVEMENT", "STEALTH"} < set(sheet.labels)
    table.script(6)
    assert "Save" in (await table.ann.click(sheet, "SAVE")).text


@pytest.mark.parametrize(("kind", "days"), [("lunch", 2), ("sleep", 1)])
async def test_a_classic_rest_below_zero_heals_only_to_zero(table, kind, days):
    await table.choose("classic", time="off")
    await table.ann.create("Rogal")

    def wound(tx):
        rogal = access.find_character(tx, "Rogal")
        rogal.hp, rogal.body.below_zero = 0, 3
        rogal.body.injuries = [Injury(name="Sprain", days=2)]

    await table.arrange(wound)
    assert "**−3/6** HP" in (await table.ann.slash("sheet")).text
    table.script(6)
    assert "heals only to 0" in (await table.ann.slash("rest", kind=kind)).text
    rogal = await table.character("Rogal")
    assert (rogal.hp, rogal.body.below_zero, rogal.body.injuries[0].days) == (0, 0, days)


async def test_a_sheet_full_of_features_is_paged_and_loses_nothing(table):
    await table.choose("classic")
    await table.ann.create("Rogal", magic_dice=1)
    effect = ", ".join(["+1 save when " + "*" * 25] * 10)

    def fill(tx):
        rogal = access.find_character(tx, "Rogal")
        rogal.conditions = [Condition(name=f"{n}" + "_" * 58, effect=effect) for n in range(25)]
        rogal.features = [
            Feature(
                name=f"{n}" + "🎲" * 58,
                text=("*§" * 1000, "§§§§. " * 250)[n % 2],
                effect=effect,
                uses="1000/fight",
                on_use="1d6",
            )
            for n in range(MOST_FEATURES)
        ]

    await table.arrange(fill)
    whole = "".join(await every_page(table.ann, await table.ann.slash("sheet")))
    assert whole.count("§") == 1000 * MOST_FEATURES
    assert whole.count("+1 save") == 10 * (MOST_FEATURES + 25)
    assert "60 features" in (await table.ann.slash("feature add", name="More")).text


async def test_a_party_rest_refills_the_counter_of_a_character_who_is_not_in_play(table):
    await table.ann.create("Rogal")
    await table.ann.slash("feature add", name="Rage", uses="1/day")
    await table.ann.slash("feature use", name="Rage")
    await table.ann.create("Spare")
    assert (await table.character("Rogal")).features[0].used == 1
    await table.gm.slash("rest", kind="sleep", party=True)
    assert (await table.character("Rogal")).features[0].used == 0
