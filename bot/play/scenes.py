"""What every chase and fight shares: opening one, its GM, stale presses and ending."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from bot.play import batches
from bot.play.bestiary import monster_cleanup
from bot.play.chases import guest_cleanup
from bot.play.sheets import roster
from bot.rules import slots
from bot.rules.errors import Refusal
from bot.rules.events import Event, TextEvent
from bot.rules.scene import Scene, SceneFamily, StalePress
from bot.rules.sheets.character import Character
from bot.rules.text import bold
from bot.store.boards import board_of
from bot.store.transaction import Tx

S = TypeVar("S", bound=Scene)
# What each kind of scene provides, by its `KIND`.
Bringers = Mapping[str, Callable[[Tx, Any, str | int], None]]
Deciders = Mapping[str, Callable[[Tx, Any, bool], None]]
COMMAND = {"chase": "/chase", "fight": "/combat"}
MOST_OPEN = 200  # in a campaign
SHOWN_AFTER_ENDING = 24 * 60 * 60
_ENDED_LOOKED_AT = 10
_LEFT_OUT_NAMED = 5


def open_here(tx: Tx, family: SceneFamily) -> Scene | None:
    return tx.one_in_slot(Scene, slots.scene(family, tx.caller.channel_id))


def current(tx: Tx, family: SceneFamily) -> Scene:
    if scene := open_here(tx, family):
        return scene
    raise Refusal(
        f"There is no {family} in this channel. Start one with `{COMMAND[family]} start`."
    )


def latest(tx: Tx, family: SceneFamily) -> Scene:
    """The open scene, or one that ended lately: its last reply may have been lost."""
    if scene := open_here(tx, family):
        return scene
    slot = slots.scene(family, tx.caller.channel_id, ended=True)
    ended = [number for number, each in tx.slots_under(slot).items() if each == slot]
    for number in reversed(ended[-_ENDED_LOOKED_AT:]):
        scene = tx.get(Scene, number)
        if scene and tx.now - board_of(tx, scene).phase_began < SHOWN_AFTER_ENDING:
            return scene
    return current(tx, family)


def begin(tx: Tx, model: type[S], **fields: object) -> S:
    """Open a scene in the caller's channel, with the caller as its GM unless `gm_id` is given."""
    family = model.FAMILY
    if open_here(tx, family):
        raise Refusal(
            f"This channel already has a {family}. See it with `{COMMAND[family]} show`, "
            f"close it with `{COMMAND[family]} end`, or use another channel or thread."
        )
    if len(tx.slots_under(slots.OPEN_SCENES)) >= MOST_OPEN:
        raise Refusal(
            f"The limit is {MOST_OPEN} open fights and chases in a campaign. "
            "End one first: `/campaign scenes` shows a GM where they are."
        )
    frame = {
        "channel_id": tx.caller.channel_id,
        "gm_id": tx.caller.user_id,
        "ruleset": tx.campaign.ruleset,
        "revision": tx.campaign.revision,
    }
    return tx.add(model.model_validate(frame | fields))


def pressed(tx: Tx, model: type[S], scene_id: int, phase: int | None) -> S:
    """The open scene that a button names. `phase` None takes a button of any phase."""
    scene = tx.get(model, scene_id)
    if scene is None:
        raise Refusal("That game is no longer here, so its buttons do nothing.")
    family = scene.FAMILY
    if scene.ended:
        raise Refusal(f"That {family} is over. Start another with `{COMMAND[family]} start`.")
    if phase is not None and phase != board_of(tx, scene).phase:
        if tx.caller.user_id in scene.awaited():
            raise StalePress(f"The {family} has moved on, and is waiting for you.", scene.id)
        raise Refusal(
            f"The {family} has moved on. Use its latest buttons, or `{COMMAND[family]} show`."
        )
    return scene


def phase_of(tx: Tx, scene: Scene) -> int:
    """The phase that buttons made now must name, counting what this transaction has changed."""
    before = tx.held[scene.id].original()
    return board_of(tx, scene).phase + (isinstance(before, Scene) and before.step() != scene.step())


def is_scene_gm(tx: Tx, scene: Scene) -> bool:
    return tx.caller.user_id == scene.gm_id or tx.is_gm


def require_scene_gm(tx: Tx, scene: Scene, to_do: str) -> None:
    if not is_scene_gm(tx, scene):
        whom = f"<@{scene.gm_id}>" if scene.gm_id else "one of the campaign's GMs"
        raise Refusal(f"Only this {scene.FAMILY}'s GM can {to_do}. Ask {whom}.")


def pressed_by_gm(tx: Tx, model: type[S], scene_id: int, phase: int | None, to_do: str) -> S:
    require_scene_gm(tx, scene := pressed(tx, model, scene_id, phase), to_do)
    return scene


def end(tx: Tx, scene: Scene) -> None:
    require_scene_gm(tx, scene, "end it")
    scene.ended = True
    monster_cleanup.delete_unused(tx, scene.member_ids())
    guest_cleanup.delete_unused(tx)
    # One that never left its lobby gets no heading in the recap.
    heading = scene.FAMILY if scene.round else None
    tx.log(TextEvent(text=f"{bold(tx.caller.name)} ends the {scene.FAMILY}.", heading=heading))


def end_here(tx: Tx, family: SceneFamily) -> list[Event]:
    end(tx, current(tx, family))
    return tx.events


def end_chase(tx: Tx, deciders: Deciders) -> tuple[list[Event], tuple[int, int] | None]:
    """Gives the scene's id and phase too, where its outcome can still be recorded."""
    end(tx, chase := current(tx, "chase"))
    undecided = (chase.id, phase_of(tx, chase)) if _is_undecided(chase, deciders) else None
    return tx.events, undecided


def end_pressed(tx: Tx, scene_id: int, phase: int) -> None:
    end(tx, pressed(tx, Scene, scene_id, phase))


def needs_outcome(tx: Tx, deciders: Deciders, scene_id: int, phase: int) -> bool:
    """Whether End should first ask how the scene came out."""
    scene = pressed_by_gm(tx, Scene, scene_id, phase, "end it")
    return _is_undecided(scene, deciders)


def _is_undecided(scene: Scene, deciders: Deciders) -> bool:
    return bool(scene.round) and scene.KIND in deciders and scene.party_won() is None


def end_with_outcome(
    tx: Tx, deciders: Deciders, scene_id: int, phase: int, party_won: bool
) -> None:
    """End a chase with this result, or give one to a chase that `/chase end` left without."""
    scene = tx.get(Scene, scene_id)
    if not (scene and _is_undecided(scene, deciders) and phase == board_of(tx, scene).phase):
        scene = pressed(tx, Scene, scene_id, phase)
    require_scene_gm(tx, scene, "end it")
    had_ended = scene.ended
    if _is_undecided(scene, deciders):
        scene.ended = False  # A game decides only an open scene.
        deciders[scene.KIND](tx, scene, party_won)
    if had_ended:
        scene.ended = True
    else:
        end(tx, scene)


def bring_party(tx: Tx, bringers: Bringers, scene_id: int, phase: int) -> str:
    """`enter_party` from a board, which is refused where it would bring nobody."""
    scene = pressed_by_gm(tx, Scene, scene_id, phase, "bring the party")
    if not roster.party(tx):
        raise Refusal("Nobody has a living character here. Make one with `/character create`.")
    before = scene.member_ids()
    left_out = enter_party(tx, scene, bringers[scene.KIND])
    if scene.member_ids() == before:
        raise Refusal(left_out or f"The whole party is already in this {scene.FAMILY}.")
    return left_out


def enter_party(tx: Tx, scene: S, bring: Callable[[Tx, S, int], None]) -> str:
    """Enter the active characters and their hirelings. Returns who couldn't come, and why."""
    party = roster.party(tx)
    party += roster.hirelings_of(tx, [each.id for each in party])
    # Whoever opened the scene may enter others' characters in it, though not a campaign's GM.
    caller, tx.caller = tx.caller, replace(tx.caller, manages_server=True)
    left_out, waiting = [], [each for each in party if each.id not in scene.member_ids()]
    tried = waiting[: len(batches.first(waiting))]
    for each in tried:
        try:
            if each.id not in scene.member_ids():
                bring(tx, scene, each.id)
        except Refusal as refusal:
            left_out.append(f"{bold(each.name)} is left out: {refusal}")
    tx.caller = caller
    lines = left_out[:_LEFT_OUT_NAMED]
    if more := len(left_out) - len(lines) + len(waiting) - len(tried):
        lines.append(f"Left out: {more:,} more of the party. They can try **Join**.")
    return "\n".join(lines)


def enter_hirelings(
    tx: Tx, scene: Scene, employer: Character | None, enter: Callable[[Character], None]
) -> None:
    """Enter the hirelings of somebody who has just joined. One who can't come stops nobody."""
    hired = roster.hirelings_of(tx, [employer.id]) if employer else []
    for sheet in roster.load(tx, [each.id for each in hired]):
        try:
            if sheet.character.id not in scene.member_ids():
                enter(sheet.character)
        except Refusal as refusal:
            tx.note(f"{bold(sheet.name)} is left out: {refusal}")


def add_to_chase(tx: Tx, bringers: Bringers, name: str) -> list[Event]:
    chase = current(tx, "chase")
    bringers[chase.KIND](tx, chase, name)
    return tx.events


def nudge(tx: Tx, scene_id: int) -> tuple[Scene, list[int]]:
    scene = pressed(tx, Scene, scene_id, None)
    awaited = [
        user for user in scene.awaited() or [scene.gm_id] if user not in (0, tx.caller.user_id)
    ]
    if not awaited:
        raise Refusal(f"The {scene.FAMILY} is waiting only for you.")
    return scene, list(dict.fromkeys(awaited))
