"""Delete monsters that no scene needs, which frees their names."""

from collections.abc import Iterable

from bot.rules import slots
from bot.rules.scene import Scene
from bot.rules.sheets.character import Character
from bot.store.transaction import Tx


def delete_unused(tx: Tx, thing_ids: Iterable[int]) -> None:
    """Delete those of these that are monsters in no open scene."""
    if not (monsters := tx.slots_under(slots.MONSTER).keys() & set(thing_ids)):
        return
    busy = {number for scene in tx.scan(Scene, slots.OPEN_SCENES) for number in scene.member_ids()}
    for number in monsters - busy:
        if character := tx.get(Character, number):
            tx.delete(character)


def delete_orphans(tx: Tx) -> None:
    """Delete monsters whose scene ended, or dropped them, without deleting them."""
    # One made in this transaction has yet to be put in its scene.
    new = {number for number, held in tx.held.items() if not held.stored}
    monsters = tx.summaries(Character, tx.slots_under(slots.MONSTER).keys() - new)
    delete_unused(tx, [each.id for each in monsters.values() if each.for_scene])
