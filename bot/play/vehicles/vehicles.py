"""Find a vehicle, check who may use it, and damage or repair it."""

from bot.play import access
from bot.play.rulesets import rules_for
from bot.rules import names
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, listing
from bot.rules.vehicles.vehicle import Vehicle, as_sheet, hit
from bot.store.summaries import Summary
from bot.store.transaction import Tx

# A name as typed, an id from a button, or None for the one that the caller most likely means.
VehicleRef = str | int | None
_HINT = "Make one with `/vehicle create`."


def find_vehicle(tx: Tx, which: VehicleRef) -> Vehicle:
    if which is None:
        return _default_vehicle(tx)
    if isinstance(which, str):
        titles = tx.titles(Vehicle)
        which = names.find(which, titles, titles.__getitem__, "vehicle", _HINT)
    if vehicle := tx.get(Vehicle, which):
        return vehicle
    raise Refusal(f"That vehicle is no longer here. {_HINT}")


def _default_vehicle(tx: Tx) -> Vehicle:
    character = access.active_character(tx, tx.caller.user_id)
    if character and (aboard := carrying(tx, character.id)):
        return aboard
    every = list(tx.summaries(Vehicle).values())
    likely = [each for each in every if each.owner_id == tx.caller.user_id] or every
    if not likely:
        raise Refusal(f"This campaign has no vehicle. {_HINT}")
    if len(likely) > 1:
        some = listing([bold(each.name) for each in likely[:5]], "or")
        raise Refusal(f"Say which one with `vehicle:`, such as {some}.")
    return find_vehicle(tx, likely[0].id)


def carrying(tx: Tx, character_id: int) -> Vehicle | None:
    """The vehicle that a character is aboard."""
    likely = tx.mentioning(Vehicle, [character_id])
    return next((each for each in likely if character_id in each.crew), None)


def crew_of(tx: Tx, vehicle: Vehicle) -> list[Summary]:
    crew = tx.summaries(Character, vehicle.crew)
    return [crew[number] for number in vehicle.crew if number in crew]


def owns(tx: Tx, vehicle: Vehicle) -> bool:
    return vehicle.owner_id == tx.caller.user_id or tx.is_gm


def may_use(tx: Tx, vehicle: Vehicle) -> bool:
    return owns(tx, vehicle) or access.plays_any(tx, set(vehicle.crew))


def may_harm(tx: Tx, vehicle: Vehicle) -> bool:
    return may_use(tx, vehicle) or access.runs_scene_with(tx, vehicle.id)


def usable_vehicle(tx: Tx, which: VehicleRef) -> Vehicle:
    """The vehicle that the caller drives, loads or works on."""
    vehicle = find_vehicle(tx, which)
    if not may_use(tx, vehicle):
        raise Refusal(
            f"{bold(vehicle.name)} is for its owner, its crew or a GM to use. "
            "Get aboard with `/vehicle board`."
        )
    return vehicle


def apply_damage(tx: Tx, vehicle: Vehicle, amount: int) -> list[Event]:
    """Apply and log one hit's damage. The caller has checked who may."""
    tx.log(event := hit(vehicle, amount))
    return [event]


def sheet_for(tx: Tx, vehicle: Vehicle) -> Sheet:
    return as_sheet(vehicle, rules_for(tx, vehicle))
