"""How long something lasts: reading it from text, and placing its end in game time."""

from dataclasses import dataclass

from bot.rules import patterns as re
from bot.rules.adventuring.game_time import (
    DAY,
    HOUR,
    LAST_MINUTE,
    day_of,
    format_clock,
    format_duration,
    format_time,
)
from bot.rules.errors import Refusal
from bot.rules.rulesets.time_rules import TimeRules
from bot.rules.text import bold, clip, plural

MOST_ROUNDS = 1000
MOST_DAYS = 10_000
LATEST_END = 2 * LAST_MINUTE + DAY
_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER_WORDS = {"a": 1, "an": 1} | {word: at for at, word in enumerate(_WORDS, 1)}
_UNIT = (
    r"(?:rounds?|rnds?|minutes?|mins?|turns?|hours?|hrs?|watch(?:es)?|days?|weeks?|months?|years?)"
)
_COUNT = rf"(?:[0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]{{1,9}}|{'|'.join(NUMBER_WORDS)})"
_PART = rf"(?:{_COUNT}[ -]?{_UNIT}\b|[0-9]{{1,9}} ?[hm]\b)"
_LENGTH = rf"{_PART}(?:(?:,? and|,)? {_PART}){{0,3}}"
_PARTS = re.compile(rf"\b(?P<count>{_COUNT})[ -]?(?P<unit>{_UNIT}|[hm])\b", re.IGNORECASE)
_WHOLE = re.compile(rf"(?:for |up to )?(?P<length>{_LENGTH})\.?", re.IGNORECASE)
_IN_TEXT = re.compile(
    rf"\b(?:for|lasts?) (?:up to |the next )?(?P<length>(?={_COUNT}[ -]?{_UNIT}\b){_LENGTH})"
    r"(?! (?:per|each|a|for each|and a half)\b|/|['’])",
    re.IGNORECASE,
)
_THE_NEXT = re.compile(rf"\bfor the next (?={_UNIT}\b)", re.IGNORECASE)
_UNTIL_MORNING = re.compile(
    r"\buntil (?:the next |the )?(?:dawn|sunrise|morning|tomorrow)\b"
    r"|\bfor the (?:rest of the )?day\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Duration:
    """In rounds or in minutes, never both."""

    rounds: int = 0
    minutes: int = 0

    @property
    def is_within_limits(self) -> bool:
        return self.rounds <= MOST_ROUNDS and self.minutes <= MOST_DAYS * DAY


@dataclass(frozen=True, slots=True)
class Clock:
    """The present game time, with the rules that count it."""

    now: int
    rules: TimeRules

    def morning(self, count: int = 1) -> int:
        """The time of the next morning, or of a later one."""
        return self.now - (self.now - self.rules.morning_hour * HOUR) % DAY + count * DAY

    def describe(self, duration: Duration) -> str:
        """Such as `for 3 rounds`, or `for 2 h, until 14:30`."""
        if duration.rounds:
            return f"for {plural(duration.rounds, 'round')}"
        until = format_until(self.now + duration.minutes, self.now)
        return f"for {format_duration(duration.minutes)}, {until}"


def format_until(end: int, now: int) -> str:
    return f"until {format_clock(end) if day_of(end) == day_of(now) else format_time(end)}"


def read(text: str, rules: TimeRules) -> Duration | None:
    """A text that is a duration and nothing more, such as `10 min` or `1 hour 30 minutes`."""
    found = _WHOLE.fullmatch(" ".join(text.split()))
    return _add_up(found["length"], rules) if found else None


def read_typed(typed: str, rules: TimeRules) -> Duration:
    if not (duration := read(typed, rules)):
        raise Refusal(
            f"{bold(clip(typed, 40))} is not a duration. "
            "Write one like `30 minutes`, `2 turns`, `1d6 hours` or `3 days`."
        )
    if not duration.is_within_limits:
        raise Refusal(
            f"The limit is {MOST_ROUNDS:,} rounds or {MOST_DAYS:,} days. "
            "Leave `duration` out, and it lasts until it is cleared."
        )
    return duration


def find(text: str, clock: Clock) -> Duration | None:
    """The duration that prose states, such as `for 3 hours`. None if it states several."""
    text = _THE_NEXT.sub("for 1 ", text)
    stated = {_add_up(each["length"], clock.rules) for each in _IN_TEXT.finditer(text)}
    if _UNTIL_MORNING.search(text):
        stated.add(Duration(minutes=clock.morning() - clock.now))
    return stated.pop() if len(stated) == 1 else None


def without_duration(sentence: str) -> str:
    """`You glow` from `You glow for 3 hours.`, on one line."""
    rest = _UNTIL_MORNING.sub("", _IN_TEXT.sub("", _THE_NEXT.sub("for 1 ", sentence)))
    return " ".join(rest.split()).replace(" ,", ",").strip(".,!?; ")


def _add_up(length: str, rules: TimeRules) -> Duration | None:
    minutes_in = {
        "m": 1, "t": rules.turn_minutes, "h": HOUR, "wa": rules.watch_hours * HOUR,
        "d": DAY, "we": 7 * DAY, "mo": 30 * DAY, "y": 365 * DAY,
    }  # fmt: skip
    rounds = minutes = 0
    for part in _PARTS.finditer(length):
        written, unit = part["count"].casefold().replace(",", ""), part["unit"].casefold()
        count = int(written) if written.isdecimal() else NUMBER_WORDS.get(written, 0)
        if unit.startswith("r"):
            rounds += count
        else:
            minutes += count * minutes_in.get(unit[:2], minutes_in.get(unit[0], 0))
    return Duration(rounds, minutes) if bool(rounds) != bool(minutes) else None
