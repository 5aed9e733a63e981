"""A new character's weapons and armour, which can be picked again until set-up is done."""

from collections import Counter
from collections.abc import Sequence

from bot.rules.attacks import weapons
from bot.rules.errors import Refusal
from bot.rules.sheets import coins, gear, inventory
from bot.rules.sheets.character import CharacterSetup
from bot.rules.sheets.items import MOST_COUNT, NOTE_LENGTH, Item
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.sheet_input import clean_line
from bot.rules.text import NAME_LENGTH, bold, clean_name, clip

_MOST_CLASS_PICKS = 5  # of weapons, and of armour: as many as the Gear page takes


def require_setup(sheet: Sheet) -> CharacterSetup:
    if setup := sheet.character.setup:
        return setup
    raise Refusal(f"{bold(sheet.name)} is already set up. Use `/character edit` and `/item`.")


def armour_names(sheet: Sheet) -> list[str]:
    return [name for name, each in sheet.rules.gear.items() if each.worn_as]


def give_default_arms(sheet: Sheet) -> None:
    """Give its class's weapons and armour, or else the ruleset's."""
    setup, known = require_setup(sheet), sheet.class_rules
    usual = (known.arms if known else ()) or sheet.rules.creation.arms
    setup.armour = [name for name in usual if gear.make_item(name, sheet.rules).worn_as]
    setup.weapons = [name for name in usual if name not in setup.armour]
    _reissue_picks(sheet)


def give_class_kit(sheet: Sheet, names: Sequence[str]) -> None:
    """Swap the last class's items for these. With none, it has the ruleset's usual arms."""
    setup, character = require_setup(sheet), sheet.character
    for name, count in setup.class_items.items():
        purse = Counter(coins.purse_of(character))
        if held := inventory.find_exact(character, name):
            inventory.remove(character, held, min(count, held.count))
        elif amount := gear.as_coins(Item(name=name, count=min(count, MOST_COUNT)), sheet.rules):
            coins.set_purse(character, purse - Counter(amount))
    setup.class_items, setup.weapons, setup.armour = {}, [], []
    if not names:
        give_default_arms(sheet)
        return
    for name in names:
        item = gear.make_item(name, sheet.rules)
        picks = setup.armour if item.worn_as else setup.weapons
        if (item.worn_as or item.is_weapon) and len(picks) < _MOST_CLASS_PICKS:
            picks.append(name)
        else:
            count = item.count
            gear.add_to_sheet(sheet, item)
            setup.class_items[item.name] = setup.class_items.get(item.name, 0) + count
    _reissue_picks(sheet)


def pick_weapon(sheet: Sheet, place: int, name: str | None) -> None:
    """`place` counts from 0; no name leaves it empty."""
    require_setup(sheet).weapons[place : place + 1] = [name] if name else []
    _reissue_picks(sheet)


def pick_armour(sheet: Sheet, names: Sequence[str]) -> None:
    """A second suit, or shield, takes the place of the one that was there."""
    setup, places = require_setup(sheet), {}
    for name in sorted(names, key=lambda name: name not in setup.armour):
        worn_as = gear.make_item(name, sheet.rules).worn_as
        places[name if worn_as == "piece" else worn_as] = name
    setup.armour = list(places.values())
    _reissue_picks(sheet)


def take_as_spell(sheet: Sheet, pick: str, typed: str) -> None:
    """Name the spell that a pick is to be. With no name it is an ordinary thing again."""
    setup = require_setup(sheet)
    if not sheet.rules.creation.spell_picks or pick not in setup.weapons + setup.armour:
        raise Refusal("That is no longer one of the picks. Choose it again.")
    setup.as_spells.pop(pick, None)
    if name := clean_line(typed, "spell's name", NAME_LENGTH):
        setup.as_spells[pick] = name
    _reissue_picks(sheet)


def take_boon(sheet: Sheet, extra: str, improved: str, how: str) -> Item:
    """One more item of choice, or one improved."""
    setup, character = require_setup(sheet), sheet.character
    if not setup.has_boon:
        raise Refusal(f"{bold(sheet.name)} has already chosen. `/item` makes further changes.")
    if bool(extra.strip()) == bool(improved.strip()):
        raise Refusal("Name one more item, or one to improve: one of the two.")
    setup.has_boon = False
    if extra.strip():
        return inventory.receive(character, gear.make_item(extra, sheet.rules))
    item = inventory.find(character, improved)
    better = clean_name(how, "note", NOTE_LENGTH) if how.strip() else "the best of its kind"
    item.note = clip(f"Improved: {better.rstrip('.')}. {item.note}".rstrip(), NOTE_LENGTH)
    return item


def _reissue_picks(sheet: Sheet) -> None:
    """Remove the items of the previous picks, and add those of the current ones.

    What was dropped, given away or used up stays gone for as long as it is picked.
    """
    setup, character = require_setup(sheet), sheet.character
    returned = {
        item.name: inventory.remove(character, item, min(count, item.count))
        for item in list(character.items)
        if (count := setup.issued.get(item.name))
    }
    gone: Counter[str] = Counter()
    for name, count in setup.issued.items():
        gone[inventory.unnumbered(name)] += count - (
            returned[name].count if name in returned else 0
        )
    picks = Counter(setup.weapons + setup.armour)
    setup.as_spells = {pick: name for pick, name in setup.as_spells.items() if pick in picks}
    setup.issued = {}
    for pick, times in picks.items():
        item = gear.make_item(pick, sheet.rules)
        item.count *= times
        if pick in setup.as_spells:
            item.name, item.is_spell, item.slots = setup.as_spells[pick], True, 0
            item.count = 1
            if item.is_weapon:
                weapons.convert_to_spell(item, times)
        if old := returned.get(item.name):
            _keep_history(old, item)
        count, name = item.count, item.name
        if (left := count - gone.pop(inventory.unnumbered(name), 0)) > 0:
            item.count = left
            name = inventory.receive(character, item).name
        setup.issued[name] = setup.issued.get(name, 0) + count
    inventory.update_armour_hp(sheet)


def _keep_history(old: Item, new: Item) -> None:
    new.note = old.note
    if old.arms and new.arms:
        new.arms.kills, new.arms.notches = old.arms.kills, old.arms.notches
