"""Add, remove and equip a character's items."""

from functools import lru_cache
from itertools import count as counting
from typing import Protocol

from bot.rules import names
from bot.rules.errors import Refusal, require_within
from bot.rules.sheets import item_kinds
from bot.rules.sheets.character import MOST_HP, MOST_ITEMS, Character
from bot.rules.sheets.items import MOST_COUNT, Item
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import NAME_LENGTH, bold, fold

_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "fe"), ("ves", "f"))


class Holder(Protocol):
    """Whatever keeps stacks of items: a character, or a pile."""

    items: list[Item]

    @property
    def name(self) -> str: ...


def find(character: Holder, typed: str, hint: str = "") -> Item:
    hint = hint or f"`/item list` shows what {bold(character.name)} carries."
    if not names.matches(typed, character.items, names.by_name):
        held = find_exact(character, typed)
        if held or names.matches(_respelled(typed), character.items, names.by_name):
            typed = held.name if held else _respelled(typed)
    return names.find(typed, character.items, names.by_name, "item", hint)


def find_exact(character: Holder, name: str) -> Item | None:
    """The item of that whole name, where "torches" and "torch" name the same thing."""
    wanted = singulars(name)
    alike = [item for item in character.items if not set(wanted).isdisjoint(singulars(item.name))]
    return min(alike, key=lambda item: fold(item.name) != wanted[0], default=None)


def singulars(name: str) -> list[str]:
    """The folded name, then what it might be the plural of, or another spelling of."""
    head, of, rest = _respelled(name).partition(" of ")
    singular = (head.removesuffix(many) + one for many, one in _PLURALS if head.endswith(many))
    heads = [head, *singular]
    return list(dict.fromkeys([fold(name), *(each + of + rest for each in heads)]))


def _respelled(name: str) -> str:
    return fold(name).replace("armor", "armour").replace("chainmail", "chain mail")


def put(character: Holder, item: Item, loosely: bool = False) -> Item:
    """Add an item to an identical stack, or under a unique name. Returns the sheet's item.

    `loosely`, it also joins a stack that differs only by a plural, or by how many share a slot.
    """
    # Gems of one worth stack, though gems of another have made one of them "Gem (2)".
    name_of = unnumbered if item.worth else str
    for held in character.items:
        if fold(name_of(held.name)) == fold(name_of(item.name)) and _stats(held) == _stats(item):
            return _join(held, item)
    for held in character.items if loosely else ():
        is_namesake = _name_forms(name_of(held.name)) & _name_forms(name_of(item.name))
        if is_namesake and _stats(held) == _stats(item) | {"bundle": held.bundle}:
            return _join(held, item)
    where = "on a sheet" if isinstance(character, Character) else "in one pile"
    require_within(MOST_ITEMS, len(character.items) + 1, f"different items {where}")
    taken = {fold(held.name) for held in character.items}
    numbered = (f"{item.name[: NAME_LENGTH - 6]} ({number})" for number in counting(2))
    if fold(item.name) in taken:
        item.name = next(name for name in numbered if fold(name) not in taken)
    character.items.append(item)
    return item


def _join(held: Item, item: Item) -> Item:
    """Make one stack of two, which fills no more slots than they did apart."""
    require_within(MOST_COUNT, held.count + item.count, "of one item")
    apart = held.slots_filled + item.slots_filled
    held.count += item.count
    if held.slots_filled > apart:
        held.bundle = item.bundle
    return held


@lru_cache(maxsize=4 * MOST_ITEMS)
def _name_forms(name: str) -> frozenset[str]:
    return frozenset(singulars(name))


def unnumbered(name: str) -> str:
    """The name without the number that `put` may have given it."""
    stem, _, number = name.removesuffix(")").rpartition(" (")
    return stem if stem and number.isdecimal() else name


def take(character: Character, kind: str, count: int = 1) -> bool:
    """Use up items of this kind. With too few, nothing is taken."""
    stacks = [each for each in character.items if each.kind == kind]
    if sum(stack.count for stack in stacks) < count:
        return False
    for stack in stacks:
        if taken := min(count, stack.count):
            count -= remove(character, stack, taken).count
    return True


def remove(character: Holder, item: Item, count: int) -> Item:
    """Remove some of a stack from the sheet, and return them as an unequipped item."""
    if count > item.count:
        raise Refusal(f"{bold(character.name)} has only {item.count:,} of {bold(item.name)}.")
    if count == item.count:
        character.items = [held for held in character.items if held is not item]
    else:
        item.count -= count
    return item.model_copy(update={"count": count, "equipped": False}, deep=True)


def hand_over(giver: Holder, taker: Holder, item: Item, count: int, loosely: bool = False) -> None:
    if not item.can_be_handed_over:
        raise Refusal(f"{bold(item.name)} can't be handed over. `/item drop` removes it.")
    put(taker, remove(giver, item, count), loosely)


def rename(character: Character, item: Item, name: str) -> None:
    if any(fold(held.name) == fold(name) for held in character.items if held is not item):
        raise Refusal(f"{bold(character.name)} already has a {bold(name)}. Pick another name.")
    item.name, item.kind = name, item.kind or item_kinds.from_name(name)


def clear_fatigue(character: Character, kind: str = "fatigue") -> int:
    """Empty the slots that fatigue fills, or those of "hunger". Gives how much there was."""
    cleared = sum(item.count for item in character.items if item.kind == kind)
    character.items = [item for item in character.items if item.kind != kind]
    return cleared


def conflicting_items(character: Character, item: Item) -> list[Item]:
    """What is equipped in the place that this item needs."""
    others = [held for held in character.items if held.equipped and held is not item]
    if item.worn_as:
        return [held for held in others if held.worn_as == item.worn_as != "piece"]
    return [held for held in others if item.is_weapon and held.is_weapon and not held.worn_as]


def equip(character: Character, item: Item) -> list[Item]:
    """Equip an item, and return those that it displaced."""
    displaced = conflicting_items(character, item)
    for held in displaced:
        held.equipped = False
    item.equipped = True
    return displaced


def receive(character: Character, item: Item) -> Item:
    """`put`, and wear or wield it at once where its place is free."""
    held = put(character, item)
    if (held.worn_as or held.is_weapon) and not conflicting_items(character, held):
        held.equipped = True
    return held


def update_armour_hp(sheet: Sheet) -> None:
    """Where armour is max HP, bring that up to date. The damage taken stays as it is."""
    character = sheet.character
    due = sheet.armour_slots if sheet.rules.armour.mode == "meaty" else 0
    if due != character.armour_hp:
        shift_max_hp(character, due - character.armour_hp)
        character.armour_hp = due


def shift_max_hp(character: Character, change: int) -> None:
    """Change max HP and HP together, but never take HP to 0 or raise it from 0."""
    before = character.max_hp
    character.max_hp = max(1, min(MOST_HP, before + change))
    if character.hp > 0:
        character.hp = max(1, min(character.max_hp, character.hp + character.max_hp - before))


def _stats(item: Item) -> dict[str, object]:
    return item.model_dump(exclude={"name", "count", "equipped"})
