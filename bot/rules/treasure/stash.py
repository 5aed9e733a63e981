"""What the party owns together, and moving things between it and a sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from pydantic import Field

from bot.rules import patterns as re
from bot.rules import slots
from bot.rules.errors import Refusal, require_within
from bot.rules.magic.spellbook import name_checksum
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets import coins, inventory, typed_items
from bot.rules.sheets.character import MOST_ITEMS
from bot.rules.sheets.coins import Purse
from bot.rules.sheets.inventory import Holder
from bot.rules.sheets.items import Item
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, fold, plural
from bot.rules.things import Thing

MOST_AT_ONCE = 10  # different items named in one move
_SEPARATOR = re.compile(r"(?i)(,(?!\d{3})(?: (?:and|plus|&) )?| (?:and|plus|&) )")
_MOST_JOINED = 4  # pieces of one name, such as `bell, book and candle`


class Stash(Thing):
    KIND = "stash"

    coins: Purse = {}
    items: list[Item] = Field([], max_length=MOST_ITEMS)

    @property
    def name(self) -> str:
        return "The stash"

    def slot(self) -> str:
        return slots.STASH


@dataclass(frozen=True, slots=True)
class StashContents:
    stash: Stash
    rules: Ruleset
    acting_as: Sheet | None


@dataclass(frozen=True, slots=True)
class Transfer:
    coins: Purse
    items: list[tuple[Item, int]]  # the source's own stacks, and how many of each


def read_transfer(source: Holder, held: Purse, money: str, items: str, rules: Ruleset) -> Transfer:
    """`money` is like `20 gp` or `all`, and `items` like `rope, 5 arrows` or `all`."""
    amount = held if fold(money) == "all" else coins.read_amount(money or "0", rules, held)
    listed = (each for line in items.splitlines() for each in _entries(source, line, rules))
    entries = list(islice(listed, MOST_AT_ONCE + 1))
    require_within(MOST_AT_ONCE, len(entries), "different items at once")
    stacks = []
    for entry in entries:
        if fold(entry) in ("all", "everything") and not typed_items.is_held(source, entry):
            stacks += [(item, item.count) for item in source.items if item.can_be_handed_over]
            continue
        name, count = _split_count(source, entry, rules)
        is_item = typed_items.is_held(source, name)
        if not is_item and (more := coins.parse(entry, rules, held)) is not None:
            amount = coins.add(amount, more)
        else:
            item = inventory.find(source, name, f"{bold(source.name)} has nothing like it.")
            stacks.append((item, item.count if count is None else count))
    if not (amount or stacks):
        raise Refusal("That moves nothing. Name some coins, or an item.")
    return Transfer(amount, stacks)


def _split_count(source: Holder, entry: str, rules: Ruleset) -> tuple[str, int | None]:
    """Only what is held can be meant, so any number before a name is a count. None is all."""
    found = re.fullmatch(r"(?i)(all|[1-9][0-9,]{0,8})(?: ?[x×])? (.+)", entry.strip())
    if found and not typed_items.is_held(source, entry):
        return found[2], None if fold(found[1]) == "all" else int(found[1].replace(",", ""))
    name, count = typed_items.split_count(source, entry, None, rules)
    return name, count or 1


def _entries(source: Holder, line: str, rules: Ruleset) -> Iterator[str]:
    """Split at commas and "and", except within the name of an item that is held."""
    pieces, start = _SEPARATOR.split(line), 0  # Every other piece is a separator.
    while start < len(pieces):
        end = start + 1
        if pieces[start].strip():
            for longer in (*range(start + 3, start + 2 * _MOST_JOINED, 2), len(pieces)):
                name, _ = _split_count(source, "".join(pieces[start:longer]), rules)
                end = max(end, longer) if inventory.find_exact(source, name) else end
            yield "".join(pieces[start:end]).strip()
        start = end + 1


def find_picked(source: Holder, keys: Sequence[int]) -> list[Item]:
    by_key = {name_checksum(item.name): item for item in source.items}
    if not by_key.keys() >= set(keys):
        raise Refusal(f"{bold(source.name)} no longer has that. Pick again from what is there now.")
    return [by_key[key] for key in keys]


def put_in(stash: Stash, sheet: Sheet, wanted: Transfer) -> list[str]:
    """Returns what moved, as Markdown."""
    coins.spend(sheet.character, wanted.coins, sheet.rules, bold(sheet.name))
    stash.coins = coins.add(stash.coins, wanted.coins)
    return _move_items(sheet.character, stash, wanted, sheet.rules)


def take_out(stash: Stash, sheet: Sheet, wanted: Transfer) -> list[str]:
    """Returns what moved, as Markdown."""
    if sheet.character.body.dead:
        raise Refusal(f"{bold(sheet.name)} is dead. Pick another with `/character use`.")
    stash.coins = coins.pay(stash.coins, wanted.coins, sheet.rules, stash.name)
    coins.gain(sheet.character, wanted.coins)
    return _move_items(stash, sheet.character, wanted, sheet.rules)


def _move_items(source: Holder, target: Holder, wanted: Transfer, rules: Ruleset) -> list[str]:
    moved = [bold(coins.format_coins(wanted.coins, rules))] if wanted.coins else []
    if len({id(item) for item, _ in wanted.items}) < len(wanted.items):
        raise Refusal("An item is named twice. Name it once, with how many, like `5 arrows`.")
    moved += [item.label(count) for item, count in wanted.items[:MOST_AT_ONCE]]
    if unnamed := len(wanted.items[MOST_AT_ONCE:]):
        moved.append(plural(unnamed, "other item"))
    for item, count in wanted.items:
        inventory.hand_over(source, target, item, count, loosely=True)
    return moved
