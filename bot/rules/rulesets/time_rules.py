"""Game time: turns, watches and light."""

from pydantic import Field

from bot.rules.rulesets.section import RulesSection


class TimeRules(RulesSection):
    enabled: bool = Field(False, description="Whether the campaign keeps game time.")
