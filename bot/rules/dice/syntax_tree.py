"""The parsed form of a roll."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal

COMPARE: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
DIGIT_DICE = {
    10**places // 9 * 6: [int("".join(digits)) for digits in product("123456", repeat=places)]
    for places in (2, 3)
}
Action = Literal[
    "keep_high", "keep_low", "drop_low", "drop_high", "explode", "reroll_once", "reroll_until",
    "floor", "cap", "count", "fail",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Comparison:
    sign: str
    number: int

    def passes(self, value: int) -> bool:
        return COMPARE[self.sign](value, self.number)


@dataclass(frozen=True, slots=True)
class Operator:
    """`number` is a count of dice or a face; `sign` says which faces it matches."""

    action: Action
    number: int
    sign: str = "="

    def hits(self, face: int) -> bool:
        return COMPARE[self.sign](face, self.number)


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int
    style: Literal["plain", "digits", "fudge"]
    operators: tuple[Operator, ...]
    index: int  # its place among the roll's pools
    text: str
    count_from: "Node | None" = None  # as in `(level)d6`; `count` is 0 until a sheet gives it

    @property
    def faces(self) -> Sequence[int]:
        """The equally likely faces, lowest first."""
        if self.style == "plain":
            return range(1, self.sides + 1)
        return (-1, 0, 1) if self.style == "fudge" else DIGIT_DICE[self.sides]

    @property
    def counters(self) -> list[Operator]:
        """The operators that count successes and failures. They come last."""
        return [each for each in self.operators if each.action in ("count", "fail")]


@dataclass(frozen=True, slots=True)
class Number:
    value: int


@dataclass(frozen=True, slots=True)
class LevelTable:
    """A value for each level from 1, and what each level past the last adds."""

    values: tuple[int, ...]
    each_more: int = 0

    def at(self, level: int) -> int:
        listed = max(1, min(level, len(self.values)))
        return self.values[listed - 1] + self.each_more * max(0, level - listed)


@dataclass(frozen=True, slots=True)
class Name:
    name: str
    place: int
    table: LevelTable | None = None  # where the name's value is looked up


@dataclass(frozen=True, slots=True)
class Negative:
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Bracketed:
    """Brackets, or a `[tag]`: neither changes the value."""

    inner: "Node"
    tag: str | None = None


@dataclass(frozen=True, slots=True)
class Binary:
    sign: str  # + - * / min max
    left: "Node"
    right: "Node"
    place: int


Node = Dice | Number | Name | Negative | Bracketed | Binary


@dataclass(frozen=True, slots=True)
class Roll:
    """One of the rolls that semicolons separate."""

    node: Node
    pools: tuple[Dice, ...]
    source: str  # the whole command, for errors to point into
    text: str
    repeat: int = 1
    test: Comparison | None = None
    test_against: Node | None = None  # where the test's number has to be worked out
    edge: int = 0
    label: str = ""
    doubt: str = ""  # a warning, where the label looks like part of the roll
    is_chance: bool = False

    @property
    def edge_pool(self) -> Dice:
        return next(pool for pool in self.pools if is_lone_d20(pool))


@dataclass(frozen=True, slots=True)
class ParsedRolls:
    rolls: tuple[Roll, ...]
    names: frozenset[str]


def is_lone_d20(pool: Dice) -> bool:
    return (pool.count, pool.sides, pool.operators) == (1, 20, ())
