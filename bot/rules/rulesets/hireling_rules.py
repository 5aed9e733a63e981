"""A hireling's sheet and wage."""

from pydantic import Field

from bot.rules.rulesets.section import RulesSection


class HirelingRules(RulesSection):
    sheets: bool = Field(False, description="Whether hirelings have sheets and wages.")
