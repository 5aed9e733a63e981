"""The exact chance to win Chaces High, if no action round changes anything."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from math import prod
from operator import sub

TWO_DICE = {total: Fraction(6 - abs(total - 7), 36) for total in range(2, 13)}


@dataclass(frozen=True, slots=True)
class HighChaseOdds:
    row: list[int]
    passes: list[Fraction]
    wins: dict[int, Fraction]  # by the GM's number
    recorded: int | None
    is_live: bool
    is_secret: bool

    @property
    def before_recording(self) -> Fraction:
        return sum((TWO_DICE[total] * win for total, win in self.wins.items()), Fraction(0))


@cache
def _chance_to_clear(card: int) -> Fraction:
    return sum((chance for total, chance in TWO_DICE.items() if total >= card), Fraction(0))


def chance_to_move(card: int, passes: Sequence[Fraction]) -> Fraction:
    """In one round, where each runner passes the check with their own chance."""
    clears = _chance_to_clear(card)
    # In whole numbers, since a Fraction is reduced at every step.
    ways = [each.denominator * clears.denominator for each in passes]
    moves = [each.numerator * clears.numerator for each in passes]
    return 1 - Fraction(prod(map(sub, ways, moves)), prod(ways))


def chance_to_win(
    row: Sequence[int],
    recorded: int,
    passes: Sequence[Fraction],
    this_round: Fraction | None = None,
) -> Fraction:
    """`row` starts at the party's card. `this_round` is the chance to move in a round under way."""
    if not row:
        return Fraction(1)
    onward, staying = _after_a_round(tuple(row), recorded, tuple(passes))
    moves = chance_to_move(row[0], passes) if this_round is None else this_round
    return staying + moves * (onward - staying)


@lru_cache(maxsize=1024)  # A board asks again at every press.
def _after_a_round(
    row: tuple[int, ...], recorded: int, passes: tuple[Fraction, ...]
) -> tuple[Fraction, Fraction]:
    """The chance to win if the party moves in this round, and if it doesn't."""
    survives = 1 - TWO_DICE[recorded]
    # After the last card the GM doesn't roll.
    onward = chance_to_win(row[1:], recorded, passes) * (survives if row[1:] else 1)
    moves = chance_to_move(row[0], passes)
    return onward, survives * moves * onward / (1 - (1 - moves) * survives)
