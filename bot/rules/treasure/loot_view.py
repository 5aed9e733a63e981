"""What the messages about loot and XP show."""

from dataclasses import dataclass

from bot.rules.adventuring.encounter import MonsterGroup
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets.sheet import Sheet
from bot.rules.tables.rolling import TableDraw
from bot.rules.treasure.loot import Loot


@dataclass(frozen=True, slots=True)
class LootView:
    pile: Loot
    rules: Ruleset
    takers: dict[int, str]  # their names, by id
    is_exploring: bool
    is_xp_due: bool


@dataclass(frozen=True, slots=True)
class EncounterLoot:
    """The treasure in the entry of an encounter that was fought."""

    groups: list[MonsterGroup]
    text: str
    ticket_id: int


@dataclass(frozen=True, slots=True)
class LootMenu:
    carried: EncounterLoot | None
    tables: dict[int, str]
    piles: list[Loot]
    rules: Ruleset


@dataclass(frozen=True, slots=True)
class RolledLoot:
    """A table's result that is not on the floor yet."""

    table: str
    drawn: TableDraw
    ticket_id: int
    problem: str  # why it can't be read as it stands


@dataclass(frozen=True, slots=True)
class XpAward:
    lines: list[str]
    sheets: list[Sheet]
