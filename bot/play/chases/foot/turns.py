"""Picking cards and taking turns in a foot chase. The GM may do any of it for anyone."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.play import scenes
from bot.play.chases.foot import shared
from bot.play.chases.foot.shared import log_and_advance, require_control, seat_of
from bot.play.checks import checks
from bot.rules.abilities import Ability
from bot.rules.chance import Rng
from bot.rules.chases.foot import hands, roster, rounds, track, turns
from bot.rules.chases.foot.seat import Seat
from bot.rules.chases.foot.state import TURN_STAGES, FootChase, Participant
from bot.rules.checks.check_request import Ask
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.store.transaction import Tx

TurnStep = Callable[[FootChase, Rng], Sequence[Event]]


def open_hand(tx: Tx, scene_id: int, number: int) -> Seat:
    """`number` 0 is whichever of the caller's hands matters now."""
    chase = scenes.pressed(tx, FootChase, scene_id, None)
    if number:
        require_control(tx, chase, chase.participant(number))
    elif not scenes.is_scene_gm(tx, chase):
        shared.own_participants(tx, chase)
    track.require_begun(chase)
    return seat_of(tx, chase, number, stays=bool(number))


def open_turn(tx: Tx, scene_id: int, phase: int) -> Seat:
    chase, who = _load_turn(tx, scene_id, phase)
    return seat_of(tx, chase, who.number, stays=True)


def seat_after_stale_press(tx: Tx, scene_id: int, phase: int, is_on_hand: bool) -> Seat | None:
    """What to show in place of a refusal, to one who is awaited or pressed on their old hand."""
    seat = seat_of(tx, scenes.pressed(tx, FootChase, scene_id, None))
    if seat.phase == phase or seat.who is None or not seat.chase.round:
        return None
    return seat if seat.who in seat.chase.waiting_for() or is_on_hand else None


def pick(tx: Tx, scene_id: int, phase: int, number: int, code: str) -> Seat:
    chase = scenes.pressed(tx, FootChase, scene_id, phase)
    who = require_control(tx, chase, chase.participant(number))
    log_and_advance(tx, chase, hands.pick(chase, who, code))
    return seat_of(tx, chase, number)


def plan_discard(tx: Tx, scene_id: int, number: int, code: str) -> Seat:
    chase = scenes.pressed(tx, FootChase, scene_id, None)
    who = require_control(tx, chase, chase.participant(number))
    log_and_advance(tx, chase, hands.plan_discard(chase, who, code))
    return seat_of(tx, chase, number, stays=True)


def ask_to_act(tx: Tx, scene_id: int, number: int, asks: bool) -> Seat:
    chase = scenes.pressed(tx, FootChase, scene_id, None)
    who = require_control(tx, chase, chase.participant(number))
    log_and_advance(tx, chase, hands.ask_to_act(who, asks))
    return seat_of(tx, chase, number, stays=True)


def set_autopilot(tx: Tx, scene_id: int, is_on: bool) -> Seat:
    """For all whom the caller has on the track."""
    chase = scenes.pressed(tx, FootChase, scene_id, None)
    own = [each for each in shared.own_participants(tx, chase) if each.status == "in"]
    if not own:
        raise Refusal("You are no longer on the track, so there is nothing to play.")
    changing = [each for each in own if each.automatic != is_on]
    log_and_advance(tx, chase, *[roster.set_automatic(chase, each, is_on) for each in changing])
    return seat_of(tx, chase)


def choose_for_awaited(tx: Tx, chase: FootChase) -> None:
    if events := rounds.choose_for_awaited(chase, tx.rng_for(0), partial(shared.tackle, tx, chase)):
        log_and_advance(tx, chase, *events)


def pick_for_the_rest(tx: Tx, scene_id: int, phase: int) -> Seat:
    chase = scenes.pressed_by_gm(tx, FootChase, scene_id, phase, "pick for the rest")
    log_and_advance(tx, chase, hands.pick_for_the_rest(chase))
    return seat_of(tx, chase)


def next_round(tx: Tx, scene_id: int, phase: int) -> Seat:
    chase = scenes.pressed_by_gm(tx, FootChase, scene_id, phase, "start the next round")
    log_and_advance(tx, chase, rounds.next_round(chase, tx.rng_for(0)))
    return seat_of(tx, chase)


def take_step(tx: Tx, scene_id: int, phase: int, step: TurnStep) -> Seat:
    chase, who = _load_turn(tx, scene_id, phase)
    log_and_advance(tx, chase, *step(chase, tx.rng_for(0)))
    return seat_of(tx, chase, who.number)


def check(
    tx: Tx,
    scene_id: int,
    phase: int,
    number: int,
    ability: Ability,
    is_save: bool = False,
    narration: str = "",
    skill: str = "",
) -> Seat:
    """`number` is the actor's own for an advantage, or the rival's whom they would hinder."""
    chase, who = _load_turn(tx, scene_id, phase)
    target = turns.target_of_check(chase, number)
    if is_save:
        scenes.require_scene_gm(tx, chase, "have a rival save instead")
        if target is who:
            raise Refusal("Choose the rival who is to save.")
    ask = Ask(ability, "chase" if ability == "dex" else "check", skill=skill.strip() or None)
    checked = checks.roll_for(tx, shared.sheet_for(tx, chase, target if is_save else who), ask)
    log_and_advance(tx, chase, *turns.act_with_check(chase, number, checked, narration, is_save))
    return seat_of(tx, chase, who.number)


def attacker_id(tx: Tx, scene_id: int, phase: int) -> int:
    """The sheet whose attack menu opens. The action is spent only once an attack is made."""
    chase, _ = _load_turn(tx, scene_id, phase)
    who = turns.attacker(chase)
    shared.lend_sheets(tx, chase)
    if not who.character_ids:
        raise Refusal(f"{who.named} has no sheet to attack with. Take another action.")
    return shared.sheet_for(tx, chase, who).character.id


def take_other_action(tx: Tx, scene_id: int, phase: int, action: str) -> tuple[Seat, int]:
    """Also returns the id of the sheet that acts, or 0 where there is none."""
    chase, who = _load_turn(tx, scene_id, phase)
    log_and_advance(tx, chase, turns.act_otherwise(chase, action))
    return seat_of(tx, chase, who.number), shared.sheet_for(tx, chase, who).character.id


def _load_turn(tx: Tx, scene_id: int, phase: int) -> tuple[FootChase, Participant]:
    chase = scenes.pressed(tx, FootChase, scene_id, phase)
    who = turns.whoever_is_up(chase, *TURN_STAGES)
    return chase, require_control(tx, chase, who)
