"""Reactions and morale."""

from typing import Literal, Self

from pydantic import Field, model_validator

from bot.rules.rulesets.section import PlainDice, RulesSection


class EncounterRules(RulesSection):
    reaction: Literal["check", "2d6"] = Field(
        "check", description="check: a CHA check. 2d6: the reaction table, plus CHA."
    )
    unfriendly_from: int = Field(
        3, ge=-99, le=99, description="The lowest 2d6 reaction at which they don't attack."
    )
    talks_from: int = Field(8, ge=-99, le=99, description="The lowest at which they will talk.")
    friendly_from: int = Field(
        12, ge=-99, le=99, description="The lowest at which they are friendly."
    )
    usual_number: PlainDice = Field(
        "1d6",
        max_length=40,
        description="How many are met, where neither the entry nor the stat block says.",
    )
    morale: bool = Field(False, description="Whether monsters and hirelings check morale.")
    usual_morale: int = Field(
        7, ge=2, le=12, description="The morale of a monster whose stat block gives none."
    )

    @model_validator(mode="after")
    def _reactions_rise(self) -> Self:
        if not self.unfriendly_from <= self.talks_from <= self.friendly_from:
            raise ValueError("unfriendly_from, talks_from and friendly_from must rise in turn")
        return self
