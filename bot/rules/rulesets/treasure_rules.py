"""Experience for treasure."""

from pydantic import Field

from bot.rules.rulesets.section import RulesSection


class TreasureRules(RulesSection):
    xp: bool = Field(False, description="Whether characters earn XP.")
    xp_a_coin: int = Field(
        1, ge=0, le=1000, description="The XP for each largest coin's worth that is brought home."
    )
