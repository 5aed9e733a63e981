"""Public view models of the journal, for the recap and undo."""

from dataclasses import dataclass

from pydantic import Field

from bot.rules.events import Event
from bot.rules.text import bold


@dataclass(frozen=True, slots=True)
class PublicLogLine:
    """One public line of the log."""

    at: float
    line: str
    moment: str | None


@dataclass(frozen=True, slots=True)
class Recap:
    told: list[PublicLogLine]  # oldest first
    is_cut_short: bool


@dataclass(frozen=True, slots=True)
class UndoCandidate:
    entry_id: int
    at: float
    by: str  # empty where their name is not known
    elsewhere: int  # the channel that it was made in, or 0 for this one
    lines: list[str]
    obstacle: str  # why it can't be undone, if it can't


class Undone(Event):
    TAG = "Undone"

    by: str
    lines: list[str]
    call_ids: list[int] = Field([], exclude=True)  # whose messages are now out of date
    attack_ids: list[int] = Field([], exclude=True)  # likewise
    loot_ids: list[int] = Field([], exclude=True)  # likewise
    clock_ids: list[int] = Field([], exclude=True)  # likewise

    def line(self) -> str:
        return f"{bold(self.by)} takes back: {' '.join(self.lines)}"
