"""Reveal hidden combatants."""

from collections.abc import Sequence
from itertools import groupby

from bot.play import access, scenes
from bot.rules.bestiary import spawning
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.fights import fight_order
from bot.rules.fights.fight import Combatant, Fight
from bot.rules.sheets.character import Character
from bot.store.transaction import Tx


def reveal(tx: Tx, fight: Fight, combatants: Sequence[Combatant]) -> None:
    """They are numbered only now, so that no gap in the numbers has given them away."""
    for name, alike in groupby(combatants, lambda each: each.reveal_as):
        band = list(alike)
        free = spawning.unused_names(name, len(band), tx.titles(Character).values())
        for combatant, numbered in zip(band, free, strict=True):
            if name:
                combatant.name = access.find_character(tx, combatant.thing_id).name = numbered
            combatant.hidden, combatant.reveal_as = False, ""
    appears = "appears" if len(combatants) == 1 else "appear"
    who = fight_order.list_names([each.name for each in combatants])
    fight.news = [*fight.news, tx.note(f"{who} {appears}!").line()]


def reveal_pressed(tx: Tx, scene_id: int, band: int) -> list[Event]:
    """Band 0 is everyone."""
    fight = scenes.pressed_by_gm(tx, Fight, scene_id, None, "reveal anyone")
    chosen = [each for each in fight.combatants if each.hidden and band in (0, each.band)]
    if not chosen:
        raise Refusal("They are no longer hidden. **GM's view** shows who is.")
    reveal(tx, fight, chosen)
    return tx.events


def hidden_bands(tx: Tx, scene_id: int) -> dict[int, list[str]]:
    """The names of those who are hidden, by band."""
    fight = scenes.pressed_by_gm(tx, Fight, scene_id, None, "see who is hidden")
    bands: dict[int, list[str]] = {}
    for each in fight.combatants:
        if each.hidden:
            bands.setdefault(each.band, []).append(each.reveal_as or each.name)
    return bands
