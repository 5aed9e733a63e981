"""Setting up Chaces High, and the presses on its board."""

from collections.abc import Sequence

from bot.play import access, scenes
from bot.play.bestiary import monster_cleanup, monsters
from bot.play.chases import guest_cleanup
from bot.play.chases.high import high_odds, runners, sides
from bot.play.checks import checks
from bot.play.fights import fights
from bot.play.sheets import roster
from bot.play.tables import tables
from bot.play.vehicles import vehicles
from bot.rules.bestiary.monster import condition_word
from bot.rules.chases.high import state
from bot.rules.chases.high.row import deal, read_row
from bot.rules.chases.high.state import HighChase, HighRunner, Terrain
from bot.rules.chases.high.view import HighChaseView, HighFoeView, public_view
from bot.rules.checks.check_request import Ask
from bot.rules.errors import Refusal
from bot.rules.sheets.character import Character
from bot.rules.text import NAME_LENGTH, bold, clip, listing
from bot.rules.vehicles.vehicle import Vehicle
from bot.store.transaction import Tx


def start(
    tx: Tx,
    row: str | None = None,
    hidden: bool = False,
    pursuing: bool = False,
    terrain: Terrain = "anywhere",
    npcs: str | None = None,
) -> HighChase:
    rng = tx.rng_for(0)
    cards = deal(rng) if row is None else read_row(row)
    recorded = sum(rng.dice(2, 6))
    tx.note(f"{bold(tx.caller.name)} sets up a chase.")
    chase = scenes.begin(
        tx,
        HighChase,
        row=cards,
        recorded=recorded,
        hidden=hidden,
        pursuing=pursuing,
        terrain=terrain,
    )
    if npcs:
        sides.add_npcs(tx, chase, npcs)
    return chase


def start_from_fight(
    tx: Tx, gm_id: int, party: Sequence[Character], foe_ids: Sequence[int], pursuing: bool
) -> HighChase:
    """Start a chase from a fight, with its GM, characters and foes."""
    chase = start(tx, pursuing=pursuing)
    chase.gm_id, chase.foe_ids = gm_id, list(foe_ids)
    for character in party:
        if character.id not in chase.member_ids():
            _enter(tx, chase, character)
    advance_chase(tx, chase)
    return chase


def _enter(tx: Tx, chase: HighChase, character: Character) -> None:
    tx.log(state.join(chase, runners.for_character(tx, character)))


def press(tx: Tx, scene_id: int, phase: int, action: str) -> None:
    chase = scenes.pressed(tx, HighChase, scene_id, phase)
    if action == "join":
        character = access.active_character(tx, tx.caller.user_id)
        unlisted = HighRunner(user_id=tx.caller.user_id, name=clip(tx.caller.name, NAME_LENGTH))
        runner = runners.for_character(tx, character) if character else unlisted
        tx.log(state.join(chase, runner))
        scenes.enter_hirelings(tx, chase, character, lambda each: _enter(tx, chase, each))
    elif action == "leave":
        tx.log(*[state.leave(chase, runner) for runner in own_runners(tx, chase)])
    elif action == "run":
        _run_own(tx, chase)
    elif action == "autopilot":
        own = own_runners(tx, chase)
        is_on = not any(runner.autopilot for runner in own)
        tx.log(*[state.set_autopilot(runner, is_on) for runner in own])
    elif action == "done":
        _finish_action(tx, chase)
    elif action == "rest":
        scenes.require_scene_gm(tx, chase, "roll for the rest")
        state.require_running(chase)
        _run(tx, chase, chase.yet_to_run())
    elif action == "begin":
        scenes.require_scene_gm(tx, chase, "begin it")
        tx.log(state.begin(chase))
    else:
        scenes.require_scene_gm(tx, chase, "continue it")
        tx.log(state.end_action_round(chase))
    # Autopilots roll last and one round a press, so there is always time to come off it.
    if chase.round and not (chase.acting or chase.foes_down or chase.players_up()):
        _run(tx, chase, chase.yet_to_run())
    advance_chase(tx, chase)


def choose_for_awaited(tx: Tx, chase: HighChase) -> None:
    """Run for those who haven't, or pass their action."""
    if not (late := chase.players_up()):
        return
    if chase.acting:
        tx.log(*[state.pass_action(chase, runner) for runner in late])
    else:
        tx.note(f"The dice are rolled for {listing(bold(each.name) for each in late)}.")
        _run(tx, chase, chase.yet_to_run())
    advance_chase(tx, chase)


def decide(tx: Tx, chase: HighChase, party_won: bool) -> None:
    tx.log(state.end_chase(chase, party_won))
    advance_chase(tx, chase)


def add_npcs(tx: Tx, scene_id: int, phase: int, typed: str) -> None:
    chase = scenes.pressed_by_gm(tx, HighChase, scene_id, phase, "add NPCs")
    sides.add_npcs(tx, chase, typed)
    advance_chase(tx, chase)


def add_by_name(tx: Tx, chase: HighChase, name: str | int) -> None:
    """A character or vehicle runs with the party; a monster, old or new, is a foe."""
    found = monsters.find_existing(tx, name, chase)
    if isinstance(found, Vehicle):
        vehicle = vehicles.usable_vehicle(tx, found.id)
        if faults := ", ".join(vehicle.faults()):
            raise Refusal(f"{bold(vehicle.name)} can't move ({faults}). See to it first.")
        tx.log(state.join(chase, runners.for_vehicle(tx, vehicle)))
    elif found is None:
        scenes.require_scene_gm(tx, chase, "add monsters")
        sides.add_foes(tx, chase, monsters.spawn(tx, str(name)))
    elif found.monster:
        sides.add_foes(tx, chase, [access.sheet_to_act_as(tx, found.name).character])
    else:
        _enter(tx, chase, access.sheet_to_act_as(tx, found.id).character)
    advance_chase(tx, chase)


def advance_chase(tx: Tx, chase: HighChase) -> None:
    sides.sync(tx, chase)
    table = "complications" + ("" if chase.terrain == "anywhere" else f"-{chase.terrain}")
    tx.log(*state.resolve_round(chase, tx.rng_for(0), lambda: tables.draw(tx, table)))
    if chase.won is not None:
        fights.apply_chase_result(tx, chase)
    if chase.ended:
        monster_cleanup.delete_unused(tx, chase.member_ids())
    guest_cleanup.delete_unused(tx)


def build_view(tx: Tx, chase: HighChase) -> HighChaseView:
    tx.preload(chase.member_ids())
    foes = [
        HighFoeView(foe.name, condition_word(foe.character), foe.is_out)
        for foe in roster.load(tx, chase.foe_ids)
    ]
    return public_view(chase, foes, high_odds.chance_to_win(tx, chase))


def own_runners(tx: Tx, chase: HighChase) -> list[HighRunner]:
    tx.preload(chase.member_ids())

    def is_own(runner: HighRunner) -> bool:
        aboard = (tx.get(Character, number) for number in (runner.thing_id, *runner.crew))
        plays_one = any(each and access.plays(tx, each) for each in aboard)
        return runner.user_id == tx.caller.user_id or plays_one

    if own := [runner for runner in chase.runners if is_own(runner)]:
        return own
    raise Refusal("You aren't in this chase. Press **Join** to run with the party.")


def _run_own(tx: Tx, chase: HighChase) -> None:
    own = own_runners(tx, chase)
    state.require_running(chase)
    if waiting := [runner for runner in own if not runner.attempt and not runner.is_out]:
        _run(tx, chase, waiting)
    elif any(runner.attempt for runner in own):
        raise Refusal("You have run this round. It ends when the others have pressed **Run**.")
    else:
        raise Refusal(f"{bold(own[0].name)} is down and can't run. The others carry the chase.")


def _finish_action(tx: Tx, chase: HighChase) -> None:
    """For a player who did something other than attack, or nothing."""
    own = own_runners(tx, chase)
    state.require_action_round(chase)
    if all(map(chase.has_acted, own)):
        raise Refusal("You have acted this round. The GM presses **Continue** when all have.")
    tx.log(*[state.pass_action(chase, runner) for runner in own if not chase.has_acted(runner)])


def _run(tx: Tx, chase: HighChase, waiting: Sequence[HighRunner]) -> None:
    for runner in waiting:
        if sheet := sides.sheet_for(tx, chase, runner):
            checked = checks.roll_for(tx, sheet, Ask("dex", "chase"))
            state.run(runner, checked, tx.rng_for(runner.user_id))
