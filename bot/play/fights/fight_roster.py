"""Start a fight, and add and remove its combatants."""

from dataclasses import dataclass, field

from bot.play import access, scenes
from bot.play.bestiary import monster_cleanup, monsters
from bot.play.bestiary.monsters import SpawnedGroup
from bot.play.damage import targeting
from bot.play.fights import fight_turns, fights
from bot.play.rulesets import rules_for
from bot.play.vehicles import vehicles
from bot.rules import names
from bot.rules import patterns as re
from bot.rules.errors import Refusal, require_within
from bot.rules.events import Event
from bot.rules.fights import fight_order, morale
from bot.rules.fights.fight import MOST_COMBATANTS, Combatant, Fight, Side
from bot.rules.sheets.character import Character
from bot.rules.text import bold, fold
from bot.rules.vehicles.vehicle import Vehicle
from bot.store import boards
from bot.store.transaction import Tx

MOST_VEHICLES = 10


@dataclass(slots=True)
class AddResult:
    scene_id: int
    events: list[Event]
    bands: list[SpawnedGroup] = field(default_factory=list)  # the monsters that were made for it


def start(tx: Tx, foes: str | None, ambushers: Side | None) -> tuple[Fight, list[SpawnedGroup]]:
    fight = scenes.begin(tx, Fight, ambushers=ambushers)
    tx.note(f"{bold(tx.caller.name)} sets up a fight.")
    return fight, add(tx, foes, "foes").bands if foes else []


def join(tx: Tx, scene_id: int) -> None:
    fight = scenes.pressed(tx, Fight, scene_id, None)
    _join_party(tx, fight, character := access.find_character(tx, None))
    scenes.enter_hirelings(tx, fight, character, lambda each: _join_party(tx, fight, each))


def bring(tx: Tx, fight: Fight, name: str | int) -> None:
    _join_party(tx, fight, access.sheet_to_act_as(tx, name).character)


def _join_party(tx: Tx, fight: Fight, character: Character) -> None:
    _add_character(tx, fight, character, "party")
    vehicle = vehicles.carrying(tx, character.id)
    if vehicle and vehicle.id not in fight.vehicle_ids and len(fight.vehicle_ids) < MOST_VEHICLES:
        _add_vehicle(tx, fight, vehicle)
    _after_join(tx, fight)


def leave(tx: Tx, scene_id: int) -> None:
    fight = scenes.pressed(tx, Fight, scene_id, None)
    own = [each for each in fight.combatants if _is_own(tx, each)]
    if not own:
        raise Refusal("You aren't in this fight. Press **Join** to take part.")
    _remove_combatants(tx, fight, own)


def add(
    tx: Tx,
    typed: str,
    side: Side | None = None,
    name: str | None = None,
    crab: bool = False,
    hidden: bool = False,
    place: str | None = None,
) -> AddResult:
    """With a `place`, somebody who is already in the fight is only pinned there."""
    fight = fights.current_fight(tx)
    added = AddResult(fight.id, tx.events)
    present = [] if name or crab else _find_existing(tx, typed, fight)
    if present and hidden:
        raise Refusal("Only new monsters can be `hidden`. Give a bestiary name or a stat line.")
    for found in present:
        if isinstance(found, Vehicle):
            if place:
                raise Refusal(f"{bold(found.name)} takes no turn, so leave `place` out.")
            _add_vehicle(tx, fight, vehicles.usable_vehicle(tx, found.id))
        elif (combatant := fight.combatant(found.id)) and combatant.has_given_up:
            scenes.require_scene_gm(tx, fight, "bring back somebody who fled or surrendered")
            tx.log(morale.choose([combatant], "steady"))
        elif not (place and combatant):
            character = access.sheet_to_act_as(tx, found.name).character
            _add_character(tx, fight, character, side or ("foes" if character.monster else "party"))
    if not present:
        scenes.require_scene_gm(tx, fight, "add monsters")
        added.bands = monsters.spawn_groups(tx, typed, fight, name, crab, hidden)
        for band in added.bands:
            tx.log(joined := fight_order.join(fight, band.monsters, side or "foes"))
            if hidden:
                joined.secret = True
                newest = fight.combatants[-len(band.monsters) :]
                for combatant, given in zip(newest, band.given_names, strict=True):
                    combatant.hidden, combatant.reveal_as = True, given
    if place:
        arrivals = [*present, *(each for band in added.bands for each in band.monsters)]
        _pin(tx, fight, {each.id for each in arrivals}, place)
    _after_join(tx, fight)
    return added


def _pin(tx: Tx, fight: Fight, ids: set[int], place: str) -> None:
    scenes.require_scene_gm(tx, fight, "pin a place in the order")
    rank = fight_order.read_place(place, rules_for(tx, fight).order)
    for combatant in fight.combatants:
        if combatant.thing_id in ids:
            combatant.pinned = rank
            when = ", from the next round" if combatant.rank else ""
            noted = tx.note(f"{bold(combatant.name)} is pinned in the order: {fold(place)}{when}.")
            noted.secret = combatant.hidden


def _find_existing(tx: Tx, typed: str, fight: Fight) -> list[Character | Vehicle]:
    """One character or vehicle, or a list of their whole names. Empty for new monsters."""
    titles = {n: fold(name) for n, name in (access.known_titles(tx) | tx.titles(Vehicle)).items()}
    taken = set(titles.values())
    parts = [part.strip() for part in re.split(r",| and ", typed) if part.strip()]
    is_list = fold(typed) not in taken and all(fold(part) in taken for part in parts)
    if is_list:
        require_within(MOST_COMBATANTS + MOST_VEHICLES, len(parts), "names at once")
        wanted = set(map(fold, parts))
        boards.require_room_for(tx, {n for n, name in titles.items() if name in wanted})
    found = [monsters.find_existing(tx, part, fight) for part in (parts if is_list else [typed])]
    return [each for each in found if each] if all(found) else []


def remove(tx: Tx, typed: str) -> list[Event]:
    """One by name, or a group: "goblins"."""
    fight = fights.current_fight(tx)
    fights.sync_combatants(tx, fight)
    titles = _titles(tx, fight)
    leaving = {each.id for each in targeting.group_here(tx, typed)} & titles.keys()
    if not leaving or fold(typed) in map(fold, titles.values()):
        hint = "`/combat show` shows who is in the fight."
        leaving = {names.find(typed, titles, titles.__getitem__, "combatant", hint)}
    combatants = [each for each in fight.combatants if each.thing_id in leaving]
    for vehicle in fights.vehicles_of(tx, fight):
        if vehicle.id in leaving:
            if not vehicles.may_use(tx, vehicle):
                scenes.require_scene_gm(tx, fight, "remove somebody else's vehicle")
            fight.vehicle_ids.remove(vehicle.id)
            tx.note(f"{bold(vehicle.name)} leaves the fight.")
    if combatants:
        if not all(_is_own(tx, each) for each in combatants):
            scenes.require_scene_gm(tx, fight, "remove somebody else")
        _remove_combatants(tx, fight, combatants)
    return tx.events


def names_here(tx: Tx) -> list[str]:
    return list(_titles(tx, fights.current_fight(tx)).values())


def _titles(tx: Tx, fight: Fight) -> dict[int, str]:
    known = fight.combatants if scenes.is_scene_gm(tx, fight) else fight.visible()
    titles = {each.thing_id: each.name for each in known}
    return titles | {each.id: each.name for each in fights.vehicles_of(tx, fight)}


def _is_own(tx: Tx, combatant: Combatant) -> bool:
    return access.plays_any(tx, {combatant.thing_id})


def _add_character(tx: Tx, fight: Fight, character: Character, side: Side) -> None:
    if character.body.dead:
        raise Refusal(
            f"{bold(character.name)} is dead. Pick another with `/character use`, "
            "or make one with `/character create`."
        )
    tx.log(fight_order.join(fight, [character], side))


def _add_vehicle(tx: Tx, fight: Fight, vehicle: Vehicle) -> None:
    if vehicle.id in fight.vehicle_ids:
        raise Refusal(f"{bold(vehicle.name)} is already in this fight.")
    require_within(MOST_VEHICLES, len(fight.vehicle_ids) + 1, "vehicles in a fight")
    fight.vehicle_ids.append(vehicle.id)
    tx.note(f"{bold(vehicle.name)} is in the fight.")


def _after_join(tx: Tx, fight: Fight) -> None:
    fights.sync_combatants(tx, fight)
    fight_turns.rank_newcomers(tx, fight)


def _remove_combatants(tx: Tx, fight: Fight, leaving: list[Combatant]) -> None:
    was_up = any(each in fight.up() for each in leaving)
    tx.log(left := fight_order.leave(fight, leaving))
    left.secret = any(each.hidden for each in leaving)
    monster_cleanup.delete_unused(tx, [each.thing_id for each in leaving])
    fights.sync_combatants(tx, fight)
    if was_up and fight.visible() and not fight.up():
        fight_turns.advance(tx, fight)
