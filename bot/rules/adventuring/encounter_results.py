"""What an encounter's use cases hand to its views."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.adventuring.encounter import Encounter, Sighting
from bot.rules.adventuring.reaction import ReactionRolled
from bot.rules.checks.check_results import CheckResult
from bot.rules.tables.rolling import TableRolls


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


@dataclass(frozen=True, slots=True)
class TableResult:
    rolls: TableRolls
    sighting: Sighting
    ticket_id: int  # 0 where it names no monster
    by_gm: bool
