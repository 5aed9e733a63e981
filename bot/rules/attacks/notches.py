"""Kills, the notches that they earn, and when a notch's ability applies."""

from typing import Literal, get_args

from bot.rules import names
from bot.rules.attacks import weapons
from bot.rules.attacks.weapon_state import (
    MOST_KILLS,
    NOTCH_KILLS,
    Notch,
    Power,
    Situation,
    WeaponState,
)
from bot.rules.chance import Rng
from bot.rules.errors import Refusal
from bot.rules.events import TextEvent
from bot.rules.sheets.items import Item
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, fold, listing, plural

NotchChoice = Literal["die", "range", "ability"]
POWERS: tuple[Power, ...] = get_args(Power)
SITUATIONS: tuple[Situation, ...] = get_args(Situation)
# The rest can be read off the sheet or the tracker.
DECLARED_SITUATIONS = ("flanking", "nemesis", "screaming", "charging", "grappling")
_SITUATIONS_NEEDED: dict[Power, int] = {"edge": 1, "bite": 1, "sure": 2, "double": 2, "guard": 2}


def has_condition(sheet: Sheet, *words: str) -> bool:
    marked = (each for each in sheet.character.conditions if each.source != "spell")
    return any(word in fold(each.name) for each in marked for word in words)


def read_situations(typed: str) -> set[Situation]:
    hint = f"Use {listing(map(bold, SITUATIONS), 'or')}, with commas between them."
    parts = (part for part in typed.split(",") if part.strip())
    return {names.find(part, SITUATIONS, str, "situation", hint) for part in parts}


def active_powers(sheet: Sheet, notches: list[Notch], told: str, round_: int) -> list[str]:
    """The gains of the notches whose situations hold now, one per notch."""
    character = sheet.character
    seen: dict[Situation, bool] = {
        "wounded": 2 * character.hp < character.max_hp,
        "unhurt": character.hp >= character.max_hp,
        "opening": round_ == 1,
        "late": round_ >= 3,
        "grappling": has_condition(sheet, "grappl"),
        "dying": 4 * character.hp <= character.max_hp,
    }
    holding = read_situations(told) | {situation for situation, holds in seen.items() if holds}
    return [notch.gain for notch in notches if holding.issuperset(notch.situations)]


def ensure_weapon_state(sheet: Sheet, item: Item) -> WeaponState:
    """The item's stored weapon state, created if it has none."""
    item.arms = weapons.weapon_state_of(item, sheet.rules)
    return item.arms


def count_kill(sheet: Sheet, item: Item) -> TextEvent:
    arms = ensure_weapon_state(sheet, item)
    arms.kills = min(arms.kills + 1, MOST_KILLS)
    text = f"🗡️ {bold(item.name)} has {plural(arms.kills, 'kill')}"
    return TextEvent(text=text + (", and earns a **notch**." if arms.kills in NOTCH_KILLS else "."))


def add_notch(sheet: Sheet, item: Item, pick: NotchChoice, rng: Rng) -> TextEvent:
    arms = ensure_weapon_state(sheet, item)
    if not arms.notches_owed:
        raise Refusal(f"{bold(item.name)} has no notch to choose. `/item notch` shows its kills.")
    before = weapons.damage_of(item, sheet.rules)
    notch, rolled = _roll_ability(rng) if pick == "ability" else (Notch(gain=pick), "")
    arms.notches.append(notch)
    if pick == "die":
        rolled = weapons.damage_of(item, sheet.rules)
        if rolled == before:
            arms.notches.pop()
            raise Refusal(f"{bold(item.name)} has no larger die to go to. Choose another notch.")
    detail = f": {bold(rolled)}" if pick == "die" else rolled
    return TextEvent(text=f"🗡️ {bold(sheet.name)}'s {bold(item.name)} now {notch.words()}{detail}.")


def _roll_ability(rng: Rng) -> tuple[Notch, str]:
    faces = [rng.die(len(POWERS))]
    power = POWERS[faces[0] - 1]
    situations: list[Situation] = []
    while len(situations) < _SITUATIONS_NEEDED.get(power, 0):
        faces.append(rng.die(len(SITUATIONS)))
        if not _conflicts(situation := SITUATIONS[faces[-1] - 1], situations):
            situations.append(situation)
    return Notch(gain=power, situations=situations), f" (d10: {', '.join(map(str, faces))})"


def _conflicts(situation: Situation, chosen: list[Situation]) -> bool:
    """A second situation that repeats the first, or could never hold with it, is rolled again."""
    never = ({"unhurt", "wounded"}, {"unhurt", "dying"}, {"opening", "late"})
    return situation in chosen or {situation, *chosen} in never
