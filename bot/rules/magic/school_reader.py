"""Read schools of magic from their blocks: find each school, and the parts under its headings."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bot.rules import patterns as re
from bot.rules.effects import effect
from bot.rules.errors import Refusal, require_within
from bot.rules.magic import school_lists, spell_reader
from bot.rules.magic import spell_blocks as shapes
from bot.rules.magic.schools import (
    DOOMS,
    MISHAPS,
    MOST_SCHOOLS,
    MOST_TRAIT_TEXT,
    PARTS,
    School,
    as_text,
)
from bot.rules.magic.spell_list import MOST_LIST_TEXT, details_at
from bot.rules.magic.spellbook import Spell
from bot.rules.magic.starter_spells import built_in_spells
from bot.rules.reading.account import Account, Reading, Report
from bot.rules.reading.document import BOLD_HEADING, Block, Document
from bot.rules.text import bold, clean_name, fold, listing

_HEADING = re.compile(
    r"[#*_ ]*+(?:(?P<trait>perk effect|perk|drawback|restriction|cantrip|escape|spell|mishap|doom)"
    r"s?[*_ ]*(?::|[-–—|] |\. |\Z) *(?P<rest>.*)"
    r"|(?:[\w'’-]+ ){0,3}?(?P<list>spell|mishap|doom|cantrip)(?:s|s? list|s? table)"
    r"(?: of [^.]{1,40}| \(.*\))?"
    r"[*_: ]*|(?:the )?(?P<doom>doom) of [^.:]{1,40}[*_: ]*)",
    re.IGNORECASE,
)
_PART_NAMES = {"restriction": "drawback"} | {
    each: f"{each}s" for each in ("cantrip", "spell", "mishap", "doom")
}
_WAY_OUT = r"(?:avoid|avert|escap|prevent)\w*"
_ESCAPE = re.compile(
    rf"(?:this|the|your) (?:\w+ )?dooms? (?:can|may) (?:only )?be "
    rf"|(?:\w+ ){{0,5}}{_WAY_OUT} (?:this|the|these|your) (?:\w+ )?(?:doom|fate)",
    re.IGNORECASE,
)
_CREDIT = re.compile(r"\b(?:from|by)\b", re.IGNORECASE)
_OTHER_FIELD = re.compile(r"starting \w+|equipment|skills?")


@dataclass(slots=True)
class _Section:
    part: str
    start: int  # its place among the document's blocks
    heading: Block | None
    blocks: list[Block] = field(default_factory=list)


def read_schools(name: str, text: str) -> Reading[list[School]]:
    """`name` is for a text with one school."""
    require_within(MOST_LIST_TEXT, len(text), "characters a school")
    document = shapes.read(text, lambda line: _HEADING.fullmatch(line) or _ESCAPE.match(line))
    groups = _by_school(_sections(document))
    require_within(MOST_SCHOOLS, len(groups), "schools a file")
    titles = _take_titles(document, groups)
    account, schools, refusals = Account(document), dict[str, School](), list[Refusal]()
    if name and len(groups) > 1:
        account.doubt(f"That has {len(groups)} schools, so each is named by its own title.")
    for group, title in zip(groups, titles, strict=True):
        called = name if name and (len(groups) == 1 or not title) else title.text if title else ""
        own = Document(document.lines, [block for each in group for block in _all_of(each)])
        try:
            school, report = _read_school(called, own, group)
            if schools.setdefault(fold(school.name), school) is not school:
                raise Refusal("Another school has that name.")
        except Refusal as refusal:
            refusals.append(refusal)
            account.doubt(f"I left out {bold(called or 'a school')}. {refusal}")
            continue
        _merge(account, own, report)
        if title and fold(school.name) in fold(title.text):
            account.use(title)
    if not schools:
        raise refusals[0]
    return Reading(list(schools.values()), account.report(), text, name)


def read_boxes(name: str, boxes: Mapping[str, str]) -> Reading[list[School]]:
    """A school's form, which has a box for each part."""
    try:
        return read_schools(name, as_text(boxes))
    except Refusal:
        # A fault in the spells is told by its line in their box.
        spells = shapes.read(boxes["spells"])
        _read_spells(spells, Account(spells))
        raise


def _all_of(section: _Section) -> list[Block]:
    return [section.heading, *section.blocks] if section.heading else section.blocks


def _sections(document: Document) -> list[_Section]:
    sections: list[_Section] = []
    for at, block in enumerate(document.blocks):
        inside = sections[-1].part if sections else ""
        part, rest = _heading(document, at, inside)
        if part and not (part == inside == "spells"):
            first = replace(block, kind="paragraph", text=rest, level=0, marker="", label="")
            sections.append(
                _Section(part, at, None, [first]) if rest else _Section(part, at, block)
            )
        elif inside == "dooms" and not block.marker and _ESCAPE.match(block.text):
            is_heading = block.kind == "heading" or (block.is_title and len(block.text) < 25)
            blocks = [] if is_heading else [block]
            sections.append(_Section("escape", at, block if is_heading else None, blocks))
        elif sections:
            sections[-1].blocks.append(block)
    return sections


def _heading(document: Document, at: int, inside: str) -> tuple[str, str]:
    """The part that a block opens, and any text after its label."""
    block = document.blocks[at]
    text = f"{block.label}: {block.value}" if block.label and block.value else block.text
    found = _HEADING.fullmatch(text)
    if not found or block.marker[:1].isdigit():
        return "", ""
    word, rest = fold(found["trait"] or found["list"] or found["doom"]), found["rest"] or ""
    part = _PART_NAMES.get(word, word)
    is_plural = f"{word}s" in fold(text[:12])
    if block.kind == "item" and not (found["trait"] and inside not in PARTS[2:]):
        return "", ""
    if found["trait"] and part in PARTS[2:] and rest and (part == inside or not is_plural):
        return "", ""
    # An entry may end like a heading: "You forget your spells".
    if found["list"] and block.kind != "heading" and re.search(r" [a-z]+ (?:spells)\Z", text):
        return "", ""
    # A spell may be called Escape, Cantrip or Eat Spells.
    names_details = any(details_at(each.text) == 0 for each in document.blocks[at + 1 : at + 2])
    is_spell = names_details or (part in ("escape", "cantrips") and "cantrips" not in fold(text))
    return ("", "") if inside == "spells" and is_spell else (part, rest)


def _by_school(sections: list[_Section]) -> list[list[_Section]]:
    """The next school begins where a part comes round again."""
    groups: list[list[_Section]] = [[]]
    for section in sections:
        group = groups[-1]
        seen = {each.part for each in group}
        if section.part in seen and section.part != group[-1].part:
            if seen >= set(PARTS) or (section.part in PARTS[:2] and seen & set(PARTS[3:])):
                groups.append([])
            elif section.part == "spells" == group[0].part:
                del group[0]  # the page's own title, such as "Wizard Spells"
        groups[-1].append(section)
    return groups


def _take_titles(document: Document, groups: list[list[_Section]]) -> list[Block | None]:
    """Find each school's title, and end the school above it there."""
    titles: list[Block | None] = []
    above: _Section | None = None
    for group in groups:
        before = document.blocks[above.start + 1 if above else 0 : group[0].start if group else 0]
        headings = [each for each in before if each.kind == "heading" and shapes.is_title(each)]
        plain = [each for each in before if each.is_title and not _CREDIT.search(each.text)]
        marked = [each for each in headings if each.level < BOLD_HEADING]
        title = next(reversed(marked or headings or plain), None)
        if title and above:
            above.blocks = [each for each in above.blocks if each.lines.start < title.lines.start]
        titles.append(title)
        above = group[-1] if group else None
    return titles


def _read_school(name: str, document: Document, sections: list[_Section]) -> tuple[School, Report]:
    account, parts = Account(document), dict[str, list[Block]]()
    for section in sections:
        parts.setdefault(section.part, []).extend(section.blocks)
        if section.heading:
            account.use(section.heading)
    if missing := [f"`{key.capitalize()}:`" for key in PARTS if key not in parts]:
        raise Refusal(f"That school has no {listing(missing, 'or')} heading. Add what is missing.")
    if not name:
        raise Refusal("That school has no name. Put it on the first line, or give `name:`.")
    traits = {
        key: _read_trait(document, account, parts.get(key, []), key)
        for key in ("perk", "drawback", "perk effect", "escape")
    }
    school = School(
        name=clean_name(name, "school's name"),
        perk=traits["perk"],
        drawback=traits["drawback"],
        spells=_read_spells(Document(document.lines, parts["spells"]), account),
        mishaps=school_lists.read_entries(document, account, parts["mishaps"], MISHAPS, "mishaps"),
        dooms=school_lists.read_entries(document, account, parts["dooms"], DOOMS, "dooms"),
        effect=_read_effect(traits["perk effect"]),
        cantrips=school_lists.read_cantrips(document, account, parts.get("cantrips", [])),
        escape=traits["escape"],
    )
    return school, account.report()


def _read_effect(text: str) -> str:
    """Whether its stats and skills exist depends on the campaign, and is checked there."""
    subjects: list[str] = []
    with suppress(Refusal):  # `read` gives the better reason
        subjects = [each.subject for each in effect.parse(text)]
    return effect.read(text, subjects)


def _read_trait(document: Document, account: Account, blocks: list[Block], what: str) -> str:
    """Its first paragraph, and what follows up to a heading, a quotation or another field."""
    text = ""
    for block in blocks:
        words, after_gap = shapes.as_typed(block), shapes.follows_gap(document, block)
        if text and (
            block.kind == "heading"
            or school_lists.is_quote(document, block)
            or _OTHER_FIELD.fullmatch(fold(block.label))
            or (what == "escape" and (after_gap or block.is_title))
            or (after_gap and len(text) + len(words) >= MOST_TRAIT_TEXT)
        ):
            break
        if text and after_gap and not block.marker:
            account.doubt(f"I kept this paragraph as part of the {what}.", block)
        text = f"{text} {words}".strip()
        account.use(block)
    article = "an" if what == "escape" else "a"
    require_within(MOST_TRAIT_TEXT, len(text), f"characters {article} {what}")
    return text


def _read_spells(document: Document, account: Account) -> list[Spell]:
    """Spells that are written out, or the names of built-in ones."""
    known = {fold(spell.name): spell for spell in built_in_spells()}
    lines = ",".join(block.text for block in document.blocks)
    named = [fold(each) for each in re.split("[,;]", lines) if each.strip()]
    if named and all(each in known for each in named):
        spells, report = [known[each].model_copy() for each in dict.fromkeys(named)], Report()
    else:
        try:
            read, report = spell_reader.from_blocks(document)
        except Refusal as refusal:
            raise Refusal(f"In the spells: {refusal}") from None
        spells = read.spells
    _merge(account, document, report)
    return spells


def _merge(account: Account, document: Document, report: Report) -> None:
    """Take over the report on a part of the text."""
    unused = {line for line, _ in report.left_out}
    account.use(*(each for each in document.blocks if each.lines.start not in unused))
    for doubt in report.doubts:
        account.doubt(doubt)
