"""Morale: when a side checks it, and who breaks."""

from collections.abc import Collection, Mapping, Sequence

from bot.rules.bestiary.stat_block import LEAST_MORALE, MOST_MORALE
from bot.rules.chance import Rng
from bot.rules.events import Event, TextEvent
from bot.rules.fights.fight import Combatant, Fight, MoraleCause, MoraleCheck, MoraleChoice, Side
from bot.rules.fights.fight_order import list_names
from bot.rules.sheets.character import Character
from bot.rules.text import listing

# A monster keeps its stat block's morale among its notes.
_IN_NOTES = {f"Morale {each}": each for each in range(LEAST_MORALE, MOST_MORALE + 1)}
_CAUSES: dict[MoraleCause, str] = {"death": "first death", "half": "half down"}
_CHOICES: dict[MoraleChoice, tuple[str, str]] = {
    "fled": ("🏃 {} flees.", "🏃 {} flee."),
    "surrendered": ("🏳️ {} surrenders.", "🏳️ {} surrender."),
    "steady": ("{} fights on.", "{} fight on."),
}


def morale_of(character: Character, usual: int) -> int:
    if character.hireling:
        return character.hireling.morale
    notes = character.monster.notes if character.monster else []
    return next((_IN_NOTES[each] for each in notes if each in _IN_NOTES), usual)


def breaks(morale: int, rolled: int) -> bool:
    return morale == LEAST_MORALE or rolled > morale


def causes_now(fight: Fight, side: Side, dead_ids: Collection[int]) -> list[MoraleCause]:
    members = fight.side(side)
    fallen = [each for each in members if each.is_down]
    happened: dict[MoraleCause, bool] = {
        "death": any(each.thing_id in dead_ids for each in fallen),
        "half": bool(fallen) and 2 * len(fallen) >= len(members),
    }
    return [cause for cause, has in happened.items() if has]


def causes_due(fight: Fight, side: Side, dead_ids: Collection[int]) -> list[MoraleCause]:
    """What has happened to a side that it has yet to check for."""
    checked = {cause for each in fight.morale_checks if each.side == side for cause in each.causes}
    return [cause for cause in causes_now(fight, side, dead_ids) if cause not in checked]


def roll(fight: Fight, check: MoraleCheck, morales: Mapping[int, int], rng: Rng) -> Event:
    """One roll for the side, against each one's own morale.

    The event leaves the roll out, since it would narrow a monster's morale down.
    """
    check.rolled = sum(rng.dice(2, 6))
    tested = [each for each in fight.side(check.side) if each.thing_id in morales]
    broken = [each for each in tested if breaks(morales[each.thing_id], check.rolled)]
    check.broken_ids = [each.thing_id for each in broken]
    for each in broken:
        each.morale = "broken"
    if broken:
        result = f"{_names(broken)} {'breaks' if len(broken) == 1 else 'break'}!"
    else:
        result = f"{_names(tested)} {'holds' if len(tested) == 1 else 'hold'}."
    return TextEvent(text=f"{_heading(check)}{result}", key=event_key(fight, check))


def withdraw(fight: Fight, check: MoraleCheck) -> None:
    """As if it had not been made, but for those whom the GM has already picked for."""
    fight.morale_checks.remove(check)
    fight.news = [each for each in fight.news if not each.startswith(_heading(check))]
    for each in fight.combatants:
        if each.thing_id in check.broken_ids and each.morale == "broken":
            each.morale = "steady"


def event_key(fight: Fight, check: MoraleCheck) -> str:
    return f"morale:{fight.id}:{check.side}:{check.causes[0]}"


def _heading(check: MoraleCheck) -> str:
    return f"Morale ({causes_text(check)}): "


def choose(broken: Sequence[Combatant], choice: MoraleChoice) -> Event:
    for each in broken:
        each.morale, each.is_out = choice, choice != "steady"
    return TextEvent(text=_CHOICES[choice][len(broken) > 1].format(_names(broken)))


def causes_text(check: MoraleCheck) -> str:
    return listing(_CAUSES[each] for each in check.causes)


def _names(combatants: Sequence[Combatant]) -> str:
    return list_names([each.name for each in combatants])
