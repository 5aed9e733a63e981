"""Game time: turns, watches and light."""

from pydantic import Field

from bot.rules.rulesets.section import RulesSection


class TimeRules(RulesSection):
    enabled: bool = Field(False, description="Whether the campaign keeps game time.")
    turn_minutes: int = Field(
        10, ge=1, le=240, description="A turn: a careful room, a search, or a fight."
    )
    lunch_minutes: int = Field(60, ge=0, le=720, description="Any rest that isn't overnight.")
    morning_hour: int = Field(
        6, ge=0, le=23, description="When a night's rest ends, and day 1 begins."
    )
    daylight_hours: int = Field(12, ge=0, le=24, description="From the morning, in the wilderness.")
    watch_hours: int = Field(6, ge=1, le=24, description="A watch, which crosses one hex.")
    watch_fatigue: int = Field(
        1, ge=0, le=10, description="The slots of fatigue that a watch on foot gives."
    )
    safe_watches: int = Field(
        2, ge=0, le=24, description="More watches than this between sleeps cost the night's rest."
    )
    torch_minutes: int = Field(60, ge=1, le=10_000, description="How long a torch burns.")
    lantern_minutes: int = Field(
        180, ge=1, le=10_000, description="How long a lantern burns on a flask of oil."
    )
