"""A vehicle as it is stored, and the stats of each size."""

from dataclasses import dataclass

from pydantic import Field, ValidationInfo, model_validator

from bot.rules.abilities import ABILITIES, Ability
from bot.rules.events import Event
from bot.rules.rulesets.catalogue import DEFAULT
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets.character import Character
from bot.rules.sheets.items import Item
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold
from bot.rules.things import Name, NameRef, Thing

MOST_HULL = 1000
DAMAGE_PER_HULL_POINT = 10
EMPTY = 0
FUEL_DICE = (EMPTY, 4, 6, 8, 10)


@dataclass(frozen=True, slots=True)
class VehicleSize:
    like: str
    seats: int
    slots: int
    top_fuel: int
    hull_dice: int  # of d4
    ac_bonus: int


SIZES = {
    1: VehicleSize("motorcycle", seats=2, slots=4, top_fuel=10, hull_dice=1, ac_bonus=4),
    2: VehicleSize("sedan", seats=4, slots=10, top_fuel=8, hull_dice=2, ac_bonus=3),
    3: VehicleSize("van", seats=8, slots=20, top_fuel=6, hull_dice=3, ac_bonus=2),
    4: VehicleSize("bus", seats=16, slots=30, top_fuel=4, hull_dice=4, ac_bonus=1),
}


class Vehicle(Thing):
    KIND = "vehicle"

    name: Name
    ruleset: str = DEFAULT
    revision: int = 0
    owner_id: int = 0
    size: int = Field(ge=1, le=len(SIZES))
    abilities: dict[Ability, int]  # STR, DEX and CON; all six where it thinks
    hull: int = Field(ge=0, le=MOST_HULL)
    max_hull: int = Field(ge=1, le=MOST_HULL)
    fuel: int  # the fuel die's size, or EMPTY
    miles_carried: int = 0  # since the last fuel roll
    miles_driven: int = 0
    axle_broken: bool = False
    ac: int | None = None  # where a GM has set one
    crew: list[int] = []
    cargo: list[Item] = []

    @model_validator(mode="after")
    def _repair_stored_fuel(self, info: ValidationInfo) -> "Vehicle":
        """Imports once let any number in. The database is read as JSON, and a file never is."""
        if info.mode == "json" and self.fuel not in self.fuel_dice:
            self.fuel = max((each for each in self.fuel_dice if each < self.fuel), default=EMPTY)
        return self

    @property
    def fuel_dice(self) -> list[int]:
        """Those that its tank can hold."""
        return [each for each in FUEL_DICE if each <= self.build.top_fuel]

    def names(self) -> list[NameRef]:
        return [NameRef(self.name, self.owner_id, self.id)]

    def owner(self) -> int:
        return self.owner_id

    @property
    def build(self) -> VehicleSize:
        return SIZES[self.size]

    @property
    def thinks(self) -> bool:
        return len(self.abilities) == len(ABILITIES)

    @property
    def slots_used(self) -> int:
        return sum(item.slots_filled for item in self.cargo)

    def faults(self) -> list[str]:
        """Whatever keeps it from moving."""
        found = {
            "wrecked": self.hull == 0,
            "broken axle": self.axle_broken,
            "out of fuel": self.fuel == EMPTY,
        }
        return [fault for fault, holds in found.items() if holds]


class HullHit(Event):
    TAG = "HullHit"

    who: str
    damage: int
    lost: int
    hull: int
    max_hull: int

    def line(self) -> str:
        state = f"{self.hull}/{self.max_hull} hull" + ("" if self.hull else ", **wrecked**")
        if self.damage < DAMAGE_PER_HULL_POINT:
            return f"{bold(self.who)} shrugs off **{self.damage}** damage: {state}"
        return f"{bold(self.who)} takes **{self.damage}** damage and loses {self.lost}: {state}"


class HullMended(Event):
    TAG = "HullMended"

    who: str
    gained: int
    hull: int
    max_hull: int

    def line(self) -> str:
        return f"{bold(self.who)} is mended by **{self.gained}**: {self.hull}/{self.max_hull} hull"


def hit(vehicle: Vehicle, damage: int) -> HullHit:
    damage = max(0, damage)
    lost = min(vehicle.hull, damage // DAMAGE_PER_HULL_POINT)
    vehicle.hull -= lost
    return HullHit(
        who=vehicle.name, damage=damage, lost=lost, hull=vehicle.hull, max_hull=vehicle.max_hull
    )


def mend(vehicle: Vehicle, amount: int) -> HullMended:
    gained = max(0, min(amount, vehicle.max_hull - vehicle.hull))
    vehicle.hull += gained
    return HullMended(who=vehicle.name, gained=gained, hull=vehicle.hull, max_hull=vehicle.max_hull)


def ac_of(vehicle: Vehicle, rules: Ruleset) -> int | None:
    if vehicle.ac is None and rules.armour.ac:
        return rules.armour.base + vehicle.build.ac_bonus
    return vehicle.ac


def as_sheet(vehicle: Vehicle, rules: Ruleset) -> Sheet:
    """A temporary sheet for the vehicle's own checks. It is never stored."""
    character = Character(
        name=vehicle.name,
        ruleset=vehicle.ruleset,
        revision=vehicle.revision,
        abilities=dict.fromkeys(ABILITIES, rules.scores.average) | vehicle.abilities,
        hp=vehicle.hull,
        max_hp=vehicle.max_hull,
    )
    return Sheet(character, rules)
