"""The two sides of Chaces High: adding foes, and keeping both in step with their sheets."""

from collections.abc import Sequence
from contextlib import suppress

from bot.play.bestiary import monsters
from bot.play.chases import chase_npcs
from bot.play.chases.high import runners
from bot.play.rulesets import rules_for, sheet_of
from bot.play.sheets import roster
from bot.play.vehicles import vehicles
from bot.rules.chases.high.state import HighChase, HighRunner
from bot.rules.chases.npcs import SpeedScale
from bot.rules.errors import Refusal, require_within
from bot.rules.fights import fight_order
from bot.rules.fights.fight import MOST_COMBATANTS
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold
from bot.rules.vehicles.vehicle import Vehicle
from bot.store.transaction import Tx

# Speed plays no part here. It is read so that a list made for another chase can be used.
_SPEEDS = SpeedScale(usual=1, fast=2, most=10)
_PLAIN_FOE = "NPC, 1 HD, 4 HP"


def add_npcs(tx: Tx, chase: HighChase, typed: str) -> None:
    if not (npcs := chase_npcs.create_npcs(tx, chase, typed, _SPEEDS)):
        raise Refusal("Name at least one NPC, like `Sheriff, goblin x3`.")
    for _, foes in npcs:
        add_foes(tx, chase, foes)


def add_foes(tx: Tx, chase: HighChase, foes: Sequence[Character]) -> None:
    if any(foe.id in chase.member_ids() for foe in foes):
        raise Refusal(f"{bold(foes[0].name)} is already in this chase.")
    chase.foe_ids += [foe.id for foe in foes]
    require_within(MOST_COMBATANTS, len(chase.foe_ids), "foes in a chase")
    who = fight_order.list_names([foe.name for foe in foes])
    tx.note(f"{who} {'is' if len(foes) == 1 else 'are'} on the other side of the chase.")


def standing_foes(tx: Tx, chase: HighChase) -> list[Sheet]:
    return [each for each in roster.load(tx, chase.foe_ids) if not each.is_out]


def sheet_for(tx: Tx, chase: HighChase, runner: HighRunner) -> Sheet | None:
    if not runner.thing_id:
        return Sheet.average(runner.name, rules_for(tx, chase), runner.user_id)
    if vehicle := tx.get(Vehicle, runner.thing_id):
        return vehicles.sheet_for(tx, vehicle)
    character = tx.get(Character, runner.thing_id)
    return sheet_of(tx, character) if character else None


def sync(tx: Tx, chase: HighChase) -> None:
    tx.preload(chase.member_ids())
    if chase.round and not chase.ended:
        # A campaign that has no room for more sheets can still play the chase out.
        with suppress(Refusal):
            _create_missing_sheets(tx, chase)
    runners.sync_vehicles(tx, chase)
    for runner in chase.runners:
        if runner.thing_id and not tx.get(Vehicle, runner.thing_id):
            sheet = sheet_for(tx, chase, runner)
            runner.is_out = sheet is None or sheet.is_out
            if sheet:
                runner.name, runner.user_id = sheet.name, sheet.character.player_id
    chase.foes_down = bool(chase.foe_ids) and not standing_foes(tx, chase)


def _create_missing_sheets(tx: Tx, chase: HighChase) -> None:
    """So that everybody can attack, and has somebody to attack."""
    if not chase.foe_ids:
        name = "Quarry" if chase.pursuing else "Pursuer"
        [plain] = monsters.spawn_groups(tx, _PLAIN_FOE, chase, name=name)
        add_foes(tx, chase, plain.monsters)
    for runner in chase.runners:
        if not runner.thing_id:
            guest = chase_npcs.sheet_for_guest(tx, chase, runner.user_id, runner.name)
            runner.thing_id, runner.is_guest = guest.id, True
