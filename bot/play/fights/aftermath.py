"""What follows a fight or chase on an expedition."""

from collections.abc import Callable
from typing import TypeVar

from bot.play.adventuring import game_time
from bot.play.rulesets import rules_here
from bot.rules import slots
from bot.rules.adventuring.delve import Delve
from bot.rules.adventuring.game_time import format_time
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.fights.fight import Fight
from bot.rules.scene import Scene
from bot.store.transaction import Tx

V = TypeVar("V")


def project_with_next_steps(
    project: Callable[[Tx, Scene], V], tx: Tx, scene: Scene
) -> tuple[V, bool]:
    """A scene's projection, and whether it leads on to Loot, Go on and Go home."""
    return project(tx, scene), scene.ended and _offers_next_steps(tx, scene.channel_id)


def _offers_next_steps(tx: Tx, channel_id: int) -> bool:
    if tx.one_in_slot(Fight, slots.scene("fight", channel_id)):
        return False
    rules = rules_here(tx)
    if rules.time.enabled or rules.treasure.xp:
        return True
    delve = tx.one_in_slot(Delve, slots.delve(channel_id))
    has_a_setting = (
        rules.encounters.morale or rules.encounters.reaction != "check" or rules.hirelings.sheets
    )
    return delve is not None and bool(delve.table_id or has_a_setting)


def pass_turn(tx: Tx) -> list[Event]:
    """A fight with its aftermath takes a turn. The events are already logged."""
    before = game_time.now(tx)
    try:
        due = game_time.spend_turn(tx)
    except Refusal:  # A fight must still end where game time is at its limit.
        return []
    if (now := game_time.now(tx)) == before:
        return due
    return [*due, tx.note(f"A turn has passed: {format_time(now)}.")]
