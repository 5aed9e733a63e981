"""Validate house rules, so that whatever is accepted can be played."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any, get_args, get_origin

from bot.rules import patterns as re
from bot.rules.checks.macros import sample_values
from bot.rules.dice import DiceError
from bot.rules.errors import Refusal
from bot.rules.reading import lenient
from bot.rules.reading.lenient import KeyPath
from bot.rules.rulesets import catalogue
from bot.rules.rulesets.formula_bounds import Bounds, bounds_of
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.rulesets.section import SHEET, Formula, RulesSection
from bot.rules.rulesets.sheet_rules import STAT_NAMES
from bot.rules.rulesets.stat_validation import Fault, stat_faults, working_order
from bot.rules.rulesets.unused_keys import unused_keys
from bot.rules.text import clip, code, listing

MOST_ENTRIES = 200
MOST_NUMBER = 1000
MOST_TEXT = 500
_KEY = re.compile(r"[^\W_][\w '’-]{0,39}")
# Wider than any sheet starts, since scores and levels change in play.
_ANY_VALUE: Bounds = (-100, 100)
_NEVER_NEGATIVE: dict[str, Bounds] = {"level": (0, 100), "hp": (0, 1000), "max_hp": (1, 1000)}
_LEAST_HD_TARGET = 11
_MOST_WARNINGS = 5
Names = dict[str, Bounds]


def validate_rules(tree: Any) -> Ruleset:
    """Build a ruleset from hand-edited data. Refuses with each wrong key and its reason."""
    rules = lenient.load(Ruleset, tree)
    faults = (
        list(stat_faults(rules, sample_values()))
        or list(_section_faults(rules, (), _stat_bounds(rules)))
        or list(_contradictions(rules))
    )
    if faults:
        raise Refusal(
            lenient.format_errors([f"{lenient.format_path(path)}: {why}" for path, why in faults])
        )
    return rules


def rule_warnings(rules: Ruleset) -> list[str]:
    """Warnings about rules that are valid, but probably have unintended effects."""
    unused = list(unused_keys(rules).items())[:_MOST_WARNINGS]
    idle = [f"{code(key)} has no effect without {needed}." for key, needed in unused]
    return [*_attack_warnings(rules), *idle]


def _attack_warnings(rules: Ruleset) -> list[str]:
    check, attack = rules.check, rules.combat.attack
    if check.direction != "over" or attack not in ("ac", "hd"):
        return []
    bonus, _ = _bonus_and_target(rules, rules.scores.average)
    best = bounds_of(check.dice, {}, with_dice=True)[1] + bonus
    if attack == "ac" and best < rules.armour.base:
        keys = "`armour.ac`, `armour.base` and `combat.monster_bonus`"
        needs = f"AC starts at {rules.armour.base}"
    elif attack == "hd" and best < _LEAST_HD_TARGET:
        keys, needs = "`combat.attack`", f"the weakest monster takes {_LEAST_HD_TARGET}"
    else:
        return []
    return [f"An average attack rolls {best} at best, and {needs}. For fights, change {keys} too."]


def _section_faults(section: RulesSection, path: KeyPath, stats: Names) -> Iterator[Fault]:
    for key, field in type(section).model_fields.items():
        shape: Any = Annotated[field.annotation, None, *field.metadata]
        yield from _faults(shape, getattr(section, key), (*path, key), stats)


def _faults(shape: Any, value: Any, path: KeyPath, stats: Names) -> Iterator[Fault]:
    marks: list[Any] = []
    if get_origin(shape) is Annotated:
        shape, *marks = get_args(shape)
        marks += [each for mark in marks for each in getattr(mark, "metadata", ())]
    inner = get_args(shape)
    if isinstance(value, RulesSection):
        yield from _section_faults(value, path, stats)
    elif isinstance(value, dict | tuple | list) and len(value) > MOST_ENTRIES:
        yield path, f"The limit is {MOST_ENTRIES} entries."
    elif isinstance(value, dict):
        for key, each in value.items():
            if not _KEY.fullmatch(str(key)):
                yield (*path, str(key)), "A name here takes 1 to 40 letters, digits and spaces."
            yield from _faults(inner[1], each, (*path, str(key)), stats)
    elif isinstance(value, tuple | list):
        for at, each in enumerate(value):
            yield from _faults(inner[0], each, (*path, at), stats)
    elif isinstance(value, int) and abs(value) > MOST_NUMBER and not _is_bounded(marks):
        yield path, f"Use a number from −{MOST_NUMBER:,} to {MOST_NUMBER:,}."
    elif isinstance(value, str):
        formula = next((mark for mark in marks if isinstance(mark, Formula)), None)
        if why := _text_fault(value, formula, stats):
            yield path, why


def _is_bounded(marks: list[Any]) -> bool:
    """Whether the field declares its own bounds, which then override the general limit."""
    return all(any(hasattr(mark, bound) for mark in marks) for bound in ("ge", "le"))


def _text_fault(text: str, formula: Formula | None, stats: Names) -> str:
    if len(text) > MOST_TEXT:
        return f"The limit is {MOST_TEXT} characters."
    if re.search(r"[\x00-\x1f]", text):
        return "Keep it on one line, with no tabs."
    if formula is None or text in formula.words:
        return ""
    try:
        bounds_of(text, _names(formula.names, stats), formula.dice)
    except DiceError as error:
        return str(error)
    return ""


def _stat_bounds(rules: Ruleset) -> Names:
    """Each stat's range, so that a formula which uses one is checked against all of it."""
    stats = dict.fromkeys(rules.stats, _ANY_VALUE)
    for key in working_order(rules):
        stat, names = rules.stats[key], _names((SHEET, *STAT_NAMES, "hd"), stats)
        with suppress(DiceError):  # It is refused along with the other formulas.
            spans = [bounds_of(each, names, False) for each in (stat.formula, stat.monster) if each]
            ends = [end for span in spans for end in span]
            stats[key] = (min(ends, default=0), max(ends, default=0))
    return stats


def _names(given: tuple[str, ...], stats: Names) -> Names:
    # A built-in ruleset gives the sheet's names, since these rules' own formulas may not work.
    names = [each for name in given for each in (sample_values() if name == SHEET else [name])]
    bounds = {name: _NEVER_NEGATIVE.get(name, _ANY_VALUE) for name in names}
    return bounds | stats if SHEET in given else bounds


def _contradictions(rules: Ruleset) -> Iterator[Fault]:
    yield from _score_contradictions(rules)
    known = catalogue.all_settings()
    for at, key in enumerate(rules.settings):
        if key not in known:
            yield ("settings", at), f"There is no setting called {code(clip(key, 40))}. Remove it."
    if not rules.name.strip():
        yield ("name",), "Give the game a name."
    low, high = bounds_of(rules.check.dice, {}, with_dice=True)
    if low == high:
        yield ("check", "dice"), "A check needs dice, like `1d20` or `2d6`."
    for key in ("critical", "fumble"):
        if never := [str(each) for each in getattr(rules.check, key) if not low <= each <= high]:
            dice = f"{code(rules.check.dice)} gives {low} to {high}"
            yield (
                ("check", key),
                f"{dice}, never {listing(never[:5], 'or')}. Change it, or use `[]`.",
            )
    if not _can_succeed(rules, (low, high)):
        yield (
            ("check", "target"),
            f"No score could pass it with {code(rules.check.dice)} + {code(rules.check.bonus)}. "
            "Change it, `check.bonus` or `check.direction`.",
        )
    if both := set(rules.check.critical) & set(rules.check.fumble):
        yield ("check", "fumble"), f"{min(both)} can't be both a critical and a fumble."
    if rules.health.least_class_hp > rules.health.most_class_hp:
        yield ("health", "least_class_hp"), "It is more than `health.most_class_hp`."


def _can_succeed(rules: Ruleset, dice: Bounds) -> bool:
    """With the best or the worst score. It catches a slip such as d20 + score under the score."""
    check, scores = rules.check, rules.scores
    for score in (scores.lowest, scores.highest):
        bonus, target = _bonus_and_target(rules, score)
        if dice[1] + bonus >= target if check.direction == "over" else dice[0] + bonus <= target:
            return True
    return False


def _bonus_and_target(rules: Ruleset, score: int) -> tuple[int, int]:
    """A check's bonus and target, for one score."""
    names = {"score": (score, score)}
    names["modifier"] = bounds_of(rules.scores.modifier, names, with_dice=False)
    bonus, target = (
        bounds_of(each, names, False) for each in (rules.check.bonus, rules.check.target)
    )
    return bonus[0], target[0]


def _score_contradictions(rules: Ruleset) -> Iterator[Fault]:
    scores = rules.scores
    given = {"average": (scores.average,), "array": scores.array}
    if scores.roll:
        given["roll"] = bounds_of(scores.roll, {}, with_dice=True)
    for key, values in given.items():
        if past := [each for each in values if not scores.lowest <= each <= scores.highest]:
            bounds = f"`scores.lowest` to `scores.highest` ({scores.lowest} to {scores.highest})"
            why = " Here a sheet holds modifiers (`scores.kind`)." * (scores.kind == "modifiers")
            yield ("scores", key), f"It can give {past[0]}, which is outside {bounds}.{why}"
    if scores.roll and scores.array:
        yield ("scores", "roll"), 'Scores are rolled or placed. Set `roll = ""` or `array = []`.'
