"""The numbers that begin a table's row: `7`, `01-05`, `2 or less`, `12+`, `-2 to -1`."""

from dataclasses import dataclass

from bot.rules import patterns as re

_NUMBER = r"[-−–+]?[0-9]{1,5}"
NUMBERS = (
    rf"(?P<before>(?:[<>]=?|[≤≥]) ?|(?i:up to|under|below|less than|over|above|more than) )?"
    rf"(?P<low>{_NUMBER})(?: ?(?:[-‐‑‒–—−]{{1,2}}?|to|\.\.) ?(?P<high>"
    r"(?:(?<=[-−–][0-9].{1,6})[-−–]|\+)?[0-9]{1,5})|(?P<after>\+|[-−–](?=[.:]?(?:\Z| ))|"
    r" \(?(?i:(?:or|and|&) "
    r"(?:less|lower|fewer|below|under|more|higher|greater|above|over|up))\b\)?))?"
)
NUMBER_CELL = re.compile(rf"""(?:="|'|[(\[#])?{NUMBERS}(?:[.,]0+|[.):\]"%])?""")
_DOWN = re.compile(r"[-−–<≤]|up to|less|lower|fewer|below|under")
_EXCLUSIVE = re.compile(r"[<>]|under|below|over|above|.* than")


@dataclass(frozen=True, slots=True)
class TypedRange:
    """As typed, since `00` and `0` can mean the top of a die."""

    low: str
    high: str
    and_up: bool = False
    and_down: bool = False

    @classmethod
    def of(cls, found: re.Match[str]) -> "TypedRange":
        """From a match of `NUMBERS`."""
        low, high = (re.sub("[−–]", "-", found[end] or found["low"]) for end in ("low", "high"))
        before = (found["before"] or "").strip().lower()
        words = before or (found["after"] or "").lower()
        down = bool(_DOWN.search(words))
        if _EXCLUSIVE.fullmatch(before):
            low = high = str(int(low) + (-1 if down else 1))
        if int(low) > int(high) and int(high) < 0:  # `-1 to -3`
            low, high = high, low
        return cls(low, high, bool(words) and not down, down)
