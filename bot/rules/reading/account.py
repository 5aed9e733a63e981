"""What became of each block of a document: used, kept as a note, or left out."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bot.rules.reading.document import Block, Document

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Report:
    """What the user should check."""

    doubts: list[str] = field(default_factory=list)  # in Markdown
    left_out: list[tuple[int, str]] = field(default_factory=list)  # line numbers and source text
    notes: list[int] = field(default_factory=list)  # the lines that were kept only as text

    @property
    def is_sure(self) -> bool:
        return not (self.doubts or self.left_out)


@dataclass(frozen=True, slots=True)
class Reading(Generic[T]):
    """What a reader returns. **Fix it** opens a form with `text` and `name`."""

    value: T
    report: Report
    text: str
    name: str = ""


class Account:
    """A reader marks what it takes. Whatever it doesn't mark is reported as left out."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._taken: set[int] = set()
        self._links: list[tuple[int, str]] = []
        self._notes: list[int] = []
        self._doubts: list[str] = []

    def use(self, *blocks: Block) -> None:
        self._taken.update(each.lines.start for each in blocks)

    def note(self, block: Block) -> None:
        """The block is kept as text, and nothing in it was understood."""
        self.use(block)
        self._notes += block.lines

    def leave_out_links(self, kept: str) -> None:
        """Report each address that a used block has, and that `kept` hasn't."""
        for block in self._document.blocks:
            if block.lines.start in self._taken:
                self._links += [(block.lines.start, it) for it in block.links if it not in kept]

    def doubt(self, markdown: str, block: Block | None = None) -> None:
        """Say what was guessed."""
        self._doubts.append(f"Line {block.lines.start}: {markdown}" if block else markdown)

    def report(self) -> Report:
        left_out = [
            (each.lines.start, self._document.source(each))
            for each in self._document.blocks
            if each.lines.start not in self._taken
        ]
        left_out = sorted([*left_out, *self._links])
        return Report(list(dict.fromkeys(self._doubts)), left_out, sorted(self._notes))
