"""Reactions and morale."""

from typing import Literal

from pydantic import Field

from bot.rules.rulesets.section import RulesSection


class EncounterRules(RulesSection):
    reaction: Literal["check", "2d6"] = Field(
        "check", description="check: a CHA check. 2d6: the reaction table, plus CHA."
    )
    morale: bool = Field(False, description="Whether monsters and hirelings check morale.")
    usual_morale: int = Field(
        7, ge=2, le=12, description="The morale of a monster whose stat block gives none."
    )
