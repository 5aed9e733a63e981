"""View models for attack messages. None holds a monster's HP."""

import zlib
from dataclasses import dataclass, field

from bot.rules.attacks.attack_state import Attack
from bot.rules.attacks.weapon_selection import Weapon
from bot.rules.attacks.weapon_state import WeaponState
from bot.rules.checks.check_request import Edge
from bot.rules.events import Event


def weapon_key(name: str) -> int:
    """A hash of a weapon's name for a button's id, where the name might not fit."""
    return zlib.crc32(name.encode(errors="replace"))


@dataclass(frozen=True, slots=True)
class ReactionOffer:
    strike: int
    choice: str  # a `Reaction`, "again" for the attacker's reroll, or a situational effect's key
    who: str
    label: str = ""  # of a situational effect


@dataclass(frozen=True, slots=True)
class NotchOffer:
    character_id: int
    weapon: str
    number: int  # of notches so far


@dataclass(frozen=True, slots=True)
class AttackView:
    attack: Attack
    offers: list[ReactionOffer]
    awaited: list[int]  # users
    falls: list[Event]
    notch: NotchOffer | None
    holds_turn: bool = False  # the attacker's turn waits on one of its choices
    announced: list[Event] = field(default_factory=list)  # by a round that it led to


@dataclass(frozen=True, slots=True)
class AttackApprovalView:
    """An attack that is waiting for approval."""

    ticket_id: int
    who: str
    weapon: str
    whom: list[str]
    user_ids: list[int]


@dataclass(frozen=True, slots=True)
class WeaponKillsView:
    who: str
    weapon: str
    arms: WeaponState
    offer: NotchOffer | None
    news: str = ""


@dataclass(frozen=True, slots=True)
class AttackMenuEntry:
    id: int
    name: str
    state: str = ""


@dataclass(frozen=True, slots=True)
class AttackMenuView:
    ticket_id: int
    attacker: AttackMenuEntry
    weapons: list[Weapon]
    weapon: int
    edge: Edge | None
    attackers: list[AttackMenuEntry] = field(default_factory=list)
    targets: list[AttackMenuEntry] = field(default_factory=list)
    toggles: dict[str, bool] = field(default_factory=dict)  # whether each is on


@dataclass(frozen=True, slots=True)
class EndTurnOffer:
    """What a button needs to end the attacker's turn in a fight."""

    scene_id: int
    phase: int
    finished: int  # how many have had their turn this round
