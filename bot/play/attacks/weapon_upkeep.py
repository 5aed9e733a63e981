"""A weapon's kill count, notches and ammunition."""

from bot.play import access
from bot.rules import names
from bot.rules.attacks import ammunition, notches, weapon_selection
from bot.rules.attacks.attack_view import NotchOffer, WeaponKillsView, weapon_key
from bot.rules.attacks.notches import NotchChoice
from bot.rules.attacks.weapon_selection import weapon_items
from bot.rules.attacks.weapon_state import WeaponState
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.sheets.items import Item
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, plural
from bot.store.transaction import Tx


def weapon_names(tx: Tx, who: access.CharacterRef) -> list[str]:
    return weapon_selection.offered_names(access.sheet_to_edit(tx, who))


def carried_names(tx: Tx, who: access.CharacterRef) -> list[str]:
    return [item.name for item in weapon_items(access.sheet_to_act_as(tx, who))]


def kill_tally(
    tx: Tx, who: access.CharacterRef, weapon: str | None, kills: int | None
) -> WeaponKillsView:
    sheet = access.sheet_to_act_as(tx, who)
    if not sheet.rules.combat.notches:
        raise Refusal("Notches are off in these rules. A GM can look in `/campaign settings`.")
    owed = [item for item in weapon_items(sheet) if item.arms and item.arms.notches_owed]
    item = _find_weapon(sheet, weapon, owed)
    if kills is not None:
        notches.ensure_weapon_state(sheet, item).kills = kills
        tx.note(f"{bold(sheet.name)}'s {bold(item.name)} now has {plural(kills, 'kill')}.")
    return _tally(sheet, item)


def add_notch(
    tx: Tx, character_id: int, key: int, number: int, pick: NotchChoice
) -> WeaponKillsView:
    """`number` is how many notches the button saw, so that a double press counts once."""
    sheet = access.sheet_to_act_as(tx, character_id)
    item = next((each for each in weapon_items(sheet) if weapon_key(each.name) == key), None)
    if item is None or item.arms is None or len(item.arms.notches) != number:
        raise Refusal(
            "That notch has been chosen, or the weapon is gone. `/item notch` shows more."
        )
    tx.log(carved := notches.add_notch(sheet, item, pick, tx.rng_for(sheet.character.player_id)))
    return _tally(sheet, item, carved.line())


def reload(tx: Tx, who: access.CharacterRef, weapon: str | None, shots: int | None) -> list[Event]:
    sheet = access.sheet_to_act_as(tx, who)
    counted = [item for item in weapon_items(sheet) if ammunition.is_counted(sheet, item)]
    counted.sort(
        key=lambda item: not item.arms or (not item.arms.spent and item.arms.quiver == "full")
    )
    state = ammunition.reload(sheet, _find_weapon(sheet, weapon, counted), shots)
    return [tx.note(f"🏹 {bold(sheet.name)} reloads. {state}")]


def _find_weapon(sheet: Sheet, typed: str | None, likeliest: list[Item]) -> Item:
    if not (carried := weapon_items(sheet)):
        raise Refusal(f"{bold(sheet.name)} carries no weapon. Add one with `/item add`.")
    if typed:
        return names.find(typed, carried, names.by_name, "weapon", "`/sheet` lists them.")
    return (likeliest or carried)[0]


def _tally(sheet: Sheet, item: Item, news: str = "") -> WeaponKillsView:
    arms = item.arms or WeaponState()
    offer = NotchOffer(sheet.character.id, item.name, len(arms.notches))
    return WeaponKillsView(sheet.name, item.name, arms, offer if arms.notches_owed else None, news)
