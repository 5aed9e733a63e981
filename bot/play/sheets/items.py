"""Inventory and coins."""

from dataclasses import replace

from bot.play import access
from bot.play.rulesets import sheet_of
from bot.play.sheets.characters import log_change
from bot.rules.errors import Refusal
from bot.rules.magic.spellbook import name_checksum
from bot.rules.sheets import coins as money
from bot.rules.sheets import derived, gear, inventory, typed_items
from bot.rules.sheets.gear import ItemOverrides
from bot.rules.sheets.items import BURDENS, Item
from bot.rules.sheets.sheet import Sheet, SheetUpdate
from bot.rules.sheets.worth import split_worth, worth_note
from bot.rules.text import bold, clean_name, clip, listing, safe
from bot.store.transaction import Tx

_MORE_COINS = " For more kinds, a GM changes **Coins** in `/campaign settings`."


def coin_names(tx: Tx, who: access.CharacterRef) -> list[str]:
    sheet = access.sheet_to_edit(tx, who)
    return list(money.offered_names(sheet.rules, money.purse_of(sheet.character)).values())


def names_to_add(tx: Tx, who: access.CharacterRef) -> list[str]:
    return [*coin_names(tx, who), *gear.known_names(access.sheet_to_edit(tx, who).rules)]


def names_held(tx: Tx, who: access.CharacterRef) -> list[str]:
    character = access.sheet_to_edit(tx, who).character
    purse = coin_names(tx, who) if money.purse_of(character) else []
    return [item.name for item in character.items] + purse


def add(
    tx: Tx, who: access.CharacterRef, typed: str, count: int | None, stated: ItemOverrides
) -> SheetUpdate:
    sheet = access.sheet_to_edit(tx, who)
    converted = money.convert_items(sheet.character, sheet.rules)
    is_held = typed_items.is_held(sheet.character, typed)
    typed, worth = (typed, 0) if is_held else split_worth(typed, sheet.rules)
    if worth and stated.worth is not None:
        raise Refusal("The name says what it is worth, so leave `worth` out.")
    typed, rolls = _roll_count(tx, sheet, typed, count)
    name, count = typed_items.split_count(sheet.character, typed, count, sheet.rules)
    if not worth and stated == ItemOverrides():
        purse = money.purse_of(sheet.character)
        is_one = count is None and money.denomination(name, sheet.rules, purse) is not None
        amount = typed_items.read_coins(name, 1 if is_one else count, sheet.rules, purse)
        if amount is not None:
            return _gain(tx, sheet, amount, *rolls, *converted)
    item = gear.make_item(typed, sheet.rules)
    like = inventory.find_exact(sheet.character, name)
    like = like or inventory.find_exact(sheet.character, item.name)
    if like and stated == ItemOverrides(worth=stated.worth) and not (like.arms or like.is_spell):
        # More of what is already carried has the numbers that it was given there.
        item = like.model_copy(update={"count": 1, "equipped": False})
    item.worth = worth or item.worth
    gear.apply_overrides(item, stated, sheet)
    item.count = count or item.count
    held = inventory.receive(sheet.character, item)
    line = f"{bold(sheet.name)} gains {held.label(count or item.count)}"
    if held.worth:
        line += f", {safe(worth_note(held, sheet.rules))}"
    if held is not item:
        line += f", and has {held.count:,}"
    elif held.equipped:
        line += f", and {'wears' if held.worn_as else 'wields'} it"
    return replace(_refit_and_log(tx, sheet, line + ".", *rolls, *converted), item=held)


def drop(tx: Tx, who: access.CharacterRef, typed: str, count: int | None) -> SheetUpdate:
    """Drop the whole stack, unless a count is given."""
    sheet = access.sheet_to_edit(tx, who)
    name, count, amount, rolls = _read_held(tx, sheet, typed, count)
    if amount is not None:
        return _spend(tx, sheet, amount, *rolls)
    item = inventory.find(sheet.character, name)
    gone = inventory.remove(sheet.character, item, count or item.count)
    did = "is rid of" if item.kind in BURDENS else "drops"
    line = f"{bold(sheet.name)} {did} {gone.label()}{_remaining_text(sheet, item)}."
    return _refit_and_log(tx, sheet, line, *rolls)


def give(
    tx: Tx, who: access.CharacterRef, typed: str, to: str, count: int | None
) -> list[SheetUpdate]:
    """Give one, unless a count is given. The giver comes first in the result."""
    sheet, taker = access.sheet_to_edit(tx, who), sheet_of(tx, access.find_revealed(tx, to))
    if taker.character is sheet.character:
        raise Refusal(f"{bold(sheet.name)} has it already. Name somebody else in `to`.")
    name, count, amount, rolls = _read_held(tx, sheet, typed, count)
    if amount is not None:
        money.spend(sheet.character, _require_some(amount), sheet.rules, bold(sheet.name))
        money.gain(taker.character, amount)
        what = bold(money.format_coins(amount, sheet.rules))
        left = f", and has {_balance(sheet)} left"
    else:
        item = inventory.find(sheet.character, name)
        inventory.hand_over(sheet.character, taker.character, item, count or 1)
        what, left = item.label(count or 1), _remaining_text(sheet, item)
    derived.refresh(taker)
    line = f"{bold(sheet.name)} gives {what} to {bold(taker.name)}{left}."
    return [_refit_and_log(tx, sheet, line, *rolls), SheetUpdate(taker)]


def equip(tx: Tx, who: access.CharacterRef, typed: str, off: bool) -> SheetUpdate:
    sheet = access.sheet_to_edit(tx, who)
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
    sheet = access.sheet_to_edit(tx, who)
    name, count, amount, rolls = _read_held(tx, sheet, typed, count)
    if amount is not None:
        return _spend(tx, sheet, amount, *rolls)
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
    sheet = access.sheet_to_edit(tx, who)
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
    if stated.worth is not None:
        line += f" It is {safe(worth_note(item, sheet.rules)) or 'worth nothing'}."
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


def coins(tx: Tx, who: access.CharacterRef, amount: int, coin: str | None = None) -> SheetUpdate:
    """Gain coins, or spend them where the amount is negative. With no `coin`, the largest."""
    if not amount:
        raise Refusal("Give an amount to gain, like `25`, or to spend, like `-10`.")
    sheet = access.sheet_to_edit(tx, who)
    key = money.denomination(coin or "coins", sheet.rules, money.purse_of(sheet.character))
    if key is None:
        known = listing(map(safe, coin_names(tx, who)), "or")
        more = "" if sheet.rules.inventory.denominations else _MORE_COINS
        raise Refusal(f"{bold(clip(coin or '', 40))} is no coin here. Use {known}.{more}")
    converted = money.convert_items(sheet.character, sheet.rules)
    return (_gain if amount > 0 else _spend)(tx, sheet, {key: abs(amount)}, *converted)


def _refit_and_log(tx: Tx, sheet: Sheet, *lines: str) -> SheetUpdate:
    derived.refresh(sheet)
    return log_change(tx, sheet, *lines)


def _gain(tx: Tx, sheet: Sheet, amount: money.Purse, *rolls: str) -> SheetUpdate:
    money.gain(sheet.character, _require_some(amount))
    return _log_coins(tx, sheet, "gains", amount, *rolls)


def _spend(tx: Tx, sheet: Sheet, amount: money.Purse, *rolls: str) -> SheetUpdate:
    money.spend(sheet.character, _require_some(amount), sheet.rules, bold(sheet.name))
    return _log_coins(tx, sheet, "spends", amount, *rolls)


def _log_coins(tx: Tx, sheet: Sheet, did: str, amount: money.Purse, *rolls: str) -> SheetUpdate:
    what = bold(money.format_coins(amount, sheet.rules))
    line = f"{bold(sheet.name)} {did} {what}, and has {_balance(sheet)}."
    return log_change(tx, sheet, line, *rolls)


def _balance(sheet: Sheet) -> str:
    return safe(money.format_balance(money.purse_of(sheet.character), sheet.rules))


def _require_some(amount: money.Purse) -> money.Purse:
    if not amount:
        raise Refusal("That is no coins at all. Give an amount of at least 1.")
    return amount


def _roll_count(tx: Tx, sheet: Sheet, typed: str, count: int | None) -> tuple[str, list[str]]:
    if typed_items.is_held(sheet.character, typed):
        return typed, []
    typed, rolls = gear.roll_count(typed, sheet.rules, tx.rng_for(sheet.character.player_id))
    if rolls and count:
        raise Refusal("The name has dice for how many, so leave `count` out.")
    return typed, rolls


def _read_held(
    tx: Tx, sheet: Sheet, typed: str, count: int | None
) -> tuple[str, int | None, money.Purse | None, list[str]]:
    """A name and count, the coins that they mean if they name no item, and lines to report."""
    character, rules = sheet.character, sheet.rules
    converted = money.convert_items(character, rules)
    typed, rolls = _roll_count(tx, sheet, typed, count)
    name, count = typed_items.split_count(character, typed, count, rules)
    amount = None
    if not typed_items.is_held(character, name):
        amount = typed_items.read_coins(name, count, rules, money.purse_of(character))
    return name, count, amount, rolls + converted


def _remaining_text(sheet: Sheet, item: Item) -> str:
    still_held = any(each is item for each in sheet.character.items)
    return f", and has {item.count:,} left" if still_held else ""
