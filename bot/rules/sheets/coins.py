"""Coins in denominations: count, add, pay with change, read and write them.

A purse means the same under any rules, so changing them loses no coin. Its key `LARGEST` is
whichever coin is the largest, and any other is a smaller coin's short name, such as "sp".
"""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated

from pydantic import Field

from bot.rules import patterns as re
from bot.rules.errors import Refusal, require_within
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets.character import MOST_COINS, MOST_DENOMINATIONS, Character
from bot.rules.sheets.inventory import singulars, unnumbered
from bot.rules.sheets.items import Item
from bot.rules.text import NAME_LENGTH, bold, clip, code, fold, safe

LARGEST = ""
Purse = Annotated[
    dict[Annotated[str, Field(max_length=NAME_LENGTH)], Annotated[int, Field(ge=1, le=MOST_COINS)]],
    Field(max_length=MOST_DENOMINATIONS + 1),
]
Coins = Mapping[str, int]

_ANY_MONEY = ("coin", "money")
_GOLD = ("gold", "gp", "gold piece", "gold coin")
_AMOUNT = re.compile(r"([0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15}) ?(\D.*)")


def purse_of(character: Character) -> Purse:
    """A copy: `set_purse` stores a changed one."""
    return add({LARGEST: character.coins}, character.small_coins)


def set_purse(character: Character, purse: Coins) -> None:
    small = add(purse)
    character.coins, character.small_coins = small.pop(LARGEST, 0), small


def add(*purses: Coins) -> Purse:
    """All of them together. Refuses a total past the limits."""
    total: Counter[str] = Counter()
    for purse in purses:
        total.update(purse)
    total = +total
    require_within(MOST_COINS, max(total.values(), default=0), "coins in a purse")
    require_within(MOST_DENOMINATIONS, len(total.keys() - {LARGEST}), "kinds of small coin")
    return dict(total)


def rates(rules: Ruleset) -> dict[str, int]:
    """Each coin's value in the smallest, largest first. It holds with denominations off too."""
    largest, *smaller = rules.inventory.coins
    return {LARGEST: largest.value} | {coin.short: coin.value for coin in smaller}


def largest_value(rules: Ruleset) -> int:
    """Divide a `value` or an `Item.worth` by this for gp, or for plain coins."""
    return rates(rules)[LARGEST]


def value(purse: Coins, rules: Ruleset) -> int:
    """In the smallest coin. Coins that these rules don't name count for nothing."""
    known = rates(rules)
    return sum(known.get(key, 0) * count for key, count in _merged(purse, rules).items())


def starting_coin(rules: Ruleset) -> str:
    """The purse key of a new character's money."""
    return list(rates(rules))[-1] if rules.creation.coins_are == "smallest" else LARGEST


def from_value(amount: int, rules: Ruleset) -> dict[str, int]:
    """The fewest coins that make this value."""
    purse = {}
    for key, rate in rates(rules).items():
        purse[key], amount = divmod(amount, rate)
    return {key: count for key, count in purse.items() if count}


def pay(purse: Coins, price: Coins, rules: Ruleset, payer: str) -> Purse:
    """What is left, with change where the coins named run short. `payer` is Markdown."""
    if not all(purse.get(key, 0) >= count for key, count in price.items()):
        purse = _merged(purse, rules)
    left, short = Counter(purse) - Counter(price), Counter(price) - Counter(purse)
    known, owed = rates(rules), value(short, rules)
    if short.keys() - known.keys() or value(left, rules) < owed:
        has, wanted = format_balance(purse, rules), format_balance(price, rules)
        raise Refusal(f"{payer} has only {safe(has)}, not {safe(wanted)}.")
    for key, rate in known.items():
        smaller = sum(left[each] * less for each, less in known.items() if less < rate)
        spent = min(left[key], max(0, owed) // rate)
        spent += owed - spent * rate > smaller
        left[key] -= spent
        owed -= spent * rate
    return add(left, from_value(-owed, rules))


def gain(character: Character, amount: Coins) -> None:
    set_purse(character, add(purse_of(character), amount))


def spend(character: Character, price: Coins, rules: Ruleset, payer: str) -> None:
    try:
        set_purse(character, pay(purse_of(character), price, rules, payer))
    except Refusal as short:
        for item in character.items if rules.inventory.denominations else ():
            if _named_coins(item.name.rpartition(" of ")[2], rules):
                raise Refusal(
                    f"{short} {item.label()} is an item, not coins in the purse. "
                    "To spend it, `/item drop` it and add the amount with `/item coins`."
                ) from None
        raise


def convert_items(character: Character, rules: Ruleset) -> list[str]:
    """Move to the purse the coins that were added as items before denominations were on.

    Returns a line that says so, if there were any.
    """
    moved: Purse = {}
    for item in list(character.items) if rules.inventory.denominations else ():
        with suppress(Refusal):  # What the purse has no room for stays an item.
            if _is_plain(item, rules) and (each := _named_coins(item.name, rules)):
                amount = {key: count * item.count for key, count in each.items()}
                gain(character, amount)
                character.items.remove(item)
                moved = add(moved, amount)
    what = bold(format_coins(moved, rules))
    return [f"💰 {what} moved from the items to the purse."] if moved else []


def _named_coins(name: str, rules: Ruleset) -> Purse | None:
    """What one item called `Silver` or `35 sp` would be as coins."""
    name = unnumbered(name)
    with suppress(Refusal):  # more than a purse holds
        return parse(name, rules) or parse(f"1 {name}", rules)
    return None


def _is_plain(item: Item, rules: Ruleset) -> bool:
    """Whether nothing marks it as more than money. One `Crown`, or `sp (30)`, is in doubt."""
    is_counted = item.count > 1 or parse(item.name, rules) is not None
    bare = Item(name=item.name, count=item.count, bundle=item.bundle, slots=min(1, item.slots))
    return (
        is_counted and item.name == unnumbered(item.name) and item.model_dump() == bare.model_dump()
    )


def split(purse: Coins, shares: int) -> tuple[Purse, Purse]:
    """One even share of each coin, and the odd ones left over."""
    each = {key: count // shares for key, count in purse.items()}
    return add(each), add({key: count % shares for key, count in purse.items()})


def denomination(name: str, rules: Ruleset, held: Coins | None = None) -> str | None:
    """The purse key that "sp" or "silver pieces" means, or None where it is no coin.

    With denominations off, or under other rules, a small coin is known only while it is `held`.
    """
    inventory, word = rules.inventory, fold(name).removesuffix(".")
    for place, coin in enumerate(inventory.coins):
        if (inventory.denominations or coin.short in (held or ())) and word in coin.spellings():
            return coin.short if place else LARGEST
    plain = {*_ANY_MONEY, *singulars(inventory.money), *(() if inventory.denominations else _GOLD)}
    if not plain.isdisjoint(singulars(word)):
        return LARGEST
    return next((key for key in held or () if key and fold(key) == word), None)


def parse(typed: str, rules: Ruleset, held: Coins | None = None) -> Purse | None:
    """`120 gp`, `1,200 gold` or `3gp, 5 sp`. None where any of it is not an amount of coins."""
    if len(typed) > 10 * NAME_LENGTH:
        return None
    amounts = []
    for part in re.split(r"(?<=[^\d\s,])(?:,? and |, ?| )(?=\d)", " ".join(typed.split())):
        found = _AMOUNT.fullmatch(part)
        if not found or (key := denomination(found[2], rules, held)) is None:
            return None
        amounts.append({key: int(found[1].replace(",", ""))})
    return add(*amounts)


def with_unit(typed: str) -> str:
    """A bare number is of the largest coin."""
    return f"{typed} coins" if re.fullmatch("[0-9,]+", typed.strip()) else typed


def read_amount(typed: str, rules: Ruleset, held: Coins | None = None) -> Purse:
    """`parse`, where nothing but coins can be meant."""
    if (amount := parse(with_unit(typed), rules, held)) is None:
        example = dict.fromkeys(list(rates(rules))[: 1 + rules.inventory.denominations], 5)
        like = code(format_coins(example, rules))
        raise Refusal(f"{code(clip(typed, 40))} is no amount of coins. Write it like {like}.")
    return amount


def offered_names(rules: Ruleset, held: Coins) -> dict[str, str]:
    """What autocomplete calls each coin that can be typed, by purse key."""
    inventory = rules.inventory
    names = (
        [coin.name for coin in inventory.coins] if inventory.denominations else [inventory.money]
    )
    known = dict(zip(rates(rules), map(str.capitalize, names), strict=False))
    return known | {key: key for key in held if key not in known}


def coin_name(key: str, rules: Ruleset, count: int = 2) -> str:
    """What is written after a number: "gp", or with denominations off "coins" or "coin"."""
    inventory = rules.inventory
    if key != LARGEST:
        return key
    if inventory.denominations:
        return inventory.coins[0].short
    return inventory.money.removesuffix("s") if count == 1 else inventory.money


def format_coins(purse: Coins, rules: Ruleset) -> str:
    """Plain text, such as "12 gp, 3 sp" or "12 coins". Pass it through `safe` or `bold`."""
    held = _merged(purse, rules)
    keys = [key for key in dict.fromkeys([*rates(rules), *held]) if held.get(key)] or [LARGEST]
    return ", ".join(
        f"{held.get(key, 0):,} {coin_name(key, rules, held.get(key, 0))}" for key in keys
    )


def format_balance(purse: Coins, rules: Ruleset) -> str:
    """`format_coins`, but a bare number where there is only one kind of coin."""
    if rules.inventory.denominations or purse.keys() - {LARGEST}:
        return format_coins(purse, rules)
    return f"{purse.get(LARGEST, 0):,}"


def format_value(amount: int, rules: Ruleset) -> str:
    """A `value` or an `Item.worth`, as plain text."""
    return format_coins(from_value(amount, rules), rules)


def _merged(purse: Coins, rules: Ruleset) -> Counter[str]:
    """A coin that was a small one under earlier rules may be the largest under these."""
    merged = Counter(purse)
    merged[LARGEST] += merged.pop(rules.inventory.coins[0].short, 0)
    return +merged
