"""Create, edit, delete, drive, refuel and repair vehicles."""

from dataclasses import dataclass

from bot.play import access
from bot.play.checks import checks
from bot.play.rulesets import rules_for, rules_here
from bot.play.sheets.characters import require_free_name
from bot.play.vehicles import cargo, vehicles
from bot.play.vehicles.vehicles import VehicleRef
from bot.rules import patterns as re
from bot.rules.abilities import ABILITIES, Ability
from bot.rules.checks.check import CheckRolled
from bot.rules.checks.check_request import Ask
from bot.rules.errors import Refusal, require_within
from bot.rules.events import Event
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, clean_name, fold, listing, plural
from bot.rules.vehicles import driving
from bot.rules.vehicles.vehicle import Vehicle
from bot.store.transaction import Tx

MOST_VEHICLES = 200


@dataclass(frozen=True, slots=True)
class VehicleDetails:
    vehicle: Vehicle
    rules: Ruleset
    crew: list[str]


@dataclass(frozen=True, slots=True)
class VehicleEdit:
    name: str | None = None
    ac: int | None = None  # 0 goes back to what its size gives
    scores: str | None = None
    max_hull: int | None = None
    fuel: int | None = None
    thinking: bool | None = None


def show(tx: Tx, which: VehicleRef) -> VehicleDetails:
    vehicle = vehicles.find_vehicle(tx, which)
    crew = [each.name for each in vehicles.crew_of(tx, vehicle)]
    return VehicleDetails(vehicle, rules_for(tx, vehicle), crew)


def create(tx: Tx, name: str, size: int, thinking: bool, scores: str | None) -> VehicleDetails:
    require_within(MOST_VEHICLES, len(tx.titles(Vehicle)) + 1, "vehicles in a campaign")
    require_free_name(tx, name := clean_name(name))
    rules = rules_here(tx)
    vehicle = driving.build(name, size, thinking, rules, tx.rng)
    if scores is not None:
        vehicle.abilities = _read_scores(scores, rules, must_think=thinking)
    vehicle.ruleset, vehicle.revision = tx.campaign.ruleset, tx.campaign.revision
    vehicle.owner_id = tx.caller.user_id
    tx.note(f"{bold(vehicle.name)}, the size of a {vehicle.build.like}, rolls into the campaign.")
    return show(tx, tx.add(vehicle).id)


def edit(tx: Tx, which: VehicleRef, changes: VehicleEdit) -> VehicleDetails:
    if changes == VehicleEdit():
        raise Refusal("Say what to change, such as `name:` or `ac:`.")
    vehicle = _owned(tx, which, "change")
    rules, was = rules_for(tx, vehicle), vehicle.name
    if changes.name is not None:
        require_free_name(tx, name := clean_name(changes.name), vehicle.id)
        vehicle.name = name
    if changes.ac is not None:
        access.require_gm(tx, "change a vehicle's AC")
        vehicle.ac = changes.ac or None
    if changes.thinking is not None:
        kept = ABILITIES if changes.thinking else driving.PHYSICAL
        missing = tuple(each for each in kept if each not in vehicle.abilities)
        scores = vehicle.abilities | driving.roll_abilities(missing, rules, tx.rng)
        vehicle.abilities = {each: scores[each] for each in kept}
    if changes.scores is not None:
        vehicle.abilities |= _read_scores(changes.scores, rules, must_think=False)
    if changes.max_hull is not None:
        damage = vehicle.max_hull - vehicle.hull
        vehicle.max_hull = changes.max_hull
        vehicle.hull = max(1, changes.max_hull - damage) if vehicle.hull else 0
    if changes.fuel is not None:
        if changes.fuel > (top := vehicle.build.top_fuel):
            raise Refusal(f"The tank of {bold(was)} holds a d{top} at most. Pick that or less.")
        vehicle.fuel = changes.fuel
    changed = [
        key.replace("_", " ") for key in VehicleEdit.__slots__ if getattr(changes, key) is not None
    ]
    tx.note(f"{bold(tx.caller.name)} edits {bold(was)}: {listing(changed)}.")
    return show(tx, vehicle.id)


def delete(tx: Tx, which: VehicleRef) -> list[Event]:
    vehicle = _owned(tx, which, "delete")
    tx.delete(vehicle)
    lost = ", with its cargo" if vehicle.cargo else ""
    return [tx.note(f"{bold(vehicle.name)} is scrapped{lost}.")]


def drive(tx: Tx, which: VehicleRef, miles: int) -> tuple[Vehicle, list[Event]]:
    vehicle = vehicles.usable_vehicle(tx, which)
    driving.require_roadworthy(vehicle)
    if over := driving.overloads(vehicle, len(vehicles.crew_of(tx, vehicle))):
        tx.note(f"{bold(vehicle.name)} is over its {listing(over)}.")
        ask = Ask("con", disadvantages=["over both seats and slots"] * (len(over) > 1))
        if not checks.roll_for(tx, _driver_sheet(tx, vehicle), ask).success:
            tx.log(driving.break_axle(vehicle))
    if not vehicle.axle_broken:
        tx.log(driving.drive(vehicle, miles, tx.rng))
    return vehicle, tx.events


def refuel(
    tx: Tx, which: VehicleRef, canisters: int, who: access.CharacterRef
) -> tuple[Vehicle, list[Event]]:
    vehicle = vehicles.usable_vehicle(tx, which)
    if not (wanted := min(canisters, driving.room_in_tank(vehicle))):
        raise Refusal(f"The tank of {bold(vehicle.name)} is full, at a d{vehicle.fuel}.")
    sources = [source for _ in range(wanted) if (source := cargo.take_canister(tx, vehicle, who))]
    if not sources:
        raise Refusal(
            f"There is no canister in {bold(vehicle.name)} or on your sheet. "
            "Once you find one, `/vehicle load item:canister` stows it."
        )
    was, vehicle.fuel = vehicle.fuel, driving.step_fuel(vehicle.fuel, len(sources))
    tx.note(
        f"{bold(vehicle.name)} takes {plural(len(sources), 'canister')} from "
        f"{listing(dict.fromkeys(sources))}: {driving.fuel_name(was)} → **d{vehicle.fuel}**."
    )
    return vehicle, tx.events


def repair(tx: Tx, which: VehicleRef, days: int) -> tuple[Vehicle, list[Event]]:
    vehicle = vehicles.usable_vehicle(tx, which)
    tx.log(driving.repair(vehicle, days))
    return vehicle, tx.events


def check(tx: Tx, which: VehicleRef, ask: Ask) -> CheckRolled:
    vehicle = vehicles.usable_vehicle(tx, which)
    if ask.ability not in vehicle.abilities:
        raise Refusal(f"{bold(vehicle.name)} doesn't think, so it has only STR, DEX and CON.")
    return checks.roll_for(tx, _driver_sheet(tx, vehicle), ask)


def _driver_sheet(tx: Tx, vehicle: Vehicle) -> Sheet:
    """The vehicle as a sheet whose rolls count as the caller's."""
    sheet = vehicles.sheet_for(tx, vehicle)
    sheet.character.owner_id = tx.caller.user_id
    return sheet


def _owned(tx: Tx, which: VehicleRef, to_do: str) -> Vehicle:
    vehicle = vehicles.find_vehicle(tx, which)
    if not vehicles.owns(tx, vehicle):
        raise Refusal(f"Only its owner or a GM can {to_do} {bold(vehicle.name)}. Ask one of them.")
    return vehicle


def _read_scores(typed: str, rules: Ruleset, must_think: bool) -> dict[Ability, int]:
    text, low, high = fold(typed).replace("−", "-"), rules.scores.lowest, rules.scores.highest
    numbers = [int(each) for each in re.findall(r"-?[0-9]{1,9}", text)]
    order = ABILITIES if must_think or len(numbers) > len(driving.PHYSICAL) else driving.PHYSICAL
    words = [word[:3] for word in re.findall(r"[^\W\d]+", text)] or list(order)
    in_range = all(low <= number <= high for number in numbers)
    if len(numbers) != len(order) or sorted(words) != sorted(order) or not in_range:
        raise Refusal(
            f"Type three numbers from {low} to {high}, for STR DEX CON, "
            "or all six for a vehicle that thinks."
        )
    return {ability: numbers[words.index(ability)] for ability in order}
