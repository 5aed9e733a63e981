"""Experience for treasure."""

from pydantic import Field

from bot.rules.rulesets.section import RulesSection


class TreasureRules(RulesSection):
    xp: bool = Field(False, description="Whether characters earn XP.")
