"""The first step of every reader: from pasted text to blocks that know their source lines.

Markdown, a browser's copy (tabs between cells, bullets or none) and a PDF's wrapped lines all
give the same blocks. Only markup is dropped: every word is in a block's marker, text or links.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median
from typing import Literal

from markdown_it import MarkdownIt

from bot.rules import patterns as re
from bot.rules.reading.pasted_text import MOST_LINES, normalise, one_line

BOLD_HEADING = 7  # the level of a line that is all bold, below Markdown's six
_LONGEST_LABEL = 60
_SHORTEST_WRAPPED = 30
_BULLET = re.compile(r"^([ \t]*)[•◦▪‣●○■·][ \t]*", re.MULTILINE)
_MARKER = re.compile(r"([-*+]|[0-9]{1,9}[.)])[ \t]+(.+)")
_LABEL = re.compile(r"((?:(?!(?<=\w{3})[.!?] ).){1,60}?):(?:\s+|$)")  # such as `No. Appearing:`
_TIMES = re.compile(r"(?<=[\w\])])\*(?=[\w\[(])")  # `2d6*10` is not emphasis


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """`[sum](rounds)` is not a link."""
        return any(mark in url for mark in "/#.")

    def normalizeLink(self, url: str) -> str:
        return url


# Pasted text is indented at random, and its angle brackets are seldom HTML.
_OFF = ["code", "fence", "reference", "html_block", "html_inline", "image"]
_BLOCKS = _Markdown().enable("table").disable([*_OFF, "inline"])
_INLINE = _Markdown().disable(_OFF)


@dataclass(frozen=True, slots=True)
class Block:
    """A heading, a paragraph, a list's item or a table's row. Its text is plain, on one line."""

    kind: Literal["heading", "paragraph", "item", "row"]
    lines: range  # of the source, from 1
    text: str
    level: int = 0  # a heading's, or how many lists the block is inside
    marker: str = ""  # an item's bullet or number, as typed
    # Any kind can be a labelled field: `Label: value`, `**Label** value`, or a row of two cells.
    label: str = ""
    value: str = ""
    cells: tuple[str, ...] = ()
    links: tuple[str, ...] = ()

    @property
    def shape(self) -> tuple[str, int]:
        """What the headings or items of one list have in common."""
        return self.kind, self.level

    @property
    def is_title(self) -> bool:
        """A heading, or a short line that may have been one before it was copied."""
        if self.kind != "paragraph":
            return self.kind == "heading"
        text = self.text
        is_short = len(text) <= _LONGEST_LABEL and len(text.split()) <= 6
        is_sentence = text.endswith((".", ",", ";")) and not text.endswith("...")
        return is_short and text[0].isupper() and not (self.value or is_sentence)


@dataclass(frozen=True, slots=True)
class Document:
    lines: list[str]
    blocks: list[Block]  # in order; no line is in two

    def source(self, block: Block) -> str:
        return "\n".join(self.lines[block.lines.start - 1 : block.lines.stop - 1])


def read(text: str, most_lines: int = MOST_LINES) -> Document:
    """Refuses text past the limits of `normalise`. Call it in the sandbox."""
    text = normalise(text, most_lines)
    lines = _BULLET.sub(r"\1- ", text).split("\n")
    found = {each.lines.start: each for each in _markdown_lines(lines)}
    # The library skips what is nested too deep, and an item that is only a number.
    raw = [
        found.get(at) or _line(at, line.strip())
        for at, line in enumerate(lines, 1)
        if at in found or any(map(str.isalnum, line))
    ]
    blocks = map(_without_markup, _unwrapped(raw))
    return Document(text.split("\n"), [each for each in blocks if each.text])


def _markdown_lines(lines: list[str]) -> Iterator[Block]:
    """A block for each line, with its inline markup still in it."""
    depth, heading, row, markers = 0, 0, 0, list[str]()
    for token in _BLOCKS.parse("\n".join(lines)):
        first = token.map[0] + 1 if token.map else 0
        if token.type in ("list_item_open", "list_item_close"):
            depth += token.nesting
            markers = [*markers, token.info + token.markup] if token.nesting > 0 else []
        elif token.type in ("heading_open", "heading_close"):
            heading = int(token.tag[1]) if token.nesting > 0 else 0
        elif token.type == "tr_open":
            # Split here, since the library drops the cells that the header has no column for.
            row, line = first, lines[first - 1].strip()
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))
            yield _row(first, cells) if "|" in line else _line(first, line)
        elif token.type == "inline" and first > row:
            parts = token.content.split("\n")
            for at, part in enumerate(map(str.strip, parts), first):
                is_inside = at == first or lines[at - 1][:1].isspace()
                block = _line(at, part, depth if is_inside else 0)
                if markers and block.kind != "row":
                    block = replace(block, kind="item", text=part, marker=" ".join(markers))
                elif markers:
                    block = _row(at, [" ".join(markers), *block.cells])
                elif heading and at == first + len(parts) - 1:
                    block = Block("heading", block.lines, part, heading)
                markers = []
                yield block


def _line(at: int, text: str, depth: int = 0) -> Block:
    if item := _MARKER.fullmatch(text):
        return Block("item", range(at, at + 1), item[2], depth or 1, item[1])
    if "\t" in text or (text.startswith("|") and text.endswith("|")):
        return _row(at, text.split("\t") if "\t" in text else text[1:-1].split("|"))
    return Block("paragraph", range(at, at + 1), text, depth)


def _row(at: int, cells: list[str]) -> Block:
    return Block("row", range(at, at + 1), "", cells=tuple(cells))


def _unwrapped(lines: list[Block]) -> Iterator[Block]:
    """Join the lines that a page's width broke."""
    pairs = list(pairwise(lines))
    widths = [len(a.text) for a, b in pairs if _may_join(a, b) and b.text[:1].islower()]
    # Before a capital or a number, only a line as long as the other broken ones was broken.
    usual = median(widths) if len(widths) > 1 else 0
    longer = sum(len(each.text) > 1.4 * usual for each in lines)
    full = 0.85 * usual if longer <= len(lines) / 10 else float("inf")
    run = lines[:1]
    for above, line in pairs:
        is_broken = line.text[:1].islower() or (
            (len(above.text) >= full or above.text.endswith(","))
            and not (_LABEL.match(line.text) or above.text.endswith(")"))
            and not (line.is_title and line.text.istitle())
        )
        if not (_may_join(above, line) and is_broken):
            yield _joined(run)
            run = []
        run.append(line)
    if run:
        yield _joined(run)


def _may_join(above: Block, line: Block) -> bool:
    return (
        above.kind in ("paragraph", "item")
        and line.kind == "paragraph"
        and above.lines.stop == line.lines.start
        and len(above.text) >= _SHORTEST_WRAPPED
        and not above.text.endswith((".", "!", "?", ":"))
        and not line.text.startswith(("**", "__"))
        and not (_LABEL.match(above.text) and re.match(r"\w+( \w+)?: ", line.text))
    )


def _joined(run: list[Block]) -> Block:
    text = "".join(each.text + " " * (not re.search(r"\w-$", each.text[-2:])) for each in run)
    return replace(run[0], text=text.strip(), lines=range(run[0].lines.start, run[-1].lines.stop))


def _without_markup(block: Block) -> Block:
    if block.kind == "row":
        read_cells = [_inline(each) for each in block.cells]
        cells = tuple(text for text, _, _ in read_cells)
        links = tuple(link for _, _, some in read_cells for link in some)
        label, value = (cells[0].rstrip(":"), cells[1]) if len(cells) == 2 else ("", "")
        text = " | ".join(filter(None, cells))
        return replace(block, text=text, label=label, value=value, cells=cells, links=links)
    text, lead, links = _inline(block.text)
    block = replace(block, text=text or " ".join(links) or block.marker, links=links)
    if lead == text and block.kind == "paragraph" and not block.level:
        block = replace(block, kind="heading", level=BOLD_HEADING)
    found = _LABEL.match(text)
    if 0 < len(lead) <= _LONGEST_LABEL and not (found and found.end() < len(lead)):
        value = re.sub(r"^\s*(?:[:.]|[-–—] )", "", text[len(lead) :])
        return replace(block, label=lead.rstrip(": "), value=value.strip())
    return replace(block, label=found[1].strip(), value=text[found.end() :]) if found else block


def _inline(markdown: str) -> tuple[str, str, tuple[str, ...]]:
    """The plain text, the bold words that it begins with, and its links."""
    text, lead, links, starts_bold = "", "", list[str](), False
    for token in _INLINE.parseInline(_TIMES.sub(r"\\*", markdown))[0].children or ():
        if token.type == "strong_open" and not text:
            starts_bold = True
        elif token.type == "strong_close" and starts_bold and not lead:
            lead = text
        elif token.type == "link_open":
            links += map(str, token.attrs.values())
        text += token.content
    return one_line(text), one_line(lead), tuple(links)
