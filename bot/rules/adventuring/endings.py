"""What on one sheet ends in game time: its timed conditions, and injuries that heal."""

from bot.rules.adventuring.durations import Clock
from bot.rules.adventuring.game_time import DAY
from bot.rules.damage.body import Injury
from bot.rules.sheets.character import Character
from bot.rules.text import bold, safe


def has_any(character: Character) -> bool:
    return any(each.ends_at is not None for each in character.conditions) or any(
        each.days for each in character.body.injuries
    )


def set_time_left(character: Character, clock: Clock) -> None:
    """Work out each `minutes_left`. With game time off, sleeps count an injury's days again."""
    for condition in character.conditions:
        if condition.ends_at is not None:
            condition.minutes_left = _left(condition.ends_at, clock)
    for injury in character.body.injuries:
        if injury.days:
            end = _heals_at(injury, clock)
            injury.minutes_left = _left(end, clock)
            if injury.ends_at is not None and not clock.rules.enabled:
                days = -((clock.now - end) // DAY)
                injury.days, injury.ends_at = max(1, min(injury.days, days)), None


def heal_injuries(character: Character, before: Clock, now: int) -> list[str]:
    """Heal those that are due, and fix the ends of those that are new since `before`."""
    body, kept, lines = character.body, [], []
    for injury in body.injuries:
        if injury.days:
            injury.ends_at = _heals_at(injury, before)
            if injury.ends_at <= now:
                lines.append(injury.recovery_line(character.name))
                continue
        kept.append(injury)
    body.injuries = kept
    return lines


def upcoming(character: Character, clock: Clock) -> list[tuple[int, str]]:
    """When each thing ends, with Markdown that names it."""
    who = bold(character.name)
    return [
        (each.ends_at, f"{who}: {safe(each.name)} wears off")
        for each in character.conditions
        if each.ends_at is not None
    ] + [
        (_heals_at(each, clock), f"{who}: {safe(each.name)} heals")
        for each in character.body.injuries
        if each.days
    ]


def _heals_at(injury: Injury, clock: Clock) -> int:
    return clock.morning(injury.days or 0) if injury.ends_at is None else injury.ends_at


def _left(end: int, clock: Clock) -> int | None:
    return max(0, end - clock.now) if clock.rules.enabled else None
