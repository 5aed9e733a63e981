"""A whole ruleset. Code reads its fields and never compares its name."""

from typing import Any

from pydantic import Field, model_validator

from bot.rules.rulesets.check_rules import CheckRules, RestRules
from bot.rules.rulesets.combat_rules import CombatRules
from bot.rules.rulesets.encounter_rules import EncounterRules
from bot.rules.rulesets.hireling_rules import HirelingRules
from bot.rules.rulesets.magic_rules import MagicRules
from bot.rules.rulesets.order_rules import OrderRules
from bot.rules.rulesets.procedure_rules import ProcedureRules
from bot.rules.rulesets.section import RulesSection
from bot.rules.rulesets.sheet_rules import (
    ArmourRules,
    CasterRules,
    ClassRules,
    CreationRules,
    GearRules,
    HealthRules,
    InventoryRules,
    LevelRules,
    ScoreRules,
    StatRules,
)
from bot.rules.rulesets.time_rules import TimeRules
from bot.rules.rulesets.treasure_rules import TreasureRules
from bot.rules.things import Name


class Ruleset(RulesSection):
    name: str = Field(min_length=1, max_length=60, description="The game's name.")
    summary: str = Field("", max_length=300, description="One line about it, for /help.")
    settings: tuple[str, ...] = Field((), description="What /campaign settings offers.")
    scores: ScoreRules
    stats: dict[Name, StatRules] = Field(
        {}, max_length=10, description="Numbers beside the six abilities, such as a Save."
    )
    health: HealthRules
    armour: ArmourRules = ArmourRules()
    inventory: InventoryRules = InventoryRules()
    creation: CreationRules = CreationRules()
    levels: LevelRules = LevelRules()
    check: CheckRules
    rests: dict[str, RestRules]
    procedures: ProcedureRules = ProcedureRules()
    time: TimeRules = TimeRules()
    encounters: EncounterRules = EncounterRules()
    treasure: TreasureRules = TreasureRules()
    hirelings: HirelingRules = HirelingRules()
    magic: MagicRules = MagicRules()
    combat: CombatRules = CombatRules()
    order: OrderRules = OrderRules()
    casters: dict[Name, CasterRules] = Field({}, description="How each kind of caster grows.")
    classes: dict[Name, ClassRules] = Field(
        {}, max_length=25, description="The classes. With none, a class is a free name."
    )
    gear: dict[Name, GearRules] = Field(
        {}, max_length=200, description="Armour, and items whose numbers differ in this game."
    )

    @model_validator(mode="before")
    @classmethod
    def _templates_suit_the_game(cls, tree: Any) -> Any:
        """Rules that don't say, as older ones never do, follow the game that they resemble."""
        creation = tree.get("creation", {}) if isinstance(tree, dict) else None
        if not isinstance(creation, dict) or "templates" in creation:
            return tree
        if tree.get("classes") or creation.get("skills") == "picks":
            return tree | {"creation": creation | {"templates": "own"}}
        if creation.get("bonuses"):
            return tree | {"creation": creation | {"templates": "first_two"}}
        return tree

    @model_validator(mode="after")
    def _classes_name_what_exists(self) -> "Ruleset":
        if self.creation.first_class not in ("", *self.classes):
            raise ValueError("has a creation.first_class that is not one of its classes")
        for name, each in self.classes.items():
            for caster in {each.caster, *each.subclasses.values()} - {"", *self.casters}:
                raise ValueError(f"has no casters.{caster}, which classes.{name} uses")
        return self
