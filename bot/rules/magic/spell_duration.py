"""How long a cast lasts, read from its spell once the dice are filled in."""

from bot.rules import patterns as re
from bot.rules.adventuring import durations
from bot.rules.adventuring.durations import Clock, Duration

# `7 hours >6 permanent`, or `2 days, or, if 9 > 12, permanent`.
_PERMANENT_ABOVE = re.compile(
    r"(?P<length>(?P<count>[0-9]{1,9}) [a-z]+)[ ,;(]+(?:or,? )?(?:if (?P<amount>[0-9]{1,9}) ?)?"
    r"> ?(?P<most>[0-9]{1,9}),? permanent",
    re.IGNORECASE,
)
_OR_CONCENTRATION = re.compile(r"(?P<length>[^/]+?) ?(?:/|\bor\b) ?concentration", re.IGNORECASE)


def read(stated: str, text: str, sustained: bool, clock: Clock) -> Duration | None:
    """From the spell's stated duration or, where it has none, its text. None where in doubt."""
    stated = " ".join(stated.split())
    if not stated:
        return durations.find(text, clock)
    if found := _PERMANENT_ABOVE.match(stated):
        is_permanent = int(found["amount"] or found["count"]) > int(found["most"])
        return None if is_permanent else durations.read(found["length"], clock.rules)
    if found := _OR_CONCENTRATION.match(stated):
        return None if sustained else durations.read(found["length"], clock.rules)
    return durations.read(stated, clock.rules)
