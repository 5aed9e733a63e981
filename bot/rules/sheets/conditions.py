"""Marking and ending conditions. A spell or a mishap that lasts a time is one too."""

from collections.abc import Sequence

from bot.rules import names
from bot.rules.adventuring.durations import Clock, Duration, format_until
from bot.rules.adventuring.game_time import format_duration, format_time
from bot.rules.errors import Refusal, require_within
from bot.rules.events import Event, TextEvent
from bot.rules.magic import dice_pool
from bot.rules.sheets.character import (
    MOST_CONDITIONS,
    MOST_FROM_CASTS,
    Character,
    Condition,
    ConditionSource,
)
from bot.rules.text import NAME_LENGTH, bold, clean_name, clip, code, fold, listing, plural, safe

COMMON_CONDITIONS = (
    "prone", "grappled", "surprised", "blinded", "charmed", "deafened", "frightened", "hidden",
    "invisible", "on fire", "paralysed", "poisoned", "restrained", "stunned", "unconscious",
)  # fmt: skip
ALL_CONDITIONS = "all"
_MOST_OF_BOTH = MOST_CONDITIONS + MOST_FROM_CASTS


def format_condition(condition: Condition) -> str:
    end, left = condition.ends_at, condition.minutes_left
    if end is None:
        lasting = plural(condition.rounds, "round") if condition.rounds else ""
    elif left is None:
        lasting = f"until {format_time(end)}"
    else:
        lasting = f"{format_duration(left)} left, {format_until(end, end - left)}"
    return safe(condition.name) + (f" ({lasting})" if lasting else "")


def mark(
    character: Character,
    typed: str,
    rounds: int | None,
    effect: str | None = None,
    minutes: int = 0,
    clock: Clock | None = None,
) -> str:
    """Marking one again sets how long it lasts, and keeps its effect unless one is given."""
    marked = Condition(name=clean_name(typed, "condition"), rounds=rounds)
    namesakes = [each for each in character.conditions if fold(each.name) == fold(marked.name)]
    earlier = namesakes[0] if namesakes else None
    others = [each for each in character.conditions if each not in namesakes or each.source]
    if earlier:
        marked.effect, marked.source, marked.cast = earlier.effect, earlier.source, earlier.cast
        others = [each for each in others if each is not earlier]
    by_hand = sum(not each.source for each in (*others, marked))
    require_within(MOST_CONDITIONS, by_hand, "conditions on a character")
    require_within(_MOST_OF_BOTH, len(others) + 1, "conditions and spells on a character")
    marked.effect = marked.effect if effect is None else effect
    character.conditions = [*others, marked]
    lasting = f" for {plural(rounds, 'round')}" if rounds else ""
    if minutes and clock:
        marked.ends_at, marked.minutes_left = clock.now + minutes, minutes
        lasting = f" {clock.describe(Duration(minutes=minutes))}"
    does = f": {code(marked.effect)}" if marked.effect else "."
    return f"{bold(character.name)} is {bold(marked.name)}{lasting}{does}"


def has_room_for(character: Character, duration: Duration) -> bool:
    """Whether one more spell or mishap can be timed."""
    held = character.conditions
    has_room = sum(bool(each.source) for each in held) < MOST_FROM_CASTS
    return has_room and len(held) < _MOST_OF_BOTH and duration.is_within_limits


def mark_from_cast(
    character: Character, name: str, source: ConditionSource, duration: Duration, clock: Clock
) -> str:
    """Time something that the latest cast began, and say how long it lasts."""
    marked = Condition(name=clip(name, NAME_LENGTH), source=source, cast=character.spellbook.casts)
    if duration.rounds:
        marked.rounds = duration.rounds
    else:
        marked.ends_at, marked.minutes_left = clock.now + duration.minutes, duration.minutes
    character.conditions.append(marked)
    return clock.describe(duration)


def wear_off(character: Character, ending: Sequence[Condition]) -> list[str]:
    """End these, with a line for each."""
    who = bold(character.name)
    return [f"{who}: {safe(each.name)} wears off.{_remove(character, each)}" for each in ending]


def pass_round(character: Character) -> list[Event]:
    """Take a round off each condition that is counted in rounds."""
    counted = [each for each in character.conditions if each.rounds is not None]
    for condition in counted:
        condition.rounds = max(0, (condition.rounds or 0) - 1)
    lines = wear_off(character, [each for each in counted if not each.rounds])
    return [TextEvent(text=line) for line in lines]


def end_timed(character: Character) -> list[str]:
    """End those that last some rounds, now that rounds are no longer counted."""
    return wear_off(character, [each for each in character.conditions if each.rounds is not None])


def clear(character: Character, typed: str) -> str:
    held = character.conditions
    if not held:
        raise Refusal(f"{bold(character.name)} has no conditions to clear.")
    hint = f"{bold(character.name)} has: {', '.join(map(format_condition, held))}."
    gone = list(held)
    if fold(typed) != ALL_CONDITIONS:
        # Of several casts of one spell, the oldest.
        each_name = [each for each in held if each is next(o for o in held if o.name == each.name)]
        gone = [names.find(typed, each_name, names.by_name, "condition", hint)]
    lines = wear_off(character, [each for each in gone if each.source])
    if by_hand := [each for each in gone if not each.source]:
        character.conditions = [each for each in character.conditions if each not in by_hand]
        cleared = listing((bold(each.name) for each in by_hand), "or")
        lines.insert(0, f"{bold(character.name)} is no longer {cleared}.")
    return "\n".join(lines)


def _remove(character: Character, condition: Condition) -> str:
    """Take it off the sheet, and say what that does to the magic dice, if anything."""
    character.conditions = [each for each in character.conditions if each is not condition]
    return dice_pool.release(character, condition)
