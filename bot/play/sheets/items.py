"""Inventory and coins."""

from dataclasses import replace

from bot.play import access
from bot.play.rulesets import sheet_of
from bot.play.sheets.characters import log_change
from bot.rules.errors import Refusal
from bot.rules.magic.spellbook import name_checksum
from bot.rules.sheets import derived, gear, inventory
from bot.rules.sheets.gear import ItemOverrides
from bot.rules.sheets.items import BURDENS, Item
from bot.rules.sheets.sheet import Sheet, SheetUpdate
from bot.rules.text import bold, clean_name, fold, listing, safe
from bot.store.transaction import Tx


def names_to_add(tx: Tx, who: access.CharacterRef) -> list[str]:
    sheet = access.sheet_to_act_as(tx, who)
    return [sheet.rules.inventory.money.capitalize(), *gear.known_names(sheet.rules)]


def names_held(tx: Tx, who: access.CharacterRef) -> list[str]:
    sheet = access.sheet_to_act_as(tx, who)
    purse = [sheet.rules.inventory.money.capitalize()] if sheet.character.coins else []
    return [item.name for item in sheet.character.items] + purse


def add(
    tx: Tx, who: access.CharacterRef, typed: str, count: int | None, stated: ItemOverrides
) -> SheetUpdate:
    sheet = access.sheet_to_act_as(tx, who)
    typed, rolls = _roll_count(tx, sheet, typed, count)
    name, count = _split_count(sheet, typed, count)
    if gear.is_money(name, sheet.rules) and stated == ItemOverrides():
        return _pay(tx, sheet, count or 1, *rolls)
    item = gear.make_item(typed, sheet.rules)
    like = inventory.find_exact(sheet.character, name)
    like = like or inventory.find_exact(sheet.character, item.name)
    if like and stated == ItemOverrides() and not (like.arms or like.is_spell):
        # More of what is already carried has the numbers that it was given there.
        item = like.model_copy(update={"count": 1, "equipped": False})
    gear.apply_overrides(item, stated, sheet)
    item.count = count or item.count
    held = inventory.receive(sheet.character, item)
    line = f"{bold(sheet.name)} gains {held.label(count or item.count)}"
    if held is not item:
        line += f", and has {held.count:,}"
    elif held.equipped:
        line += f", and {'wears' if held.worn_as else 'wields'} it"
    return replace(_refit_and_log(tx, sheet, line + ".", *rolls), item=held)


def drop(tx: Tx, who: access.CharacterRef, typed: str, count: int | None) -> SheetUpdate:
    """Drop the whole stack, unless a count is given."""
    sheet = access.sheet_to_act_as(tx, who)
    typed, rolls = _roll_count(tx, sheet, typed, count)
    name, count = _split_count(sheet, typed, count)
    if _means_coins(sheet, name):
        return _pay(tx, sheet, -_require_count(count), *rolls)
    item = inventory.find(sheet.character, name)
    gone = inventory.remove(sheet.character, item, count or item.count)
    did = "is rid of" if item.kind in BURDENS else "drops"
    line = f"{bold(sheet.name)} {did} {gone.label()}{_remaining_text(sheet, item)}."
    return _refit_and_log(tx, sheet, line, *rolls)


def give(
    tx: Tx, who: access.CharacterRef, typed: str, to: str, count: int | None
) -> list[SheetUpdate]:
    """Give one, unless a count is given. The giver comes first in the result."""
    sheet, taker = access.sheet_to_act_as(tx, who), sheet_of(tx, access.find_character(tx, to))
    if taker.character is sheet.character:
        raise Refusal(f"{bold(sheet.name)} has it already. Name somebody else in `to`.")
    typed, rolls = _roll_count(tx, sheet, typed, count)
    name, count = _split_count(sheet, typed, count)
    if _means_coins(sheet, name):
        inventory.adjust_coins(sheet.character, -(amount := _require_count(count)))
        inventory.adjust_coins(taker.character, amount)
        what, left = bold(sheet.money(amount)), f", and has {sheet.character.coins:,} left"
    else:
        item = inventory.find(sheet.character, name)
        if item.kind in BURDENS or item.is_spell:
            raise Refusal(f"{bold(item.name)} can't be handed over. `/item drop` removes it.")
        given = inventory.remove(sheet.character, item, count or 1)
        what, left = given.label(), _remaining_text(sheet, item)
        inventory.put(taker.character, given)
        derived.refresh(taker)
    line = f"{bold(sheet.name)} gives {what} to {bold(taker.name)}{left}."
    return [_refit_and_log(tx, sheet, line, *rolls), SheetUpdate(taker)]


def equip(tx: Tx, who: access.CharacterRef, typed: str, off: bool) -> SheetUpdate:
    sheet = access.sheet_to_act_as(tx, who)
    item = inventory.find(sheet.character, typed)
    if item.kind in BURDENS:
        raise Refusal(f"{bold(item.name)} is nothing to wear or wield.")
    if off:
        item.equipped = False
        line = f"{'takes off' if item.worn_as else 'puts away'} {bold(item.name)}"
    else:
        displaced = [bold(each.name) for each in inventory.equip(sheet.character, item)]
        line = f"{'wears' if item.worn_as else 'wields'} {bold(item.name)}"
        line += f" in place of {listing(displaced)}" if displaced else ""
    return replace(_refit_and_log(tx, sheet, f"{bold(sheet.name)} {line}."), item=item)


def use(tx: Tx, who: access.CharacterRef, typed: str, count: int | None) -> SheetUpdate:
    sheet = access.sheet_to_act_as(tx, who)
    typed, rolls = _roll_count(tx, sheet, typed, count)
    name, count = _split_count(sheet, typed, count)
    if _means_coins(sheet, name):
        return _pay(tx, sheet, -_require_count(count), *rolls)
    item = inventory.find(sheet.character, name)
    if item.kind == "canister":
        raise Refusal("`/vehicle refuel` pours it into a tank. `/item drop` only removes it.")
    if item.kind in (*BURDENS, "body") or (item.count == 1 and (item.is_weapon or item.worn_as)):
        raise Refusal(f"{bold(item.name)} isn't used up. Try `/item equip`, or `/item drop`.")
    used = inventory.remove(sheet.character, item, count or 1)
    did = {"ration": "eats", "torch": "lights"}.get(item.kind, "uses")
    left = _remaining_text(sheet, item) or ", the last"
    lines = [f"{bold(sheet.name)} {did} {used.label()}{left}.", *rolls]
    if item.kind == "ration" and inventory.clear_fatigue(sheet.character, "hunger"):
        lines.append("The hunger is gone.")
    return _refit_and_log(tx, sheet, *lines, *([safe(item.note)] if item.note else []))


def edit(
    tx: Tx, who: access.CharacterRef, typed: str, rename: str | None, stated: ItemOverrides
) -> SheetUpdate:
    sheet = access.sheet_to_act_as(tx, who)
    item = inventory.find(sheet.character, typed)
    if rename is None and stated == ItemOverrides():
        raise Refusal("Say what to change: `rename`, `slots`, `damage`, `armour`, `effect`…")
    was = item.name
    if rename is not None:
        inventory.rename(sheet.character, item, clean_name(rename, "item's name"))
    gear.apply_overrides(item, stated, sheet)
    if item.equipped:
        inventory.equip(sheet.character, item)
    line = f"{bold(sheet.name)}'s {bold(was)} is changed."
    return replace(_refit_and_log(tx, sheet, line), item=item)


def name_by_key(tx: Tx, character_id: int, key: int) -> str:
    """The item that a button was made for."""
    sheet = access.sheet_to_act_as(tx, character_id)
    for item in sheet.character.items:
        if name_checksum(item.name) == key:
            return item.name
    raise Refusal(f"{bold(sheet.name)} no longer has that item. `/item edit` changes any other.")


def give_numbers(tx: Tx, character_id: int, key: int, stated: ItemOverrides) -> SheetUpdate:
    return edit(tx, character_id, name_by_key(tx, character_id, key), None, stated)


def coins(tx: Tx, who: access.CharacterRef, amount: int) -> SheetUpdate:
    if not amount:
        raise Refusal("Give an amount to gain, like `25`, or to spend, like `-10`.")
    return _pay(tx, access.sheet_to_act_as(tx, who), amount)


def _refit_and_log(tx: Tx, sheet: Sheet, *lines: str) -> SheetUpdate:
    derived.refresh(sheet)
    return log_change(tx, sheet, *lines)


def _pay(tx: Tx, sheet: Sheet, amount: int, *rolls: str) -> SheetUpdate:
    inventory.adjust_coins(sheet.character, amount)
    did = f"{'gains' if amount > 0 else 'spends'} {bold(sheet.money(abs(amount)))}"
    line = f"{bold(sheet.name)} {did}, and has {sheet.character.coins:,}."
    return log_change(tx, sheet, line, *rolls)


def _roll_count(tx: Tx, sheet: Sheet, typed: str, count: int | None) -> tuple[str, list[str]]:
    if fold(typed) in (fold(item.name) for item in sheet.character.items):
        return typed, []
    typed, rolls = gear.roll_count(typed, sheet.rules, tx.rng_for(sheet.character.player_id))
    if rolls and count:
        raise Refusal("The name has dice for how many, so leave `count` out.")
    return typed, rolls


def _split_count(sheet: Sheet, typed: str, count: int | None) -> tuple[str, int | None]:
    """A count may be typed in the name, unless that is an item's whole name."""
    if fold(typed) in (fold(item.name) for item in sheet.character.items):
        return typed, count
    name, in_name = gear.split_count(typed, sheet.rules)
    if count and in_name and count != in_name:
        raise Refusal(f"The name says {in_name:,} and `count` says {count:,}. Give only one.")
    return name, count or in_name


def _means_coins(sheet: Sheet, name: str) -> bool:
    held = (fold(item.name) for item in sheet.character.items)
    return gear.is_money(name, sheet.rules) and fold(name) not in held


def _require_count(count: int | None) -> int:
    if count is None:
        raise Refusal("Say how many with `count`.")
    return count


def _remaining_text(sheet: Sheet, item: Item) -> str:
    still_held = any(each is item for each in sheet.character.items)
    return f", and has {item.count:,} left" if still_held else ""
