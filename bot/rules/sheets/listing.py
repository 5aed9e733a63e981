"""Lists of characters, a page at a time."""

from dataclasses import dataclass

from bot.rules.sheets.sheet import Sheet

PAGE_SIZE = 10


@dataclass(frozen=True, slots=True)
class SheetPage:
    sheets: list[Sheet]
    number: int  # from 0
    count: int
    players: dict[int, str]  # the names of their owners and borrowers; empty where unknown


@dataclass(frozen=True, slots=True)
class Party:
    name: str
    page: SheetPage  # those in play come first
    in_play: set[int]  # each is somebody's active character
    flagged: list[str]  # who kept low scores; empty unless a GM is looking
    hirelings: dict[int, list[Sheet]]  # the living ones of those on the page, by employer
