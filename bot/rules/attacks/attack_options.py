"""The options of an attack or a defence, and its context in the fight."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.abilities import Ability
from bot.rules.campaigns.campaign import AreaTarget
from bot.rules.checks.check_request import Edge
from bot.rules.sheets.sheet import Sheet
from bot.rules.things import StoredModel
from bot.rules.vehicles.vehicle import Vehicle

MOST_ATTACKS = 6
MOST_STRIKES = 12
Distance = Literal["adjacent", "close", "long"]
DamageKind = Literal["magic", "lightning"]
Victim = Sheet | Vehicle


class AttackOptions(StoredModel):
    weapon: str = ""
    ability: Ability | None = None  # of whoever rolls
    edge: Edge | None = None
    modifier: int = 0
    dc: int | None = None
    difficulty: str | None = None
    distance: Distance | None = None
    attacks: int = 0  # 0 is one, and those that effects add
    paired: bool | None = None
    perfect: bool = False
    gambit: str = ""
    price: str = ""
    situation: str = ""
    allies: int | None = None
    hero: bool = False
    skill: str | None = None
    fits: bool = False
    kind: DamageKind | None = None
    large: bool | None = None
    armour: bool | None = None  # whether the victim's armour helps, where the GM has said

    def again(self) -> "AttackOptions":
        """The options for each roll after the first: one hero point buys one roll."""
        return self.model_copy(update={"hero": False})


@dataclass(frozen=True, slots=True)
class AttackContext:
    """The state of the fight that affects one blow."""

    area: AreaTarget | None = None
    round: int = 0
    allies: int = 0  # others in melee with the same victim
    surprised: bool = False  # whether the victim is surprised
    no_armour: str | None = None  # why armour is off, where that was fixed earlier


def id_of(victim: Victim | None) -> int:
    if victim is None:
        return 0
    return victim.character.id if isinstance(victim, Sheet) else victim.id


def as_character(victim: Victim | None) -> Sheet | None:
    return victim if isinstance(victim, Sheet) and not victim.character.monster else None


def as_monster(victim: Victim | None) -> Sheet | None:
    return victim if isinstance(victim, Sheet) and victim.character.monster else None
