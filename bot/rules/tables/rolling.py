"""A roll on a table, and on the tables that its entry names in square brackets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bot.rules import patterns as re
from bot.rules.chance import Rng
from bot.rules.tables.inline_dice import roll_with_totals
from bot.rules.tables.table import RandomTable
from bot.rules.text import NAME_LENGTH, bold

MOST_DEPTH = 10
MOST_NESTED_ROLLS = 100
MOST_RESULT_TEXT = 2000
MOST_NESTED_ENTRIES = 5000  # in all the tables that one command loads

_NAME = rf"[^\[\]`\n]{{1,{NAME_LENGTH}}}"
# Backticks and links are matched only to be passed over.
_REFERENCE = re.compile(
    rf"`[^`\n]+`|https?://\S+|\[\[(?P<double>{_NAME})\]\]|\[(?P<single>{_NAME})\](?!\(https?:)"
)
# A spell's placeholders, dice and footnote marks.
_NOT_A_NAME = re.compile(r"(?:dice|sum|[^\w]|[0-9dx])*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class TableDraw:
    number: int
    markdown: str
    plain: str
    totals: str  # plain, with the dice in brackets replaced too: `Goblins (4)`
    problems: tuple[str, ...] = ()  # in Markdown: why a table that it names was not rolled


@dataclass(frozen=True, slots=True)
class TableRolls:
    table: RandomTable
    drawn: list[TableDraw]
    secret: bool
    column: str = ""
    modifier: int = 0


@dataclass(frozen=True, slots=True)
class AddedTable:
    table: RandomTable
    rewritten: bool
    missing: list[str]  # the names in its brackets that an ordinary roll finds no table for


class _LimitError(Exception):
    """Its text says which limit, in Markdown."""


def references(table: RandomTable) -> Iterator[str]:
    """What stands in brackets in its entries and looks like a table's name."""
    for entry in table.entries:
        for found in _REFERENCE.finditer(entry.text):
            name = (found["double"] or found["single"] or "").strip()
            if not _NOT_A_NAME.fullmatch(name):
                yield name


class Roller:
    """`find` gives the table of a name, or None."""

    def __init__(
        self, find: Callable[[str], RandomTable | None], rng: Rng, most_text: int = MOST_RESULT_TEXT
    ) -> None:
        self._find, self._rng, self._most_text = find, rng, most_text
        self._loaded: dict[str, int] = {}
        self._problems: list[str] = []
        self._rolls = 0

    def roll(self, table: RandomTable, column: int | None = None, modifier: int = 0) -> TableDraw:
        """Past a limit, the entry is given as written, so that play can go on."""
        self._problems, self._rolls = [], 0
        number = table.die.roll(self._rng) + modifier
        text = table.text_at(number, column)
        try:
            text = self._expand(text, [table])
        except _LimitError as limit:
            self._problems = [f"{limit} The entry is left as written."]
        return TableDraw(number, *roll_with_totals(text, self._rng), tuple(self._problems))

    def _expand(self, text: str, chain: list[RandomTable]) -> str:
        expanded, place = "", 0
        # Matched first, or the time taken to load tables would count against the pattern's limit.
        for found in list(_REFERENCE.finditer(text)):
            if rolled := self._nested(found["double"] or found["single"], chain):
                expanded += text[place : found.start()] + rolled
                place = found.end()
        expanded += text[place:]
        if len(expanded) > self._most_text:
            raise _LimitError(f"The result would be over {self._most_text:,} characters.")
        return expanded

    def _nested(self, name: str | None, chain: list[RandomTable]) -> str | None:
        if not name or not (name := name.strip()):
            return None
        if sum(self._loaded.values()) > MOST_NESTED_ENTRIES:
            raise _LimitError(f"The tables it rolls have over {MOST_NESTED_ENTRIES:,} entries.")
        table, strict = self._find(name), chain[-1].checks_references
        if table is None:
            if strict and not _NOT_A_NAME.fullmatch(name):
                self._problems.append(f"There is no table called {bold(name)} to roll.")
            return None
        names = [each.name for each in chain]
        if table.name in names and not strict:
            return None
        self._rolls += 1
        self._loaded[table.name] = len(table.entries)
        if len(chain) > MOST_DEPTH:
            raise _LimitError(_too_deep([*names, table.name]))
        if self._rolls > MOST_NESTED_ROLLS:
            raise _LimitError(f"That would take over {MOST_NESTED_ROLLS} rolls on other tables.")
        return self._expand(table.pick(self._rng)[1], [*chain, table])


def _too_deep(names: list[str]) -> str:
    for at, name in enumerate(names):
        if name in names[:at]:
            loop = " → ".join(map(bold, names[names.index(name) : at + 1]))
            return f"These tables roll each other in a loop: {loop}."
    return f"Tables can roll other tables only {MOST_DEPTH} deep."
