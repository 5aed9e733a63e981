"""A random table, and the built-in ones."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated

from pydantic import Field

import data
from bot.rules import slots
from bot.rules.chance import Rng
from bot.rules.dice.syntax_tree import DIGIT_DICE
from bot.rules.tables import injury_rows
from bot.rules.things import Name, StoredModel, Thing

MOST_TABLES = 200
MOST_ENTRIES = 1000
MOST_ENTRY_TEXT = 1000
MOST_TABLE_TEXT = 200_000
MOST_SIDES = 10_000
MOST_ROLLS = 20
MOST_COLUMNS = 25
MOST_NOTE = 2000
CRABS = "crabs"


class TableDie(StoredModel):
    count: int = Field(1, ge=1, le=10)
    sides: int = Field(ge=1, le=MOST_SIDES)
    digits: bool = False  # d6s read as digits, where `sides` is 66 or 666
    fudge: bool = False  # each die shows -1, 0 or 1, and `sides` is 3
    plus: int = Field(0, ge=-MOST_SIDES, le=MOST_SIDES)  # added to the total, as in 1d6-3

    @property
    def is_digits(self) -> bool:
        return self.digits and self.sides in DIGIT_DICE

    @property
    def label(self) -> str:
        if self.count == 1 and self.sides in DIGIT_DICE and not self.digits:
            return f"{1 + self.plus}–{self.sides + self.plus}"  # "d66" would mean something else
        dice = f"{self.count if self.count > 1 else ''}d{'F' if self.fudge else self.sides}"
        return f"{dice}{self.plus:+}" if self.plus else dice

    @property
    def _shift(self) -> int:
        return self.plus - (2 * self.count if self.fudge else 0)

    def faces(self) -> Sequence[int]:
        """Every result, lowest first."""
        if self.is_digits:
            return DIGIT_DICE[self.sides]
        return range(self.count + self._shift, self.count * self.sides + self._shift + 1)

    def roll(self, rng: Rng) -> int:
        if self.is_digits:
            return int("".join(map(str, rng.dice(len(str(self.sides)), 6))))
        return sum(rng.dice(self.count, self.sides)) + self._shift


class TableEntry(StoredModel):
    low: int
    high: int
    text: str = Field(min_length=1, max_length=MOST_ENTRY_TEXT)  # the whole row
    # One for each of the table's columns; empty where it has only one.
    cells: list[Annotated[str, Field(max_length=MOST_ENTRY_TEXT)]] = Field(
        [], max_length=MOST_COLUMNS
    )

    @property
    def numbers(self) -> str:
        if self.low == self.high:
            return str(self.low)
        return f"{self.low}{' to ' if self.low < 0 else '–'}{self.high}"


class RandomTable(Thing):
    KIND = "table"

    name: Name
    die: TableDie
    entries: list[TableEntry] = Field(min_length=1, max_length=MOST_ENTRIES)  # lowest first
    stands_in_for: str = ""  # the key of a built-in table
    columns: list[Annotated[str, Field(max_length=MOST_ENTRY_TEXT)]] = Field(
        [], max_length=MOST_COLUMNS
    )  # their headings; empty where there is only one
    note: str = Field("", max_length=MOST_NOTE)
    hidden: bool = False  # only GMs know of it
    # Whether a bracket that names no table is reported. In older tables it is only text.
    checks_references: bool = False

    def slot(self) -> str:
        if self.hidden:
            return slots.HIDDEN_TABLE
        return slots.stand_in(self.stands_in_for) if self.stands_in_for else ""

    def pick(self, rng: Rng) -> tuple[int, str]:
        """The number rolled, and its entry as written."""
        number = self.die.roll(rng)
        return number, self.text_at(number)

    def text_at(self, number: int, column: int | None = None) -> str:
        """The whole row, or one cell. A number off either end gives the entry at that end."""
        entry = next((each for each in self.entries if number <= each.high), self.entries[-1])
        return entry.text if column is None else "".join(entry.cells[column : column + 1]) or "—"

    def as_text(self) -> str:
        """In a form that reads back as the same table."""
        rows = [[each.numbers, *(each.cells or [each.text])] for each in self.entries]
        if "d" in self.die.label:
            rows.insert(0, [self.die.label, *(self.columns or ["Result"])])
        elif self.columns:
            rows.insert(0, ["Roll", *self.columns])
        note = f"\n{self.note}\n" if self.note else ""
        return "".join("\t".join(map(_cell, row)) + "\n" for row in rows) + note


def _cell(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text


def table_from_lines(name: str, lines: Sequence[str]) -> RandomTable:
    entries = [TableEntry(low=at, high=at, text=text) for at, text in enumerate(lines, 1)]
    return RandomTable(name=name, die=TableDie(sides=len(lines)), entries=entries)


@cache
def built_in() -> dict[str, RandomTable]:
    """Every `data/tables/<key>.toml`, the injuries and the crabs, by key. Don't change them."""
    files = {key: data.load(f"tables/{key}.toml") for key in data.stems("tables")}
    tables = {key: table_from_lines(file["name"], file["entries"]) for key, file in files.items()}
    crabs = [f"{row['name']}. {row['text']}" for row in data.load("monsters.toml")["crabs"]]
    return tables | {
        CRABS: table_from_lines("Crabs", crabs),
        injury_rows.FATAL_WOUNDS: table_from_lines("Fatal wounds", injury_rows.fatal_wound_lines()),
        injury_rows.MANGLING: table_from_lines("Mangling", injury_rows.mangling_lines()),
    }
