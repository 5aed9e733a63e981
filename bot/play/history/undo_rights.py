"""What somebody who is not a GM may undo: their own dice-free changes to what is theirs."""

from typing import Any

from bot.play import access, scenes
from bot.play.damage import targeting
from bot.play.rulesets import sheet_of
from bot.play.vehicles import vehicles
from bot.rules.adventuring.delve import Delve
from bot.rules.adventuring.game_time import GameTime
from bot.rules.attacks.attack_state import Attack, MeleeEngagement
from bot.rules.campaigns.campaign import Player
from bot.rules.scene import Scene
from bot.rules.sheets.character import Character
from bot.rules.text import bold
from bot.rules.things import Thing, Ticket
from bot.rules.treasure.loot import Haul, Loot
from bot.rules.treasure.stash import Stash
from bot.rules.vehicles.vehicle import Vehicle
from bot.store import history
from bot.store.journal import JournalEntry, ThingChange
from bot.store.transaction import Tx

_ASK_A_GM = "so only a GM can take it back. Ask one to `/undo` it."
# What whoever runs a scene may change on the sheets that have joined it.
# A condition's effect moves max HP and magic dice, and a fight's end refills counters.
_HARM_FIELDS: dict[str, Any] = {
    **dict.fromkeys(("hp", "body", "conditions", "max_hp", "effect_hp", "hp_owed"), True),
    **dict.fromkeys(("magic_dice", "max_magic_dice", "effect_dice", "dice_owed"), True),
    "features": {"__all__": {"used"}},
}
# These only follow from a change to something else, or are anybody's to change.
_UNOWNED_KINDS = (Player, Delve, MeleeEngagement, Attack, Ticket, Loot, Haul, Stash, GameTime)


def denial_reason(tx: Tx, entry: JournalEntry, reversible: list[ThingChange]) -> str:
    """Why the caller may not undo this; empty if they may, as far as `reversible` shows."""
    if tx.is_gm:
        return ""
    if entry.user_id != tx.caller.user_id:
        return "That change is somebody else's. They or a GM can take it back."
    versions = [(history.thing_before(tx, each), tx.get(Thing, each.id)) for each in reversible]
    if entry.dice is not None or any(_depended_on_chance(before) for before, _ in versions):
        return f"That involved dice or cards, {_ASK_A_GM}"
    # A scene that this change ended is no longer found among the open ones.
    run = [each for each, _ in versions if isinstance(each, Scene) and scenes.is_scene_gm(tx, each)]
    in_their_scene = {number for scene in run for number in scene.member_ids()}
    reasons = (_denial_for(tx, before, after, in_their_scene) for before, after in versions)
    return next((f"{reason}, {_ASK_A_GM}" for reason in reasons if reason), "")


def _depended_on_chance(before: Thing | None) -> bool:
    """The change answered a roll, as a Harm button or a broken helmet does, or moved a chase on."""
    is_chase = isinstance(before, Scene) and before.FAMILY == "chase" and before.round > 0
    return is_chase or isinstance(before, Attack | Ticket)


def _denial_for(tx: Tx, before: Thing | None, after: Thing | None, in_their_scene: set[int]) -> str:
    thing = after or before
    assert thing
    if isinstance(thing, Scene):
        moved_on = not isinstance(before, Scene) or before.step() != thing.step()
        return (
            f"That moved the {thing.FAMILY} on"
            if moved_on and not scenes.is_scene_gm(tx, thing)
            else ""
        )
    if isinstance(thing, Character):
        earlier = before if isinstance(before, Character) else thing
        if earlier.standing.hero_points > thing.standing.hero_points:
            return "That cost a hero point"
        may = _may_restore(tx, earlier, thing, thing.id in in_their_scene)
    elif isinstance(thing, Vehicle):
        may = any(vehicles.may_harm(tx, v) for v in (before, after) if isinstance(v, Vehicle))
    else:
        may = isinstance(thing, _UNOWNED_KINDS) or thing.owner() == tx.caller.user_id
    return "" if may else f"{bold(thing.title() or 'That')} is not yours to change"


def _may_restore(tx: Tx, earlier: Character, later: Character, in_their_scene: bool) -> bool:
    if access.may_change(tx, later) or (later.monster and in_their_scene):
        return True
    is_foe = later.monster is not None and targeting.shares_scene(tx, sheet_of(tx, later))
    only_harmed = earlier.model_dump(exclude=_HARM_FIELDS) == later.model_dump(exclude=_HARM_FIELDS)
    return only_harmed and (is_foe or in_their_scene or access.may_harm(tx, later))
