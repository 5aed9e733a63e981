"""Game time: a campaign's count of minutes since the midnight that began its first day."""

from pydantic import Field

from bot.rules import slots
from bot.rules.rulesets.time_rules import TimeRules
from bot.rules.text import plural
from bot.rules.things import StoredModel, Thing

HOUR = 60
DAY = 24 * HOUR
START = 6 * HOUR
LAST_DAY = 1_000_000
LAST_MINUTE = LAST_DAY * DAY - 1
MOST_RESTERS = 200


class RestCount(StoredModel):
    """The rests that a character has taken alone since anything else moved the clock."""

    character_id: int = Field(ge=0, lt=1 << 63)
    lunches: int = Field(0, ge=0, le=LAST_MINUTE)
    nights: int = Field(0, ge=0, le=LAST_DAY)

    def of(self, overnight: bool) -> int:
        return self.nights if overnight else self.lunches


class GameTime(Thing):
    KIND = "game_time"

    minutes: int = Field(START, ge=0, le=LAST_MINUTE)
    watches: int = Field(0, ge=0, le=LAST_MINUTE)  # travelled since the last sleep
    rests: list[RestCount] = Field([], max_length=MOST_RESTERS)
    rested_overnight: bool = False  # whether the latest rest to move the clock was a night's
    sleepless: bool = False  # whether travel cost the latest night its rest

    def slot(self) -> str:
        return slots.GAME_TIME

    def title(self) -> str:
        return "the game time"

    def next_morning(self, rules: TimeRules) -> int:
        return self.minutes + DAY - (self.minutes - rules.morning_hour * HOUR) % DAY

    def already_rested(self, overnight: bool) -> set[int]:
        """Those who have had the latest rest of this sort. Anybody else may still join it."""
        most = self._most_rests(overnight)
        return {each.character_id for each in self.rests if most and each.of(overnight) == most}

    def count_rest(self, character_id: int, overnight: bool) -> None:
        own = next((each for each in self.rests if each.character_id == character_id), None)
        if own is None:
            own = RestCount(character_id=character_id)
            self.rests = [*self.rests[1 - MOST_RESTERS :], own]
        if overnight:  # A lunch that they missed is gone with the day.
            own.nights, own.lunches = own.nights + 1, self._most_rests(overnight=False)
        else:
            own.lunches += 1

    def _most_rests(self, overnight: bool) -> int:
        return max((each.of(overnight) for each in self.rests), default=0)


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
