"""Marking and clearing conditions on sheets."""

from bot.play import access
from bot.play.damage import targeting
from bot.play.rulesets import clock_here
from bot.rules.adventuring import durations
from bot.rules.adventuring.durations import Clock, Duration
from bot.rules.attacks.attack_options import id_of
from bot.rules.effects.effect import read
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.sheets import conditions, derived
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.sheet_input import unless_none
from bot.rules.tables.inline_dice import roll_inline_dice
from bot.rules.text import bold, fold
from bot.store.transaction import Tx

MOST_TARGETS = 25


def condition_names(tx: Tx, target: access.CharacterRef) -> list[str]:
    """For autocomplete: the target's current conditions come first."""
    try:
        held = [each.name for each in access.find_character(tx, target).conditions]
    except Refusal:
        held = []
    common = (name for name in conditions.COMMON_CONDITIONS if name not in map(fold, held))
    return [*dict.fromkeys(held), *common]


def set_condition(
    tx: Tx,
    name: str,
    target: str | None,
    rounds: int | None,
    clear: bool,
    effect: str | None = None,
    duration: str | None = None,
) -> list[Event]:
    clear = clear or fold(name) == conditions.ALL_CONDITIONS
    for option, given in (("rounds", rounds), ("duration", duration), ("effect", effect)):
        if clear and given:
            raise Refusal(f"Give `{option}` to mark a condition, or `clear` to end one, not both.")
    if rounds and duration:
        raise Refusal("Give `rounds` or `duration`, not both.")
    clock, sheets = clock_here(tx), _targets(tx, target)
    lasting = _roll_duration(tx, duration, clock) if duration else Duration(rounds or 0)
    for sheet in sheets:
        if clear:
            tx.note(conditions.clear(sheet.character, name))
        else:
            stored = effect and read(unless_none(effect), sheet.effect_names())
            counted, minutes = lasting.rounds or None, lasting.minutes
            tx.note(conditions.mark(sheet.character, name, counted, stored, minutes, clock))
        derived.refresh(sheet)
    return tx.events


def _roll_duration(tx: Tx, typed: str, clock: Clock) -> Duration:
    marked, plain = roll_inline_dice(typed, tx.rng)
    duration = durations.read_typed(plain, clock.rules)
    if duration.minutes and not clock.rules.enabled:
        raise Refusal(
            "That needs game time. A GM can turn **Game time** on in `/campaign settings`. "
            "Until then, give `rounds`, or clear the condition by hand."
        )
    if plain != typed:
        tx.note(f"Duration: {marked}")
    return duration


def _targets(tx: Tx, typed: str | None) -> list[Sheet]:
    found = targeting.targets_or_self(tx, typed, MOST_TARGETS)
    for each in found:
        if not isinstance(each, Sheet):
            raise Refusal(f"{bold(each.name)} is a vehicle, and has no conditions. Name its crew.")
    return [access.sheet_to_harm(tx, id_of(each)) for each in found]
