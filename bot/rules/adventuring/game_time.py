"""Game time: a campaign's count of minutes since the midnight that began its first day."""

from pydantic import Field

from bot.rules import slots
from bot.rules.text import plural
from bot.rules.things import Thing

HOUR = 60
DAY = 24 * HOUR
START = 6 * HOUR
LAST_DAY = 1_000_000
LAST_MINUTE = LAST_DAY * DAY - 1


class GameTime(Thing):
    KIND = "game_time"

    minutes: int = Field(START, ge=0, le=LAST_MINUTE)

    def slot(self) -> str:
        return slots.GAME_TIME

    def title(self) -> str:
        return "the game time"


def day_of(minutes: int) -> int:
    return minutes // DAY + 1


def format_clock(minutes: int) -> str:
    """Such as `14:30`."""
    return f"{minutes % DAY // HOUR:02d}:{minutes % HOUR:02d}"


def format_time(minutes: int) -> str:
    """Such as `Day 2, 14:30`."""
    return f"Day {day_of(minutes)}, {format_clock(minutes)}"


def format_duration(minutes: int) -> str:
    """Such as `1 h 20 min`, or `2 days 3 h`."""
    days, hours, rest = minutes // DAY, minutes % DAY // HOUR, minutes % HOUR
    parts = ((days, plural(days, "day")), (hours, f"{hours} h"), (rest, f"{rest} min"))
    return " ".join(text for amount, text in parts if amount) or "0 min"
