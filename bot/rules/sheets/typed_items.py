"""Read what a player typed as some of a holder's coins or items."""

from bot.rules.errors import Refusal
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets import coins, gear
from bot.rules.sheets.inventory import Holder
from bot.rules.text import fold


def is_held(holder: Holder, typed: str) -> bool:
    """Whether it is an item's whole name, which is then read as nothing else."""
    return fold(typed) in (fold(item.name) for item in holder.items)


def split_count(
    holder: Holder, typed: str, count: int | None, rules: Ruleset
) -> tuple[str, int | None]:
    """The name and the count, which may be typed in the name or given apart."""
    if is_held(holder, typed):
        return typed, count
    name, in_name = gear.split_count(typed, rules)
    if count and in_name and count != in_name:
        raise Refusal(f"The name says {in_name:,} and `count` says {count:,}. Give only one.")
    return name, count or in_name


def read_coins(
    name: str, count: int | None, rules: Ruleset, held: coins.Coins
) -> coins.Purse | None:
    """The coins that the result of `split_count` means, or None for an item."""
    if (key := coins.denomination(name, rules, held)) is not None:
        if count is None:
            raise Refusal("Say how many with `count`.")
        return {key: count}
    if count and coins.parse(name, rules, held):
        raise Refusal("The name says how many coins, so leave `count` out.")
    return coins.parse(f"{count} {name}" if count else name, rules, held)
