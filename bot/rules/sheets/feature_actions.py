"""Add, use and remove a character's features."""

from dataclasses import dataclass

from bot.rules import dice, names
from bot.rules.chance import Rng
from bot.rules.effects import effect
from bot.rules.errors import Refusal, require_within
from bot.rules.sheets import conditions, counters, derived, uses
from bot.rules.sheets.character import MOST_FEATURES, Character
from bot.rules.sheets.counters import Counter
from bot.rules.sheets.features import FEATURE_LENGTH, Feature
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.sheet_input import unless_none
from bot.rules.text import bold, clean_name, code, fold, plural

MOST_ROLLED = 40  # uses at once, where each is a die


@dataclass(frozen=True, slots=True)
class FeatureEdit:
    """As typed. None leaves a part as it is, and "none" clears it."""

    text: str | None = None
    effect: str | None = None
    uses: str | None = None
    on_use: str | None = None


def usable(character: Character) -> list[Feature]:
    return [each for each in character.features if each.uses or each.on_use]


def find(character: Character, typed: str | int) -> Feature:
    """By name, or by the `key` that a control holds."""
    features = character.features
    if isinstance(typed, int):
        if found := next((each for each in features if each.key == typed), None):
            return found
        raise Refusal(f"{bold(character.name)} no longer has that feature. Open `/sheet` again.")
    hint = f"`/sheet` shows what {bold(character.name)} has, and `/feature add` adds one."
    name = names.find(typed, dict.fromkeys(each.name for each in features), str, "feature", hint)
    # Two classes may each give a feature of one name.
    return min((each for each in features if each.name == name), key=lambda f: _rank(character, f))


def _rank(character: Character, feature: Feature) -> int:
    counter = counters.counter_of(character, feature)
    return 2 if counter is None else int(not counter.left)


def add(sheet: Sheet, typed: str, edit: FeatureEdit) -> tuple[Feature, bool]:
    """Add a feature, or change the one of that name. Also says whether it is new."""
    character, name = sheet.character, clean_name(typed, "feature's name")
    held = next((each for each in character.features if fold(each.name) == fold(name)), None)
    if held and edit == FeatureEdit():
        raise Refusal(
            f"{bold(sheet.name)} already has {bold(held.name)}. To change it, give its new "
            "`text`, `effect`, `uses` or `on_use`."
        )
    feature = held or Feature(name=name)
    if edit.text is not None:
        require_within(FEATURE_LENGTH, len(edit.text), "characters in a feature")
        feature.text = unless_none(edit.text)
    if edit.effect is not None:
        feature.effect = effect.read(unless_none(edit.effect), sheet.effect_names())
    if edit.uses is not None:
        _set_uses(feature, counters.read_uses(unless_none(edit.uses)))
    if edit.on_use is not None:
        feature.on_use = uses.read_on_use(unless_none(edit.on_use), sheet.effect_names())
        if roll := uses.parse_on_use(feature.on_use).roll:
            for unknown in sorted(dice.parse(roll).names - sheet.values().keys()):
                raise Refusal(f"I don't know {code(unknown)} in that roll. Try `1d6+level`.")
    if not held:
        require_within(MOST_FEATURES, len(character.features) + 1, "features on a sheet")
        character.features.append(feature)
    derived.refresh(sheet)
    return feature, held is None


def _set_uses(feature: Feature, stored: str) -> None:
    """What has been spent stays spent, unless it was spent from another kind of counter."""
    kinds = {uses.parse(each).kind if each else "" for each in (feature.uses, stored)}
    feature.uses, feature.used = stored, feature.used if len(kinds) == 1 else 0


def remove(sheet: Sheet, feature: Feature) -> None:
    sheet.character.features = [each for each in sheet.character.features if each is not feature]
    derived.refresh(sheet)


def use(sheet: Sheet, feature: Feature, amount: int, rng: Rng) -> list[str]:
    """Spend uses and do what a use does, once. A negative amount gives uses back."""
    counter = counters.counter_of(sheet.character, feature)
    if not amount:
        raise Refusal("An `amount` of 0 does nothing. Give 1 or more, or -1 to take a use back.")
    if amount < 0:
        return [_give_back(sheet, feature, counter, -amount)]
    lines = [f"{bold(sheet.name)} uses {bold(feature.name)}"]
    if counter:
        lines[0] += _spend(sheet, counter, amount, rng)
    elif amount > 1:
        raise Refusal(f"{bold(feature.name)} has no uses to count. Leave `amount` out.")
    action = uses.parse_on_use(feature.on_use)
    if action.roll:
        rolled = dice.roll_one(action.roll, rng, sheet.values())
        label = f" {code(rolled.roll.label)}" if rolled.roll.label else ""
        lines.append(f"🎲 {dice.work(rolled, 20)} = **{rolled.total}**{label}")
    if action.effect:
        conditions.mark(sheet.character, feature.name, action.rounds, action.effect)
        lasting = f"for {plural(action.rounds, 'round')}" if action.rounds else "until cleared"
        lines.append(f"🏷️ {code(action.effect)} {lasting}")
        derived.refresh(sheet)
    return lines


def _give_back(sheet: Sheet, feature: Feature, counter: Counter | None, amount: int) -> str:
    if not counter or not feature.used:
        raise Refusal(f"{bold(feature.name)} has no spent uses to give back.")
    feature.used = max(0, min(feature.used, counter.most) - amount)
    return f"{bold(sheet.name)} regains {bold(feature.name)}: **{counter.state}**"


def _spend(sheet: Sheet, counter: Counter, amount: int, rng: Rng) -> str:
    """Returns the end of the line that says so."""
    feature, kind = counter.feature, counter.uses.kind
    if not counter.left or (kind != "usage die" and amount > counter.left):
        left = f"only {counter.state}" if counter.left else "nothing"
        refill = counters.REFILLED_BY.get(counter.uses.period)
        advice = f"{refill} refills it." if refill else "`/feature use amount:-1` gives one back."
        raise Refusal(f"{bold(sheet.name)} has {left} left of {bold(feature.name)}. {advice}")
    if kind == "count":
        feature.used += amount
        return f"{f' ×{amount}' if amount > 1 else ''}: **{counter.state}** left"
    require_within(MOST_ROLLED, amount, "dice rolled in one use")
    if kind == "pool":
        return _roll_pool(sheet, counter, amount, rng)
    return _roll_usage_die(counter, amount, rng)


def _roll_pool(sheet: Sheet, counter: Counter, amount: int, rng: Rng) -> str:
    magic = sheet.rules.magic
    faces, total = dice.kept_and_total(f"{amount}d{magic.die}", rng)
    spent = sum(face > magic.returns_on for face in faces)
    counter.feature.used += spent
    return (
        f": {amount}d{magic.die} ({', '.join(map(str, faces))})\n"
        f"Sum **{total}** · highest **{max(faces)}**\n"
        f"{amount - spent} returned, {spent} spent: **{counter.state}** left"
    )


def _roll_usage_die(counter: Counter, amount: int, rng: Rng) -> str:
    before, rolls = counter.left, list[str]()
    while counter.left and len(rolls) < amount:
        face = dice.roll_one(f"d{counter.sides}", rng).total
        rolls.append(f"d{counter.sides} ({face})")
        counter.feature.used += face <= uses.STEPS_DOWN_ON
    outcome = "stays a" if counter.left == before else "steps down to" if counter.left else "is"
    return f": {', '.join(rolls)}. It {outcome} **{counter.state}**."
