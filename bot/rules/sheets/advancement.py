"""Max HP and magic dice, and how they follow a change of ability, class or level."""

import contextlib
from collections.abc import Iterator

from bot.rules import dice
from bot.rules import patterns as re
from bot.rules.abilities import ABILITIES, Ability
from bot.rules.chance import Rng
from bot.rules.dice.roller import evaluate, parse_single
from bot.rules.errors import Refusal
from bot.rules.sheets import coins as money
from bot.rules.sheets import derived, inventory
from bot.rules.sheets.character import MOST_HP, MOST_LEVEL, MOST_MAGIC_DICE, Character
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, plural, safe

_FIRST_DICE = re.compile(r"(?<![a-z_.])[0-9]*d[0-9]+", re.IGNORECASE)


class _ReplayRng(Rng):
    """Gives the faces that were rolled before, so that changing a choice is not a reroll."""

    def __init__(self, faces: list[int], source: Rng) -> None:
        self._faces, self._fresh, self._given = faces, source, 0

    def dice(self, count: int, sides: int) -> list[int]:
        start, self._given = self._given, self._given + count
        if (missing := self._given - len(self._faces)) > 0:
            self._faces += self._fresh.dice(missing, sides)
        return [min(face, sides) for face in self._faces[start : self._given]]


def roll_max_hp(sheet: Sheet, rng: Rng) -> dice.Rolled:
    """By the ruleset's formula. While the character is being set up, its dice are remembered."""
    health, values, setup = sheet.rules.health, sheet.values(), sheet.character.setup
    formula = health.max_hp
    if health.reroll_below and (below := dice.formula(health.reroll_below, values)) > 1:
        formula = _FIRST_DICE.sub(rf"\g<0>ro<{below}", formula, count=1)
    return dice.roll_one(formula, _ReplayRng(setup.hp_faces, rng) if setup else rng, values)


def clamp_max_hp(total: int) -> int:
    return max(1, min(MOST_HP, total))


def class_pool(sheet: Sheet) -> int:
    """The magic dice that its class gives at its level."""
    rules, classes = sheet.rules, sheet.character.classes
    if classes and rules.magic.enabled:
        given = sum(grant.magic_dice for taken in classes for grant in taken.grants)
        by_level = given and rules.creation.templates == "first_two" and rules.levels.magic_dice
        return _clamp_pool(sheet.evaluate_formula(by_level) if by_level else given)
    caster = sheet.caster if sheet.rules.magic.enabled else None
    return _clamp_pool(sheet.evaluate_formula(caster.magic_dice)) if caster else 0


def resize_pool(character: Character, size: int) -> None:
    """New dice are ready to use, and spent ones stay spent."""
    size = _clamp_pool(size)
    ready = character.magic_dice + size - character.max_magic_dice
    character.magic_dice, character.max_magic_dice = max(0, ready), size


@contextlib.contextmanager
def adjusting_derived_stats(sheet: Sheet, rng: Rng) -> Iterator[None]:
    """Shift max HP, the pool and starting coins by what their formulas change in the block.

    They are shifted, not recomputed, so that values that were typed or awarded are kept.
    """
    character = sheet.character
    if character.monster:  # its numbers come from its stat line
        yield
        return
    hp, pool, coins = _formula_hp(sheet, rng), class_pool(sheet), _formula_coins(sheet)
    yield
    inventory.shift_max_hp(character, _formula_hp(sheet, rng) - hp)
    resize_pool(character, character.max_magic_dice + class_pool(sheet) - pool)
    coin = money.starting_coin(sheet.rules)
    held = money.purse_of(character).get(coin, 0)
    money.gain(character, {coin: max(-held, _formula_coins(sheet) - coins)})


def level_up(sheet: Sheet, to: int | None, rng: Rng) -> list[str]:
    """Raise the level, and return what was gained as Markdown lines."""
    character, highest = sheet.character, sheet.rules.levels.highest
    if character.level >= highest:
        raise Refusal(f"{bold(sheet.name)} is at the top level of these rules, {highest}.")
    to = character.level + 1 if to is None else to
    if not character.level < to <= highest:
        raise Refusal(
            f"{bold(sheet.name)} can go up to a level from {character.level + 1} to {highest}. "
            "To go down, use `/character edit level:`."
        )
    character.setup = None
    before = sheet.snapshot()
    while character.level < to:
        _gain_level(sheet, rng)
    derived.refresh(sheet)
    return describe_gains(before, sheet)


def improve(sheet: Sheet, ability: Ability, rng: Rng) -> str:
    """Place one ability improvement, and say what it did."""
    character = sheet.character
    if not character.improvements:
        raise Refusal(f"{bold(sheet.name)} has no ability improvement to place.")
    if ability not in improvable(sheet):
        raise Refusal(f"{ability.upper()} is as high as it goes. Improve another ability.")
    was, test = sheet.written_score(ability), ""
    character.improvements -= 1
    if sheet.rules.levels.test_improvement:
        rolled = sum(rng.dice(3, 6))
        if rolled <= sheet.score(ability):
            return f"{ability.upper()}: stays at {was} (3d6 rolled {rolled})"
        test = f" (3d6 rolled {rolled})"
    with adjusting_derived_stats(sheet, rng):
        character.abilities[ability] += 1
    return f"{ability.upper()}: {was} → **{sheet.written_score(ability)}**{test}"


def improvable(sheet: Sheet) -> list[Ability]:
    return [key for key in ABILITIES if sheet.score(key) < sheet.rules.scores.highest]


def _gain_level(sheet: Sheet, rng: Rng) -> None:
    character, rules = sheet.character, sheet.rules
    with adjusting_derived_stats(sheet, rng):
        character.level += 1
    if rules.health.per_level:
        gained = dice.roll_one(rules.health.per_level, rng, sheet.values()).total
        inventory.shift_max_hp(character, max(0, gained))
    pool = character.max_magic_dice - character.effect_dice
    by_templates = character.classes and (
        rules.creation.templates == "levelled" or class_pool(sheet)
    )
    if pool > 0 and rules.levels.magic_dice and not (sheet.caster or by_templates):
        last, now, top = (
            dice.formula(rules.levels.magic_dice, sheet.values() | {"level": level})
            for level in (character.level - 1, character.level, rules.levels.highest)
        )
        resize_pool(character, character.effect_dice + max(pool, min(top, pool + now - last)))
    of_class = known.improvements if (known := sheet.class_rules) else ()
    if rules.levels.test_improvement or character.level in (*rules.levels.improvements, *of_class):
        character.improvements = min(MOST_LEVEL, character.improvements + 1)


def describe_gains(before: Sheet, after: Sheet) -> list[str]:
    old, new = before.character, after.character
    figures = {
        "Max HP": (old.max_hp, new.max_hp),
        "Slots": (before.slots, after.slots),
        "Magic dice": (old.max_magic_dice, new.max_magic_dice),
        "Spells known": (before.spells_known or 0, after.spells_known or 0),
        "Proficiency die": (before.proficiency_die, after.proficiency_die),
    }
    for key, stat in after.rules.stats.items():
        figures[safe(stat.name)] = before.score(key), after.score(key)
    changed = ((what, str(was), str(now)) for what, (was, now) in figures.items() if was != now)
    lines = [f"{what}: {safe(was)} → **{safe(now)}**" for what, was, now in changed]
    if after.has_expertise and not before.has_expertise:
        lines.append("**Expertise**: the proficiency die is rolled twice")
    if earned := new.improvements - old.improvements:
        tested = ", if 3d6 rolls over the score" if after.rules.levels.test_improvement else ""
        lines.append(f"**{plural(earned, 'ability improvement')}** of +1{tested}")
    return lines


def _formula_hp(sheet: Sheet, rng: Rng) -> int:
    setup = sheet.character.setup
    if setup and setup.hp_faces:
        return clamp_max_hp(roll_max_hp(sheet, rng).total)
    # HP dice are never rerolled: using the same faces before and after cancels them out.
    formula = sheet.rules.health.max_hp
    pools = [pool.count * pool.sides // 2 for pool in parse_single(formula).pools]
    return clamp_max_hp(evaluate(parse_single(formula).node, pools, sheet.values(), formula))


def _formula_coins(sheet: Sheet) -> int:
    formula = sheet.rules.creation.coins
    if not (formula and sheet.character.setup) or parse_single(formula).pools:
        return 0
    return sheet.evaluate_formula(formula)


def _clamp_pool(size: int) -> int:
    return max(0, min(MOST_MAGIC_DICE, size))
