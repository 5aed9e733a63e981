"""Deadlines: setting one for a campaign, and what happens when a scene's timer is due."""

from dataclasses import dataclass, field

from bot.play import access
from bot.play.attacks import defence
from bot.rules import slots
from bot.rules.attacks.attack_state import Attack
from bot.rules.campaigns import deadline
from bot.rules.events import Event, TextEvent
from bot.rules.scene import Board, Scene
from bot.store.boards import Reactions, restart_deadline
from bot.store.transaction import Tx


@dataclass(frozen=True, slots=True)
class TimerResult:
    remind: bool = False
    skipped: list[int] = field(default_factory=list)  # the users who were chosen for
    events: list[Event] = field(default_factory=list)
    paused: bool = False
    attack_ids: list[int] = field(default_factory=list)  # those that waited for a defence


def describe(tx: Tx) -> str:
    if not (seconds := tx.campaign.deadline):
        return "There is no deadline: chases and fights wait as long as it takes."
    return (
        f"Chases and fights wait **{deadline.describe(seconds)}** for a player, with a reminder "
        "at half time. Then the usual choice is made for them."
    )


def set_deadline(tx: Tx, typed: str) -> str:
    access.require_gm(tx, "set the deadline")
    tx.campaign.deadline = deadline.parse(typed)
    return tx.note(describe(tx)).text


def stop_timer(tx: Tx, campaign_id: int, scene_id: int) -> None:
    tx.enter(campaign_id)
    if board := tx.one_in_slot(Board, slots.board(scene_id)):
        board.deadline = board.timer = 0


def fire_timer(tx: Tx, choosers: Reactions, campaign_id: int, scene_id: int) -> TimerResult | None:
    """None where there is nothing to show: somebody may have answered just in time."""
    tx.enter(campaign_id)
    board, scene = tx.one_in_slot(Board, slots.board(scene_id)), tx.get(Scene, scene_id)
    if board is None or not 0 < board.timer <= tx.now:
        return None
    if scene is None or scene.ended or scene.KIND not in choosers:
        board.deadline = board.timer = 0
        return None
    if tx.now < board.deadline:
        board.timer = board.deadline
        return TimerResult(remind=True)
    awaited = scene.awaited_players()
    attacks = tx.under_slot(Attack, slots.waiting_attacks(tx.caller.channel_id))
    if scene.FAMILY == "chase":  # A fight rolls its own, as part of passing the turn.
        defence.defend_waiting(tx, scene)
    choosers[scene.KIND](tx, scene)
    if not (tx.events or tx.altered()):  # Only the GM can move it on.
        board.deadline = board.timer = 0
        return TimerResult()
    board.missed += 1
    restart_deadline(tx, scene, board)
    events = list(tx.events)
    tx.events.insert(0, TextEvent(text="The deadline passes."))
    paused = not scene.ended and board.is_abandoned(scene)
    return TimerResult(
        skipped=awaited, events=events, paused=paused, attack_ids=[each.id for each in attacks]
    )
