"""What an item is worth, as it is typed."""

from bot.rules import patterns as re
from bot.rules.errors import Refusal
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets import coins
from bot.rules.sheets.items import MOST_WORTH
from bot.rules.text import NAME_LENGTH, clip, code, fold, safe

_WORTH = re.compile(
    r"(?P<name>.+?)(?:,? | ?\()worth:? (?P<amount>[0-9][^()]*?)"
    r"(?: (?P<per>each|apiece|in all|(?:in )?total))?\)?\.?",
    re.IGNORECASE,
)


def split_worth(typed: str, rules: Ruleset) -> tuple[str, int]:
    """`Silver mirror worth 50 gp` is a name and the worth of one. With none, the worth is 0."""
    text = " ".join(typed.split())
    found = _WORTH.fullmatch(text) if len(text) <= 10 * NAME_LENGTH else None
    if not found or (worth := _parse(found["amount"], rules)) is None:
        return typed, 0
    if fold(found["per"] or "").endswith(("all", "total")):
        raise Refusal("Give the worth of one, like `3 gems worth 50 gp each`.")
    return found["name"], worth


def read_worth(typed: str, rules: Ruleset) -> int:
    """`50 gp`, or a bare number of the largest coin."""
    if (worth := 0 if fold(typed) in ("", "none") else _parse(typed, rules)) is None:
        example = code(coins.format_coins({coins.LARGEST: 50}, rules))
        raise Refusal(f"{code(clip(typed, 40))} is no amount of coins. Write it like {example}.")
    return worth


def _parse(typed: str, rules: Ruleset) -> int | None:
    typed += " coins" if re.fullmatch("[0-9,]+", typed.strip()) else ""
    if (price := coins.parse(typed, rules, coins.rates(rules))) is None:
        return None
    if (worth := coins.value(price, rules)) > MOST_WORTH:
        raise Refusal(f"An item is worth at most {safe(coins.format_value(MOST_WORTH, rules))}.")
    return worth
