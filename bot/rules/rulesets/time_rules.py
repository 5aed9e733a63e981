"""Game time: turns, watches and light."""

from pydantic import Field

from bot.rules.rulesets.section import RulesSection


class TimeRules(RulesSection):
    enabled: bool = Field(False, description="Whether the campaign keeps game time.")
    turn_minutes: int = Field(
        10, ge=1, le=240, description="A turn: a careful room, a search, or a fight."
    )
