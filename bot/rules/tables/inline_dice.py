"""Rolling the dice that are written inside an entry."""

from bot.rules import dice
from bot.rules import patterns as re
from bot.rules.chance import Rng
from bot.rules.reading.pasted_text import safe_slice
from bot.rules.text import code, safe

_POOL = r"(?:100|[0-9]{0,2})d(?:[0-9]{1,4}|%)(?:k[hl]?[0-9]{1,2})?(?![0-9])"
_NUMBER = r"(?:[0-9]{1,3}(?:,000)+|[0-9]{1,6})(?![0-9]|[.,][0-9]|d[0-9])"
_SIGN = r"(?: ?[+*x×] ?|[-−/])"
_UNIT = r"(?:[gsc]p|[hx]p|hd|ft|m|km|kg|lbs?)\b"
_INLINE_DICE = re.compile(
    r"`(?P<quoted>[^`\n]+)`|(?P<link>https?://\S+)|"
    rf"(?<![\w\]])(?<![0-9][.,])(?:[0-9]{{1,6}}[+*×])?{_POOL}"
    rf"(?:(?:{_SIGN}{_NUMBER})|(?:(?: ?[+*×] ?|[-−]){_POOL})){{0,5}}(?={_UNIT}|\W|\Z)",
    re.IGNORECASE,
)


def roll_inline_dice(text: str, rng: Rng) -> tuple[str, str]:
    """The Markdown and the plain text of `roll_with_totals`."""
    return roll_with_totals(text, rng)[:2]


def roll_with_totals(text: str, rng: Rng) -> tuple[str, str, str]:
    """The text with its dice rolled: as Markdown, as plain text, and with every total in place.

    Dice in backticks stay as written. Markdown shows each result beside its dice. Plain text
    has only the result, so there it leaves alone what stands in brackets: `Sword (1d8)`.
    """
    marked: list[str] = []
    plain: list[str] = []
    totals: list[str] = []
    place = 0
    for found in _INLINE_DICE.finditer(text):
        before = text[place : found.start()]
        if quoted := found["quoted"]:
            shown, said = code(quoted), quoted
            number = quoted
        elif found["link"] or (total := _total(found[0], rng)) is None:
            continue
        else:
            shown = f"**{total}** ({safe(found[0])})"
            bracketed = text.rfind("(", 0, found.start()) > text.rfind(")", 0, found.start())
            number = str(total)
            said = found[0] if bracketed else number
            if text[found.end() : found.end() + 1].isalpha():
                shown += " "
        marked += [safe_slice(text, place, found.start()), shown]
        plain += [before, said]
        totals += [before, number]
        place = found.end()
    rest = text[place:]
    return "".join(marked) + safe_slice(text, place), "".join(plain) + rest, "".join(totals) + rest


def _total(written: str, rng: Rng) -> int | None:
    try:
        return dice.roll_one(written.replace(",", ""), rng).total
    except dice.DiceError:
        return None
