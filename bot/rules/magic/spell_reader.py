"""Read a list of spells from its blocks: decide where each spell begins and ends."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from bot.rules import patterns as re
from bot.rules.errors import Refusal, require_within
from bot.rules.magic import spell_blocks as shapes
from bot.rules.magic import spell_columns, spell_list
from bot.rules.magic.spell_list import LABEL, MOST_LIST_TEXT, SpellDraft, details_at
from bot.rules.magic.spell_text import has_placeholders
from bot.rules.magic.spellbook import MOST_SPELLS, Spell
from bot.rules.reading import file_text, pasted_text
from bot.rules.reading.account import Account, Reading, Report
from bot.rules.reading.document import BOLD_HEADING, Block, Document
from bot.rules.text import NAME_LENGTH, bold, clip, fold

_FORMAT_HINT = "Put each spell's name on a line, then any `R: … T: … D: …`, then its text."
_TIER = re.compile(
    r"[0-9]{1,2}(?:[-–][0-9]{1,2}|\+)? ?(?:MD|dice|die|\[dice\])? ?[:=]", re.IGNORECASE
)
_SHORTEST_LIST = 5  # fewer items may be one spell's options
_SCHOOL_LABEL = re.compile(r"(?:perk|drawback|restriction)s?|starting \w+")


@dataclass(frozen=True, slots=True)
class SpellList:
    spells: list[Spell]
    headings: list[str]  # such as "Spells": in no spell, and no reason for a preview


@dataclass(slots=True)
class _Entry:
    """A spell that is being read. Its blocks count as used only if it turns out to be one."""

    draft: SpellDraft
    form: Literal["title", "inline", "row"]
    blocks: list[Block]
    doubts: list[tuple[str, Block]] = field(default_factory=list)
    inner_number: int = 0  # the last of a numbered list in its text
    has_options: bool = False  # a line of its text ends with a colon

    @property
    def head(self) -> Block:
        return self.blocks[0]

    @property
    def is_empty(self) -> bool:
        return not (self.draft.text or self.draft.details)

    @property
    def is_certain(self) -> bool:
        return bool(self.draft.details) or has_placeholders(self.draft.text)


def read_file(saved: bytes) -> Reading[SpellList]:
    return read_list("", file_text.decode(saved))


def read_list(name: str, text: str) -> Reading[SpellList]:
    require_within(MOST_LIST_TEXT, len(text), "characters a spell list")
    if found := spell_columns.from_spreadsheet(pasted_text.normalise(text)):
        return Reading(SpellList(_built(found[0]), []), found[1], text, name)
    return Reading(*from_blocks(shapes.read(text), name), text, name)


def from_blocks(document: Document, name: str = "") -> tuple[SpellList, Report]:
    """`name` is for a text that doesn't begin with one."""
    reader = _Reader(document)
    if name and document.blocks and not shapes.is_title(first := document.blocks[0]):
        reader.start(_Entry(SpellDraft(1, name), "title", [first]))
    for at in range(len(document.blocks)):
        reader.take(at)
    drafts = reader.finish()
    return SpellList(_built(drafts), reader.headings), reader.account.report()


def _built(drafts: list[SpellDraft]) -> list[Spell]:
    if not drafts:
        raise Refusal(f"I found no spells in that. {_FORMAT_HINT}")
    require_within(MOST_SPELLS, len(drafts), "spells a list")
    spells: dict[str, Spell] = {}
    for draft in drafts:
        spell = spell_list.build_spell(draft)
        if spells.setdefault(fold(spell.name), spell) != spell:
            raise Refusal(
                f"Line {draft.line} starts a second, different {bold(spell.name)}. "
                "Rename one, or leave one out."
            )
    return list(spells.values())


def _details(block: Block | None) -> str:
    """The block's text, if it is a line of `R: … T: … D: …`."""
    if block is None:
        return ""
    text = block.text
    if block.kind == "row" and block.label and LABEL.fullmatch(f"{block.label}:"):
        text = f"{block.label}: {block.value}"
    return text if details_at(text) == 0 else ""


def _entry(block: Block, name: str, text: str = "") -> _Entry:
    draft = SpellDraft(block.lines.start, shapes.bare_name(name), text=text)
    if text and details_at(text) == 0:
        draft.text = ""
        spell_list.take_details(draft, text)
    form: Literal["inline", "row"] = "row" if block.kind == "row" else "inline"
    return _Entry(draft, form if draft.text else "title", [block], has_options=text.endswith(":"))


def _named(entry: _Entry) -> str:
    return bold(clip(entry.draft.name, NAME_LENGTH))


class _Reader:
    def __init__(self, document: Document) -> None:
        self.document, self.blocks = document, document.blocks
        self.account = Account(document)
        self.headings: list[str] = []
        self.entries: list[_Entry] = []
        self.current: _Entry | None = None
        self.in_spells = True
        self.header: list[str] = []
        above_details = [at for at in range(len(self.blocks)) if self._names_details(at)]
        self.shapes_seen = Counter(each.shape for each in self.blocks)
        self.repeated = Counter(self.blocks[at].text for at in above_details)
        self.all_have_subtitles = len(above_details) > 1 and all(
            at and shapes.is_title(self.blocks[at - 1]) for at in above_details
        )

    def start(self, entry: _Entry, is_guess: bool = False) -> None:
        if is_guess and self.current:
            doubt = f"I took {_named(entry)} for a spell, not for part of {_named(self.current)}."
            entry.doubts.append((doubt, entry.head))
        self.entries.append(entry)
        self.current, self.in_spells = entry, True

    def take(self, at: int) -> None:
        block, current = self.blocks[at], self.current
        if self._takes_heading(at) or self._takes_row(block):
            return
        number, text = shapes.numbered(block)
        text = text.replace(" | ", " ", 1) if details_at(text) else text
        if details := _details(block):
            self._take_details(block, details)
        elif (start := details_at(text)) and shapes.is_name(text[:start].strip(" (*_-–—:|,.")):
            is_clear = len(LABEL.findall(text)) > 1 or shapes.follows_gap(self.document, block)
            self.start(_entry(block, text[:start], text[start:]), is_guess=not is_clear)
        elif self._names_details(at):
            if current and current.is_empty and self._is_subtitle(current, block):
                self._extend(current, block)
                current.draft.text += "\n"
            else:
                self.start(_entry(block, text))
        elif not self.in_spells:
            return
        elif current is None:
            if entry := self._candidate(block, is_item=number is not None or bool(block.marker)):
                self.start(entry)
        else:
            self._start_or_extend(at, current)

    def finish(self) -> list[SpellDraft]:
        """A title with nothing under it, or with only an introduction, is left out."""
        kept = [each for each in self.entries if not each.is_empty or self._is_listed(each)]
        if len(kept) > 1 and _is_introduction(kept[0], kept[1]):
            del kept[0]
        if len(kept) > 1 and kept[-1].head.kind != "heading":
            self._check_ending(kept[-1], kept[:-1])
        for entry in kept:
            self.account.use(*entry.blocks)
            for doubt, block in entry.doubts:
                self.account.doubt(doubt, block)
            entry.draft.text = entry.draft.text.strip()
            if not entry.draft.text and entry.head.kind != "heading":
                self.account.doubt(f"{_named(entry)} has no text.", entry.head)
        return [each.draft for each in kept]

    def _check_ending(self, last: _Entry, others: list[_Entry]) -> None:
        """A last paragraph that no other spell has may be the post's own closing words."""
        *body, ending = last.draft.text.strip().split("\n\n")
        most = max(each.draft.text.strip().count("\n\n") for each in others)
        if len(body) <= most or has_placeholders(ending):
            return
        if len(others) >= _SHORTEST_LIST and not most and ending == last.blocks[-1].text:
            last.draft.text = "\n\n".join(body)
            last.blocks.pop()
        else:
            doubt = f"I kept the closing paragraph as part of {_named(last)}."
            last.doubts.append((doubt, last.blocks[-1]))

    def _is_listed(self, entry: _Entry) -> bool:
        """A bare name between two spells whose names are headings like it."""
        at = next(at for at, each in enumerate(self.entries) if each is entry)
        nearby = self.entries[max(at - 1, 0) : at + 2]
        beside = {each.head.shape for each in nearby if not each.is_empty}
        return entry.head.kind == "heading" and beside == {entry.head.shape}

    def _ahead(self, at: int) -> Block | None:
        return self.blocks[at + 1] if at + 1 < len(self.blocks) else None

    def _names_details(self, at: int) -> bool:
        block = self.blocks[at]
        if not _details(self._ahead(at)) or _details(block) or len(block.text) > 2 * NAME_LENGTH:
            return False
        if block.kind == "heading":
            return True
        stands_out = shapes.numbered(block)[0] or shapes.follows_gap(self.document, block)
        is_sentence = block.text.endswith(".") and not (stands_out and len(block.text) < 30)
        is_remark = block.value and shapes.REMARK.fullmatch(fold(block.label))
        return not (is_sentence or is_remark or has_placeholders(block.text))

    def _takes_heading(self, at: int) -> bool:
        block, current = self.blocks[at], self.current
        heading = shapes.heading_of(block)
        is_text = current and _has_marked_name(current) and block.kind != "heading"
        if self._names_details(at) or is_text or block.text.endswith("."):
            return False
        if shapes.OTHER_HEADING.fullmatch(heading):
            self.current, self.in_spells = None, False
        elif shapes.SPELLS_HEADING.fullmatch(heading) and not block.text[0].islower():
            if not self.headings and not any(each.is_certain for each in self.entries):
                self.entries.clear()  # they were the post's introduction
            self.current, self.in_spells = None, True
            self.headings.append(block.text)
            self.account.use(block)
        elif _SCHOOL_LABEL.fullmatch(fold(block.label)) and not (current and current.is_certain):
            self.current = None
        else:
            return False
        return True

    def _takes_row(self, block: Block) -> bool:
        """A table's header, or a row under one."""
        if block.kind != "row":
            self.header = []
        elif spell_columns.is_header(list(block.cells)):
            self.header, self.current = list(block.cells), None
            self.account.use(block)
        elif self.header:
            draft, doubts = spell_columns.from_row(block.lines.start, self.header, [*block.cells])
            self.start(_Entry(draft, "row", [block]))
            for doubt in doubts:
                self.account.doubt(doubt)
        return bool(self.header)

    def _take_details(self, block: Block, details: str) -> None:
        current = self.current
        if current and spell_list.has_none_of(current.draft, details):
            spell_list.take_details(current.draft, details)
            current.blocks.append(block)
        elif current and len(LABEL.findall(details)) == 1:
            self._extend(current, block, is_guess=True)
        else:
            raise Refusal(
                f"Line {block.lines.start} has a range or target, but no name above it. "
                + _FORMAT_HINT
            )

    def _is_subtitle(self, current: _Entry, block: Block) -> bool:
        if shapes.SUBTITLE.fullmatch(fold(block.text)) or self.repeated[block.text] > 1:
            return True
        if block.kind == "heading" or shapes.numbered(block)[0]:
            return False
        is_italic = re.match(r"[*_][^*_ ]", self.document.source(block))
        if is_italic or self.all_have_subtitles or shapes.numbered(current.head)[0]:
            doubt = f"I took {bold(block.text)} for a subtitle of {_named(current)}."
            current.doubts.append((doubt, block))
            return True
        return False

    def _candidate(self, block: Block, is_item: bool = False) -> _Entry | None:
        """The spell that this block would begin."""
        if block.kind != "heading" and (pair := shapes.name_and_text(block)):
            is_in_list = self.current and self.current.form == "inline"
            if not pair[0][0].islower() or is_in_list or has_placeholders(pair[1]):
                entry = _entry(block, *pair)
                if entry.form == "row" and " | " in entry.draft.text:
                    entry.doubts.append(("I joined this row's other cells as its text.", block))
                return entry
        elif shapes.is_title(block):
            return _entry(block, shapes.numbered(block)[1])
        elif is_item and (pair := shapes.name_and_sentence(block)):
            return _entry(block, *pair)
        return None

    def _start_or_extend(self, at: int, current: _Entry) -> None:
        block, head = self.blocks[at], current.head
        number, head_number = shapes.numbered(block)[0], shapes.numbered(head)[0]
        is_inner = number is not None and number == current.inner_number + 1
        is_next = number is not None and head_number is not None and number > head_number
        is_nested = head.kind == "item" and block.kind != "heading" and block.level > head.level
        is_sibling = block.shape == head.shape and (
            (is_next and not is_inner)
            if head_number is not None
            else block.kind in ("heading", "row") or (block.kind == "item" and number is None)
        )
        entry = self._candidate(block, is_sibling)
        if current.has_options and _TIER.match(block.text) and not block.marker:
            self._extend(current, block)
        elif entry and self._is_page_title(current, entry):
            self.entries.clear()
            self.start(entry)
        elif is_nested:
            is_group = current.is_empty and entry and entry.form == "inline" and not head_number
            self._extend(current, block, is_guess=bool(is_group))
        elif is_sibling and entry:
            self.start(entry)
        elif block.kind == "heading":
            self._take_other_heading(at, current, entry)
        elif (is_sibling and not current.is_empty) or self._is_outside(current, block):
            self.current = None
        elif entry is None and self._is_odd_name(at, current):
            self.start(_entry(block, block.text), is_guess=True)
        elif entry is None or (_has_marked_name(current) and not self._is_list(at, current, entry)):
            self._extend(current, block, is_guess=self._may_hide_spell(current, block, entry))
        elif entry.form == "title":
            self._take_title(at, current, entry, is_inner and not is_next)
        else:
            self._take_inline(at, current, entry)

    def _is_page_title(self, current: _Entry, entry: _Entry) -> bool:
        """Whether the only spell so far is just the title and introduction of a long list."""
        head = current.head
        if len(self.entries) > 1 or current.form != "title" or current.draft.details:
            return False
        if entry.form == "title" or head.kind == "item" or entry.head.kind == "paragraph":
            return False
        alike = self.shapes_seen[entry.head.shape]
        is_only_title = head.kind == "heading" and self.shapes_seen[head.shape] == 1
        return alike >= _SHORTEST_LIST and (is_only_title or (not self.repeated and alike > 8))

    def _is_odd_name(self, at: int, current: _Entry) -> bool:
        """A few words that stand where a name would, but in lower case or with a full stop."""
        block, ahead = self.blocks[at], self._ahead(at)
        if not (ahead and current.draft.text) or block.marker or _has_marked_name(current):
            return False
        return (
            len(block.text.split()) <= 4
            and shapes.is_name(block.text.removesuffix("."))
            and shapes.follows_gap(self.document, block)
            and not shapes.follows_gap(self.document, ahead)
            and not (ahead.marker or block.text.endswith(":"))
        )

    def _may_hide_spell(self, current: _Entry, block: Block, entry: _Entry | None) -> bool:
        if entry is None:
            return current.form != "title" and not (block.marker or current.has_options)
        is_remark = shapes.REMARK.fullmatch(fold(entry.draft.name))
        return not (is_remark or (current.has_options and current.draft.details))

    def _is_outside(self, current: _Entry, block: Block) -> bool:
        """Prose after a table, or after a list whose items hold their own texts."""
        last = current.blocks[-1]
        is_closed = current.form == "row" or (
            current.head.kind == "item"
            and bool(current.draft.text)
            and (current.form == "inline" or last.level >= current.head.level)
            and shapes.follows_gap(self.document, block)
        )
        is_prose = block.kind == "paragraph" and not block.level
        return is_closed and is_prose and not self._candidate(block)

    def _is_list(self, at: int, current: _Entry, entry: _Entry) -> bool:
        """Whether this begins a list of spells, under what was only the list's title."""
        if current.is_certain or current.has_options:
            return False
        if shapes.REMARK.fullmatch(fold(entry.draft.name)):
            return False
        if entry.form == "title":
            return len(self.entries) == 1 and shapes.numbered(entry.head)[0] == 1
        ahead = self._ahead(at)
        is_marked = entry.head.kind != "paragraph" or (ahead and shapes.name_and_text(ahead))
        is_like_others = any(
            each.head.shape == current.head.shape and not each.is_empty
            for each in self.entries[-2:-1]
        )
        return bool(is_marked) and not is_like_others

    def _take_other_heading(self, at: int, current: _Entry, entry: _Entry | None) -> None:
        block, ahead = self.blocks[at], self._ahead(at)
        is_below = current.head.kind == "heading" and block.level > current.head.level
        if is_below and (
            current.is_certain or shapes.REMARK.fullmatch(fold(shapes.bare_name(block.text)))
        ):
            self._extend(current, block, is_guess=current.is_certain)
        elif entry and (current.is_empty or is_below):
            self.start(entry)
        elif entry and ahead and has_placeholders(ahead.text):
            self.start(entry, is_guess=True)
        else:
            self.current = None

    def _take_title(self, at: int, current: _Entry, entry: _Entry, is_inner: bool) -> None:
        block, ahead = self.blocks[at], self._ahead(at)
        after_gap = shapes.follows_gap(self.document, block)
        after_stop = current.draft.text.rstrip(")\"'”’").endswith((".", "!", "?"))
        after_stop |= block.text.isupper() and current.head.text.isupper()
        is_option = is_inner or block.marker or (block.text.endswith(":") and current.is_certain)
        if self._is_list(at, current, entry) or (current.is_empty and after_gap and ahead):
            self.start(entry)
        elif not current.draft.text or (is_option and current.has_options):
            self._extend(current, block)
        elif not ahead or is_option or not (after_gap or after_stop):
            is_doubtful = (after_gap or after_stop) and not block.text.endswith(":")
            self._extend(current, block, is_guess=is_doubtful or bool(ahead and not is_option))
        else:
            has_text = has_placeholders(ahead.text) or not shapes.follows_gap(self.document, ahead)
            is_alike = not current.draft.details or (after_gap and has_text)
            self.start(entry, is_guess=not is_alike)

    def _take_inline(self, at: int, current: _Entry, entry: _Entry) -> None:
        block, name = self.blocks[at], fold(entry.draft.name)
        after_gap = shapes.follows_gap(self.document, block)
        after_colon = current.draft.text.endswith(":")
        is_alike = (current.form, current.head.kind) == (entry.form, block.kind)
        if current.form == "title" and self._is_list(at, current, entry):
            self.start(entry)
        elif (shapes.REMARK.fullmatch(name) and not is_alike) or not current.draft.text:
            self._extend(current, block, is_guess=self._may_hide_spell(current, block, entry))
        elif after_colon or (current.has_options and name in fold(current.draft.name).split("/")):
            self._extend(current, block, is_guess=not current.draft.details)
        elif is_alike and shapes.numbered(block)[0] != current.inner_number + 1:
            self.start(entry, is_guess=bool(shapes.REMARK.fullmatch(name)))
        elif block.kind == "paragraph" and (after_gap or current.form != "title"):
            self.start(entry, is_guess=True)
        else:
            self._extend(current, block, is_guess=self._may_hide_spell(current, block, entry))

    def _extend(self, entry: _Entry, block: Block, is_guess: bool = False) -> None:
        text, number = entry.draft.text, shapes.numbered(block)[0]
        is_only_layout = number is None and block.level == entry.head.level + 1
        words = block.text if is_only_layout and entry.head.marker else shapes.as_typed(block)
        if not text or text.endswith("\n"):
            separator = ""
        elif shapes.follows_gap(self.document, block):
            separator = "\n\n"
        else:
            is_own_line = block.kind != "paragraph" or block.label or _TIER.match(words)
            is_kept = _has_marked_name(entry) and not words[0].islower()
            separator = "\n" if text[-1] in ".!?:" or is_own_line or is_kept else " "
        entry.draft.text += separator + words
        entry.blocks.append(block)
        entry.has_options |= words.endswith(":")
        if number is not None:
            entry.inner_number = number
        if is_guess:
            doubt = f"I took {bold(clip(block.text, 40))} for part of {_named(entry)}."
            entry.doubts.append((doubt, block))


def _has_marked_name(entry: _Entry) -> bool:
    """Under a `#` heading, only another heading or a line of details begins the next spell."""
    return entry.head.kind == "heading" and entry.head.level < BOLD_HEADING


def _is_introduction(first: _Entry, second: _Entry) -> bool:
    if first.head.kind == "paragraph" and first.form == "inline" and not first.draft.details:
        return shapes.numbered(first.head)[0] is None and shapes.numbered(second.head)[0] == 1
    shape, other = (
        (each.form, each.head.shape, bool(each.draft.details)) for each in (first, second)
    )
    is_listed = first.head.kind == second.head.kind == "item" or (
        first.head.shape == second.head.shape and first.head.kind == "heading"
    )
    return first.form == "title" and not (first.is_certain or is_listed) and shape != other
