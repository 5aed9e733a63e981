"""What the GM does about morale: see its rolls, and pick for those who broke."""

from bot.play import scenes
from bot.play.fights import fight_turns, fights
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.fights import morale
from bot.rules.fights.fight import MORALE_CHOICES, Fight, MoraleCheck
from bot.store.transaction import Tx


def choose(tx: Tx, scene_id: int, side: str, choice: str) -> list[Event]:
    """Return what a new round says, where theirs was the last turn."""
    fight = scenes.pressed_by_gm(tx, Fight, scene_id, None, "pick what they do")
    fights.sync_combatants(tx, fight)
    broken = [each for each in fight.broken() if each.side == side]
    if not broken or choice not in MORALE_CHOICES:
        raise Refusal("Nobody there is waiting for that choice. Use the tracker's latest buttons.")
    was_up = any(each in fight.up() for each in broken)
    tx.log(chosen := morale.choose(broken, choice))
    announced = fight_turns.advance(tx, fight) if was_up and not fight.up() else []
    fight.news = [*fight.news, chosen.line()]
    return announced


def rolls(tx: Tx, scene_id: int) -> list[MoraleCheck]:
    fight = scenes.pressed_by_gm(tx, Fight, scene_id, None, "see the morale rolls")
    return [each for each in fight.morale_checks if each.rolled]
