"""Stats, level tables, the classic ruleset's figures, and house rules that have no effect."""

import random
import re

import pytest

from bot.rules import dice
from bot.rules.checks.check_request import Ask
from bot.rules.checks.planning import plan_check
from bot.rules.errors import Refusal
from bot.rules.rulesets import catalogue, house_rules_file, house_validation
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets import gear
from bot.rules.sheets.character import Monster
from bot.rules.sheets.sheet import Sheet
from tests.support.campaigns import MANUAL
from tests.support.odd_rules import odd_rules

CLASSIC = catalogue.resolve("classic")


def upload(text):
    return house_rules_file.read(text.encode(), catalogue.resolve)[0]


def sheet(*worn, rules=CLASSIC, level=1, **scores):
    made = Sheet.average("Ada", rules)
    made.character.level = level
    made.character.abilities |= scores
    for name in worn:
        made.character.items.append(item := gear.make_item(name, rules))
        item.equipped = True
    return made


def test_classics_level_table():
    sheets = [sheet(level=level, con=8) for level in range(1, 14)]
    hp = [each.evaluate_formula(CLASSIC.health.max_hp) - 8 for each in sheets]
    assert hp == [-4, -2, 0, 2, 4, 6, 7, 8, 9, 10, 11, 12, 12]
    assert [each.score("attack") for each in sheets] == [11, 12, 12, 13, 13, 14, 14, *[15] * 6]
    assert [each.score("save") for each in sheets] == [6, 7, 7, 7, 8, 8, 8, 9, 9, *[10] * 4]
    assert sheet(cha=15).score("save") == 8


@pytest.mark.parametrize(
    ("worn", "dex", "figures"),
    [
        ((), 10, (10, 12, 5, 0)),
        ((), 3, (10, 10, 3, 0)),
        (("Leather armour",), 10, (12, 12, 5, 0)),
        (("Leather armour", "Shield"), 18, (14, 15, 8, 1)),
        (("Chain mail",), 12, (14, 11, 4, 2)),
        (("Plate armour", "Shield"), 10, (17, 8, 1, 5)),
    ],
)
def test_classics_armour(worn, dex, figures):
    ada = sheet(*worn, dex=dex)
    assert (*map(ada.score, ("defence", "movement", "stealth")), ada.slots_used) == figures


def test_each_slot_over_takes_one_from_three_stats():
    ada = sheet("Plate armour", "Shield", str=3)
    assert [ada.score(key) for key in ("defence", "movement", "stealth")] == [15, 6, -1]


@pytest.mark.parametrize(
    ("block", "figures"),
    [({"hd": 3, "armour": 4}, [13, 14, 7]), ({"hd": 12, "ac": 17}, [18, 17, 10])],
)
def test_a_monsters_stats(block, figures):
    ogre = sheet()
    ogre.character.monster = Monster(kind="Ogre", **block)
    assert [ogre.score(key) for key in ("attack", "defence", "save")] == figures


def test_stats_are_named_in_dice_and_by_their_spellings():
    ada = sheet(level=5)
    assert dice.formula("save + defense", ada.values()) == 18
    typed = ("Saving throw", "DEF", "steal", "str", "dex save", "Save roll")
    assert list(map(ada.read_stat, typed)) == ["save", "defence", "stealth", "str", "dex", "save"]
    with pytest.raises(Refusal, match=r"not an ability or a stat.*Stealth"):
        ada.read_stat("luck")


@pytest.mark.parametrize("text", ["by_level()", "by_level(1, dex)", "by_level(0, 1,000)"])
def test_a_misprinted_level_table_is_refused(text):
    with pytest.raises(dice.DiceError, match=r"between commas|1000"):
        dice.formula(text, {"level": 1})


def test_the_manuals_file_adds_a_save_and_makes_armour_count():
    files = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    rules = upload(next(each for each in files if "[stats.save]" in each))
    assert plan_check(sheet(rules=rules, level=5, cha=12), Ask("save")).target == 9
    bare, plated = (
        plan_check(sheet(*worn, rules=rules), Ask("dex", "defence"))
        for worn in ((), ["Plate armour"])
    )
    assert (bare.target, plated.target) == (10, 16)


def test_formulas_use_stats():
    rules = upload(
        'extends = "glog"\nstats.luck.formula = "grit + 1"\nstats.grit.formula = "level + 2"\n'
        'inventory.slots = "luck * 2"'
    )
    assert (sheet(rules=rules).slots, rules.stats["luck"].name) == (8, "Luck")


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ('stats.a.formula = "b"\nstats.b.formula = "a"', "depends on itself"),
        ('stats.a.formula = "slots_over"\ninventory.slots = "a"', "itself.*inventory.slots"),
        ('stats.dex.formula = "1"', "already an ability"),
        ('stats.a = { formula = "1", spellings = ["Wisdom"] }', "already an ability"),
        ('stats.damage.formula = "1"', "means something in effects"),
        ('stats."two words".formula = "1"', "one word"),
        ('stats.a.formula = "1d6"', "can't hold dice"),
        ('stats.a.formula = "hd"', "don't know `hd`"),
        ('stats.a.formula = "level * 900"\nstats.b.formula = "a * 9"', "could pass 100,000"),
        ('check.chase_stat = "speed"', "not a key of `stats`"),
        ('combat.attack = "stat"', "attack_stat.*needs it"),
        (
            'armour.mode = "number"\ncombat.attack = "ac"',
            "armour.mode.*gear.*combat.attack.*direction",
        ),
        ('gear."Plate armour".armour = 6', "Plate armour.armour.*armour.mode"),
        ('armour.ac = "10 + armour"', "armour.ac.*combat.defence"),
        ('order.initiative_dice = "1d6"', "initiative_dice.*order.method"),
        ('health.reroll_below = "con"', "reroll_below.*health.max_hp"),
        ("magic = { enabled = false, die = 8 }", "magic.die.*magic.enabled"),
        ("combat.to_hit.huge = 2", "to_hit.huge.*light, medium or heavy"),
    ],
)
def test_refused(lines, reason):
    with pytest.raises(Refusal, match=f"(?s){reason}"):
        upload(f'extends = "glog"\n{lines}')


def test_only_what_a_file_changes_is_judged():
    rules = upload('extends = "variant"\nmagic = { enabled = false, die = 6 }')
    assert not rules.magic.enabled


def test_stored_rules_with_an_unused_key_open_and_upload_again():
    tree = catalogue.resolve("glog").model_dump(mode="json")
    tree["combat"]["attack"] = "ac"
    rules = house_validation.validate_rules(tree)
    written = house_rules_file.write(rules)
    assert upload(written) == rules
    assert upload(re.sub(r"(?m)^unused = .*", "", written)) == rules
    assert "`combat.attack` has no effect" in house_validation.rule_warnings(rules)[0]
    with pytest.raises(Refusal, match=r"initiative_dice.*order.method"):
        upload(written.replace('initiative_dice = "1d20"', 'initiative_dice = "1d6"'))


@pytest.mark.parametrize("key", catalogue.BUILT_IN)
def test_any_file_that_is_handed_out_uploads_again(key):
    for rules in catalogue.resolve(key), odd_rules(key, random.Random(1), 10):
        assert upload(house_rules_file.write(rules)) == rules


@pytest.mark.parametrize("key", catalogue.BUILT_IN)
def test_older_rules_give_templates_as_their_game_does(key):
    tree = catalogue.resolve(key).model_dump(mode="json")
    del tree["creation"]["templates"]
    assert Ruleset.model_validate(tree) == catalogue.resolve(key)
