"""A hireling's sheet and wage."""

from pydantic import Field

from bot.rules.rulesets.section import RulesSection
from bot.rules.things import Name

MOST_SLOTS = 100


class HirelingRules(RulesSection):
    sheets: bool = Field(False, description="Whether hirelings have sheets and wages.")
    hp: int = Field(5, ge=1, le=1000, description="A new hireling's HP.")
    slots: int = Field(3, ge=0, le=MOST_SLOTS, description="A new hireling's slots.")
    morale: int = Field(7, ge=2, le=12, description="A new hireling's morale.")
    wage: int = Field(1, ge=0, le=1000, description="The usual wage a day, in the largest coin.")
    patience_days: int = Field(
        3, ge=0, le=1000, description="Owed more days' wages than this, they check morale or quit."
    )
    pack_animals: tuple[Name, ...] = Field(
        ("mule", "donkey", "pony", "horse", "camel", "ox", "pack animal"),
        max_length=50,
        description="The jobs that make a hireling a pack animal, which takes no wage.",
    )
    pack_slots: int = Field(12, ge=0, le=MOST_SLOTS, description="A pack animal's slots.")
