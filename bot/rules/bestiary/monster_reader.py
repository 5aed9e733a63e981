"""Read the monsters in a pasted text or a file: one, or a whole bestiary."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bot.rules.bestiary import stat_columns
from bot.rules.bestiary.monster_entries import MOST_MONSTERS, SIZE, Entry, find_entries
from bot.rules.bestiary.stat_block import StatBlock
from bot.rules.bestiary.stat_fields import read_fields
from bot.rules.bestiary.stat_labels import Field, fields_of
from bot.rules.bestiary.stat_line import EXAMPLE, MOST_CHARACTERS, NO_NAME, read_into, read_line
from bot.rules.errors import Refusal, require_within
from bot.rules.reading import document
from bot.rules.reading.account import Account, Reading, Report
from bot.rules.reading.document import Block, Document
from bot.rules.text import bold, clean_name, clip, code, fold

MOST_COLUMNS = 12
MOST_BESTIARY_LINES = 40_000


def read_monsters(name: str, text: str) -> Reading[list[StatBlock]]:
    """`name` is for a text of one monster, and may be empty. Call it in the sandbox."""
    page = _document(text)
    account, entries = Account(page), find_entries(page.blocks)
    if not entries:
        doubts = ["I found no hit dice or HP, and read it all as one monster."] * (
            len(page.blocks) > 1
        )
        return Reading([_without_size(name, text)], Report(doubts), text, name)
    if name and len(entries) > 1:
        account.doubt(f"There are several monsters, so the name {bold(name)} isn't used.")
    blocks: list[StatBlock] = []
    refusals = []
    for entry in entries:
        try:
            blocks += _read_entry(entry, name if len(entries) == 1 else "", account)
        except Refusal as refusal:
            refusals.append(refusal)
            account.doubt(f"This monster is left out. {refusal}", entry.fields[0].block)
            continue
        account.use(*entry.used, *entry.prose)
    if not blocks:
        raise refusals[0]
    require_within(MOST_MONSTERS, len(blocks), "monsters in one text")
    _number_namesakes(blocks, account)
    return Reading(blocks, account.report(), text, name)


def _without_size(name: str, text: str) -> StatBlock:
    """A short line such as `Rat bite 1d3`."""
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"I found no monsters. Give each a name and hit dice or HP, like {EXAMPLE}.")
    return read_line(f"{name}\n{text}").block


def _document(text: str) -> Document:
    page = document.read(text, MOST_BESTIARY_LINES)
    return Document(page.lines, [each for block in page.blocks for each in _unjoined(page, block)])


def _unjoined(page: Document, block: Block) -> Iterator[Block]:
    """Undo the joining of wrapped lines where the next line is a field or another monster."""
    lines = page.source(block).split("\n")
    cuts = [at for at, line in enumerate(lines) if at and _starts_stats(line, lines[at - 1])]
    if not cuts:
        yield block
        return
    for start, end in zip([0, *cuts], [*cuts, len(lines)], strict=True):
        shift = block.lines.start + start - 1
        for each in document.read("\n".join(lines[start:end])).blocks:
            yield replace(each, lines=range(each.lines.start + shift, each.lines.stop + shift))


def _starts_stats(line: str, above: str) -> bool:
    if SIZE.search(line) and SIZE.search(above):
        return True
    if above.rstrip().endswith(",") and ":" not in line:
        return False
    is_field = len(line) < 200 and fields_of(Block("paragraph", range(0), line.strip()))
    is_lower = line[:1].islower() and ":" not in line
    return bool(is_field and not is_lower)


def _read_entry(entry: Entry, given: str, account: Account) -> list[StatBlock]:
    fields, title = entry.fields, entry.title.text if entry.title else ""
    if (count := stat_columns.column_count(fields)) > 1:
        return _read_columns(entry, given or title, count, account)
    # "4 HD Ogre" has its name after a stat.
    is_in_line = fields[0].key == "line" and (entry.is_named or not (title or given))
    if is_in_line:
        title = read_into(StatBlock(), fields[0].value).block.name
    elif entry.is_named:
        title = next(each.value for each in fields if each.key == "name")
    if entry.is_named and entry.follows_titled:
        account.doubt(f"I read {bold(title)} as a monster of its own.", fields[0].block)
    if not (given or title):
        raise Refusal(NO_NAME)
    if sizes := stat_columns.by_size(fields):
        require_within(MOST_COLUMNS, len(sizes), "kinds side by side")
        return [
            read_fields(clean_name(f"{given or title} ({size} HD)"), each, entry.prose, account)
            for size, each in sizes.items()
        ]
    block = read_fields(
        "" if is_in_line else clean_name(title or given), fields, entry.prose, account
    )
    if given and fold(given) != fold(block.name):
        block.notes.insert(0, block.name)
        block.name = clean_name(given)
    return [block]


def _read_columns(entry: Entry, title: str, count: int, account: Account) -> list[StatBlock]:
    require_within(MOST_COLUMNS, count, "kinds side by side")
    header, first = entry.header.text if entry.header else "", entry.fields[0].block
    names = stat_columns.column_names(title, header, count)
    notes = [each for each in (title, header) if each]
    if names is None:
        names = [f"{clip(title or header or 'Monster', 50)} {at + 1}" for at in range(count)]
        account.doubt(f"I couldn't tell the names of {count} columns, so I numbered them.", first)
    columns: list[list[Field]] = [[] for _ in names]
    for field in entry.fields:
        parts = None if field.key == "other" else stat_columns.split_field(field, count)
        if parts is None:
            notes.append(field.text)
            if field.key != "other":
                text = code(clip(field.text, 60))
                account.doubt(
                    f"{bold(names[0])}: I couldn't split {text} into columns.", field.block
                )
        for column, part in zip(
            columns, parts or [replace(field, key="other", value="")] * count, strict=True
        ):
            column.append(part)
    blocks = [
        read_fields(clean_name(name), column, entry.prose, account)
        for name, column in zip(names, columns, strict=True)
    ]
    for block in blocks:
        labels = {each.label for each in entry.fields}
        block.notes = [each for each in (*notes, *block.notes) if each not in (block.name, *labels)]
    return blocks


def _number_namesakes(blocks: list[StatBlock], account: Account) -> None:
    seen: Counter[str] = Counter()
    for block in blocks:
        seen[key := fold(block.name)] += 1
        if seen[key] > 1:
            name, block.name = block.name, f"{block.name[:54]} ({seen[key]})"
            account.doubt(f"Another monster is called {bold(name)}, so this is {bold(block.name)}.")
