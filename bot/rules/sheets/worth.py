"""What an item is worth, as it is typed and shown."""

from bot.rules import patterns as re
from bot.rules.errors import Refusal
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets import coins
from bot.rules.sheets.items import MOST_WORTH, Item
from bot.rules.text import NAME_LENGTH, fold, safe

_WORTH = re.compile(
    r"(?P<name>.+?)(?:,? | ?\()worth:? (?P<amount>[0-9][^()]*?)"
    r"(?: (?P<per>each|apiece|in all|(?:in )?total))?\)?\.?",
    re.IGNORECASE,
)


def split_worth(typed: str, rules: Ruleset) -> tuple[str, int]:
    """`Silver mirror worth 50 gp` is a name and the worth of one. With none, the worth is 0.

    In a game with neither XP nor denominations, all of it is the name.
    """
    if not (rules.treasure.xp or rules.inventory.denominations):
        return typed, 0
    text = " ".join(typed.split())
    found = _WORTH.fullmatch(text) if len(text) <= 10 * NAME_LENGTH else None
    # Small coins can be named here with denominations off, since a worth is kept in them.
    price = (
        coins.parse(coins.with_unit(found["amount"]), rules, coins.rates(rules)) if found else None
    )
    if not found or price is None:
        return typed, 0
    if fold(found["per"] or "").endswith(("all", "total")):
        raise Refusal("Give the worth of one, like `3 gems worth 50 gp each`.")
    return found["name"], _within_limit(price, rules)


def read_worth(typed: str, rules: Ruleset) -> int:
    """`50 gp`, a bare number of the largest coin, or `none`."""
    if fold(typed) in ("", "none"):
        return 0
    return _within_limit(coins.read_amount(typed, rules, coins.rates(rules)), rules)


def worth_note(item: Item, rules: Ruleset) -> str:
    """Plain text, such as "worth 50 gp each". Empty where it has no worth."""
    each = " each" if item.count > 1 else ""
    return f"worth {coins.format_value(item.worth, rules)}{each}" if item.worth else ""


def _within_limit(price: coins.Coins, rules: Ruleset) -> int:
    if (worth := coins.value(price, rules)) > MOST_WORTH:
        raise Refusal(f"An item is worth at most {safe(coins.format_value(MOST_WORTH, rules))}.")
    return worth
