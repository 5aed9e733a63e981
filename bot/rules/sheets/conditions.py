"""Marking and clearing conditions. A fight counts their rounds down."""

from bot.rules import names
from bot.rules.errors import Refusal, require_within
from bot.rules.sheets.character import MOST_CONDITIONS, Character, Condition
from bot.rules.text import bold, clean_name, code, fold, listing, plural, safe

COMMON_CONDITIONS = (
    "prone", "grappled", "surprised", "blinded", "charmed", "deafened", "frightened", "hidden",
    "invisible", "on fire", "paralysed", "poisoned", "restrained", "stunned", "unconscious",
)  # fmt: skip
ALL_CONDITIONS = "all"


def format_condition(condition: Condition) -> str:
    lasting = f" ({plural(condition.rounds, 'round')})" if condition.rounds else ""
    return safe(condition.name) + lasting


def mark(character: Character, typed: str, rounds: int | None, effect: str | None = None) -> str:
    """Marking one again sets how long it lasts, and keeps its effect unless one is given."""
    marked = Condition(name=clean_name(typed, "condition"), rounds=rounds)
    others = [each for each in character.conditions if fold(each.name) != fold(marked.name)]
    require_within(MOST_CONDITIONS, len(others) + 1, "conditions on a character")
    kept = (each.effect for each in character.conditions if each not in others)
    marked.effect = next(kept, "") if effect is None else effect
    character.conditions = [*others, marked]
    lasting = f" for {plural(rounds, 'round')}" if rounds else ""
    does = f": {code(marked.effect)}" if marked.effect else "."
    return f"{bold(character.name)} is {bold(marked.name)}{lasting}{does}"


def end_timed(character: Character) -> list[str]:
    """End those that last some rounds, now that rounds are no longer counted."""
    ending = [each for each in character.conditions if each.rounds is not None]
    character.conditions = [each for each in character.conditions if each.rounds is None]
    return [f"{bold(character.name)}: {safe(each.name)} wears off." for each in ending]


def clear(character: Character, typed: str) -> str:
    held = character.conditions
    if not held:
        raise Refusal(f"{bold(character.name)} has no conditions to clear.")
    hint = f"{bold(character.name)} has: {', '.join(map(format_condition, held))}."
    gone = held
    if fold(typed) != ALL_CONDITIONS:
        gone = [names.find(typed, held, names.by_name, "condition", hint)]
    character.conditions = [each for each in held if each not in gone]
    cleared = listing((bold(each.name) for each in gone), "or")
    return f"{bold(character.name)} is no longer {cleared}."
