"""What an encounter's use cases hand to its views."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.adventuring.encounter import Encounter
from bot.rules.adventuring.reaction import ReactionRolled
from bot.rules.checks.check_results import CheckResult


@dataclass(frozen=True, slots=True)
class EncounterResult:
    encounter: Encounter
    is_exploring: bool
    table_name: str = ""
    bestiary: Sequence[str] = ()  # names to pick from, where no monster is known


@dataclass(frozen=True, slots=True)
class ReactionResult:
    rolled: ReactionRolled | CheckResult
    met: EncounterResult | None = None
