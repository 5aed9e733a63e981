import codecs
import re
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules import dice
from bot.rules.errors import Refusal
from bot.rules.rulesets import catalogue, house_rules_file, house_validation
from bot.rules.rulesets.formula_bounds import bounds_of
from tests.support.campaigns import sixth_game
from tests.support.dice import Scripted

SETTINGS = catalogue.all_settings()


def read(text):
    return house_rules_file.read(
        text if isinstance(text, bytes) else text.encode(), catalogue.resolve
    )[0]


@pytest.mark.parametrize("key", catalogue.BUILT_IN)
def test_every_choice_resolves_and_survives_export_then_import(key):
    usual = catalogue.resolve(key)
    assert read(house_rules_file.write(usual)) == usual
    for name in usual.settings:
        first = catalogue.choices_in_force(usual)[name]
        assert first in SETTINGS[name].choices
        for choice in sorted(SETTINGS[name].choices.keys() - {first}):
            rules = catalogue.resolve(key, "", ((name, choice),))
            assert catalogue.choices_in_force(rules)[name] == choice
            assert read(house_rules_file.write(rules)) == rules != usual
            assert catalogue.resolve(key, "", ((name, choice), (name, first))) == usual


@settings(max_examples=30)
@given(st.sampled_from(catalogue.BUILT_IN), st.randoms(use_true_random=False))
def test_settings_combine_and_each_shows_what_was_chosen(key, random):
    offered = catalogue.offered_settings(catalogue.resolve(key))
    chosen = {name: random.choice(list(SETTINGS[name].choices)) for name in offered}
    rules = catalogue.resolve(key, "", tuple(chosen.items()))
    assert house_validation.validate_rules(rules.model_dump(mode="json")) == rules
    assert catalogue.choices_in_force(rules) == chosen


def test_a_choice_that_is_no_longer_offered_is_passed_over():
    assert catalogue.resolve(
        "glog", "", (("gone", "x"), ("check_mode", "gone"))
    ) == catalogue.resolve("glog")


def test_every_key_of_a_section_is_explained():
    rules = catalogue.resolve("variant")
    text = house_rules_file.write(rules)
    comments = " ".join(line[2:] for line in text.splitlines() if line.startswith("# "))
    sections = [each for _, each in rules if hasattr(each, "model_dump")]
    for field in (field for each in sections for field in type(each).model_fields.values()):
        assert field.description and field.description in comments.replace("- ", "-")
    assert tomllib.loads(text) == rules.model_dump(mode="json") | {"unused": []}


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("[check]\ndice", "[Check]\nDICE").replace("extends", "Extends"),
        lambda text: text.replace("[rests.short]", "[RESTS.Short]").replace("max_hp", '"Max HP"'),
        lambda text: text.replace("die = 4", 'die = "4"').replace('target = "8"', "target = 8"),
        lambda text: text.replace('"brutal"', '"Brutal"').replace('"variant"', '"Variant"'),
        lambda text: text.replace('= "', "= “").replace('"', "”"),
        lambda text: text.replace("die = 4", "die\u00a0=\u00a04\nenabled = True"),
        lambda text: f"```toml\n{text}```",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(resave):
    assert read(resave(sixth_game())) == read(sixth_game())


@pytest.mark.parametrize(
    ("base", "line", "follows"),
    [
        ("variant", 'check = {dice = "2d6", target = 8}', {"critical": (12,), "fumble": (2,)}),
        ("variant", 'check = {dice = "2d6", fumble = []}', {"critical": (12,), "fumble": ()}),
        ("glog", 'check.dice = "3d6"', {"critical": (3,), "fumble": (18,)}),
        ("glog", 'check.direction = "over"', {"critical": (20,), "fumble": (1,)}),
        ("guerilla", 'check.dice = "2d20kh1"', {"critical": (18, 19, 20), "fumble": (1,)}),
        ("variant", 'scores.roll = "2d10"', {"lowest": 1, "highest": 20}),
        ("glog", "scores.array = [15, 14, 13, 12, 10, 8]", {"roll": ""}),
        ("guerilla", 'scores.roll = "1d4-1"', {"array": (), "highest": 10}),
    ],
)
def test_what_a_file_leaves_unsaid_follows_its_changes(base, line, follows):
    rules = read(f'extends = "{base}"\n{line}')
    table = rules.check if line.startswith("check") else rules.scores
    assert {key: getattr(table, key) for key in follows} == follows
    assert rules.summary == f"House rules, based on {catalogue.resolve(base).name}."


def test_dice_for_scores_are_not_taken_for_modifiers():
    with pytest.raises(Refusal, match="a sheet holds modifiers"):
        read('extends = "grim5e"\nscores.roll = "3d6"')


def test_new_names_take_the_case_of_their_neighbours():
    rules = read('extends = "variant"\n[rests.Nap]\nHP = "All"\n[gear."Moon Rock"]\nslots = 2')
    assert rules.rests["nap"].hp == "all" and rules.gear["Moon Rock"].slots == 2


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('check.dise = "2d6"', "`check.dise` is not a key that I know. Did you mean `dice`?"),
        ('check.dice = "2d6+"', "`check.dice`: The roll stops short"),
        ('check = {dice = "2d6", critical = [20]}', "`2d6` gives 2 to 12, never 20"),
        ('check = {direction = "under", target = "score"}', "`check.target`: No score could"),
        ('check = {dice = "2d6", bonus = "modifier"}', "`check.target`: No score could"),
        ('Death = "tragic"', "`Death` belongs under `[combat]`"),
        ('[magic]\nname = "Ours"', "`name` belongs at the very top, above `[magic]`"),
        ('check.dice = "7"', "`check.dice`: A check needs dice"),
        ('check.dice = "1d1!"', "could never end"),
        ('check.dice = "1d100!>=2"', "more than half of its faces"),
        ('check.dice = "9000d20"', "20 dice a formula"),
        ('check.dice = "1d999999"', "1,000 sides"),
        ('check.dice = "1d20>=5"', "not one amount"),
        ('check.dice = "1d20 adv"', "can't hold `adv`"),
        ("check.fumble = [20]", "both a critical and a fumble"),
        ("check.fumble = 1", "`check.fumble` should be a list"),
        ('check.direction = "sideways"', "`check.direction` should be 'over', 'under' or"),
        ('check.target = "dex"', "`check.target`: I don't know `dex`"),
        ('armour.ac = "1d20"', "`armour.ac`: It is worked out, never rolled"),
        ('armour.ac = "10 armour"', "`armour` is not part of the sum"),
        ('inventory.slots = "20/str"', "`inventory.slots`: That could divide by zero"),
        ('health.max_hp = "con.score*99999"', "`health.max_hp`: It could pass 100,000"),
        ("health.max_hp = \"__import__('os')\"", "`health.max_hp`: "),
        ('scores = {roll = "5d4", highest = 18}', "`scores.roll`: It can give 20"),
        ('scores = {roll = "3d6", array = [9, 9, 9, 9, 9, 9]}', "rolled or placed"),
        ('rests.short.hp = "lots"', "`rests.short.hp`: I don't know `lots`"),
        ('rests."**x**".hp = "1"', "letters, digits and spaces"),
        ("magic.die = 2", "`magic.returns_on`"),
        ("magic.die = true", "`magic.die` should be a whole number"),
        ('settings = ["colour"]', "`settings[1]`: There is no setting called `colour`"),
        ('name = "a\\nb"', "`name`: Keep it on one line"),
        ('name = "a"\nName = "b"', "`name` is given twice"),
        ("scores.roll = 3d6", "Line 2 isn't TOML"),
        ("a = " + "[" * 5000, "nests too deeply"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_file_is_refused_with_the_key_and_the_reason(line, said):
    with pytest.raises(Refusal) as refusal:
        read(f'extends = "variant"\n{line}')
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "said"),
    [('[check]\ndice = "2d6"', 'extends = "variant"'), ('extends = "gurps"', "`extends`: There")],
)
def test_a_file_needs_a_whole_ruleset_or_one_to_extend(text, said):
    with pytest.raises(Refusal, match=said):
        read(text)


POOLS = st.from_regex(r"[1-4]d[2468](k1|kl1|d1|!|r2|rr1|mi3|ma2|t3|t4f1){0,2}", fullmatch=True)
FORMULAS = st.recursive(
    POOLS | st.sampled_from(["x", "0", "3", "2dF"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["({}+{})", "({}-{})", "{}*{}", "{}/({})", "max({},{})"]),
        inner,
        inner,
    ),
    max_leaves=4,
)


@settings(max_examples=200)
@given(FORMULAS, st.integers(-3, 5))
def test_an_accepted_formula_always_rolls_within_its_span(formula, x):
    try:
        low, high = bounds_of(formula, {"x": (-3, 5)}, with_dice=True)
    except Refusal:
        return
    rng = Scripted()
    assert all(low <= dice.roll_one(formula, rng, {"x": x}).total <= high for _ in range(20))


def texts_in(section, path=()):
    for key, value in section if hasattr(section, "model_dump") else section.items():
        if isinstance(value, str):
            yield (*path, key), value
        elif isinstance(value, dict) or hasattr(value, "model_dump"):
            yield from texts_in(value, (*path, key))


def test_every_built_in_formula_is_marked_as_one():
    """A text that was never marked with `Formula` would reach play unchecked."""
    formulas = {
        path: rules
        for rules in map(catalogue.resolve, catalogue.BUILT_IN)
        for path, text in texts_in(rules)
        if re.fullmatch(r"[a-z_. (),]*[0-9+*/][0-9a-z_. (),+*/-]*|\w+\.score|con", text)
    }
    assert len(formulas) > 15
    for path, rules in formulas.items():
        change = "1/0"
        for key in reversed(path):
            change = {key: change}
        with pytest.raises(Refusal, match=re.escape(".".join(path))):
            house_validation.validate_rules(
                catalogue.deep_merge(rules.model_dump(mode="json"), change)
            )
