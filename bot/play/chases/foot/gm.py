"""The GM's private controls in a foot chase."""

from collections.abc import Callable

from bot.play import scenes
from bot.play.chases.foot import lobby, shared
from bot.play.chases.foot.shared import log_and_advance, seat_of
from bot.rules.chance import Rng
from bot.rules.chases.foot import roster, rounds, track
from bot.rules.chases.foot.seat import Seat
from bot.rules.chases.foot.state import FootChase
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.store.transaction import Tx

GmChange = Callable[[FootChase, Rng], Event]


def load_as_gm(tx: Tx, scene_id: int) -> FootChase:
    return scenes.pressed_by_gm(tx, FootChase, scene_id, None, "use that")


def deal_gm_hand(tx: Tx, scene_id: int) -> Seat:
    chase = load_as_gm(tx, scene_id)
    before = len(chase.gm_hand)
    track.deal_to_gm(chase, tx.rng_for(0))
    if len(chase.gm_hand) != before:
        tx.note("The GM is dealt cards for the track.")
    return seat_of(tx, chase)


def apply_change(tx: Tx, scene_id: int, seen: int, make: GmChange) -> Seat:
    chase = _load_for_change(tx, scene_id, seen)
    log_and_advance(tx, chase, make(chase, tx.rng_for(0)))
    return seat_of(tx, chase)


def return_to_chase(tx: Tx, scene_id: int, seen: int, number: int) -> Seat:
    chase = _load_for_change(tx, scene_id, seen)
    who = chase.participant(number)
    if who.character_ids and not shared.standing_sheets(tx, who):
        raise Refusal(f"{who.named} is still down. Use `/heal` first.")
    log_and_advance(tx, chase, roster.put_back(chase, who, tx.rng_for(0)))
    return seat_of(tx, chase)


def add_npcs(tx: Tx, scene_id: int, runners: str, chasers: str) -> FootChase:
    chase = load_as_gm(tx, scene_id)
    events = lobby.add_npcs(tx, chase, "runner", runners)
    events += lobby.add_npcs(tx, chase, "chaser", chasers)
    if not events:
        raise Refusal("Name at least one NPC, like `Sheriff fast` or `Guards x4`.")
    log_and_advance(tx, chase, *events)
    return chase


def decide(tx: Tx, chase: FootChase, party_won: bool) -> None:
    roster.decide(chase, party_won)
    tx.log(rounds.ending(chase))


def _load_for_change(tx: Tx, scene_id: int, seen: int) -> FootChase:
    """These controls work whoever's turn it is, so they keep their own count of presses."""
    chase = load_as_gm(tx, scene_id)
    if seen != chase.gm_changes:
        raise Refusal("Those controls are out of date. Press **GM** on the board for fresh ones.")
    chase.gm_changes += 1
    return chase
