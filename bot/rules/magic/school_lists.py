"""Read a school's mishaps, dooms and cantrips from the blocks under their headings."""

from dataclasses import dataclass, replace

from bot.rules import patterns as re
from bot.rules.errors import Refusal, require_within
from bot.rules.magic import spell_blocks as shapes
from bot.rules.magic.spellbook import MOST_CANTRIP_TEXT, MOST_CANTRIPS
from bot.rules.reading.account import Account
from bot.rules.reading.document import Block, Document
from bot.rules.tables.table import MOST_ENTRY_TEXT

_ROLL = re.compile(r"\(?([0-9]{1,2})(?: ?[-–] ?([0-9]{1,2}))?(?:[.):]| [-–—|]|(?= [A-Z][a-z])) +")
_DIE = re.compile(r"(?:roll )?\(?(?:1?d[36]|#|roll)\)?(?: \| .*| \w+)?[:.]?", re.IGNORECASE)
_NEXT_ON_LINE = re.compile(r"[;,]? (?=[2-6][.)] )")


@dataclass(slots=True)
class _Item:
    text: str
    blocks: list[Block]
    rolls: range | None


def is_quote(document: Document, block: Block) -> bool:
    return document.source(block).lstrip().startswith(">")


def _item(block: Block) -> _Item:
    typed = shapes.as_typed(block) if block.marker[:1].isdigit() else block.text
    if found := _ROLL.match(typed):
        rolls = range(int(found[1]), int(found[2] or found[1]) + 1)
        return _Item(typed[found.end() :], [block], rolls)
    return _Item(block.text, [block], None)


def _item_or_comment(item: _Item) -> _Item:
    block = item.blocks[0]
    return _Item(block.text, [block], None) if block.text[0] == "(" and not block.marker else item


def _items(document: Document, blocks: list[Block]) -> list[_Item]:
    """In a list with numbers or bullets, a line with neither continues an item or is comment."""
    every = [_item(each) for each in blocks if each.kind != "heading" or _ROLL.match(each.text)]
    # A comment may begin by citing an entry: "(2) is the worst."
    if every and not every[0].blocks[0].text.startswith("("):
        every = [_item_or_comment(each) for each in every]
    marked = [each for each in every if each.rolls is not None] or [
        each for each in every if each.blocks[0].marker
    ]
    if not marked:
        return [each for each in every if not is_quote(document, each.blocks[0])]
    first, last = marked[0].blocks[0], marked[-1].blocks[0]
    starts = {each.blocks[0].lines.start for each in marked}
    items: list[_Item] = []
    is_open = False
    for each in every:
        block = each.blocks[0]
        is_nested = block.level > first.level or (block.level > 0 and not block.marker)
        if block.lines.start in starts and block.level <= max(first.level, 1):
            items.append(each)
            is_open = True
            continue
        is_adjacent = not shapes.follows_gap(document, block)
        is_open = (
            is_open
            and not is_quote(document, block)
            and (
                is_nested
                or (block.lines.start < last.lines.start and (is_adjacent or _is_cut(items[-1])))
                or (is_adjacent and (block.text[0].islower() or _is_cut(items[-1])))
                or len(items[-1].blocks) == 1 < len(items[0].blocks)
            )
        )
        if is_open:
            items[-1].text += f" {shapes.as_typed(block)}"
            items[-1].blocks.append(block)
    return items


def _first_run(document: Document, items: list[_Item], count: int) -> list[_Item]:
    """Drop what follows a blank line, where the lines above it are the whole list."""
    gaps = [shapes.follows_gap(document, each.blocks[0]) for each in items[1 : count + 1]]
    return items[:count] if gaps == [False] * (count - 1) + [True] else items


def _is_cut(item: _Item) -> bool:
    return not item.text.endswith((".", "!", "?", ")", '"', "”"))


def read_entries(
    document: Document, account: Account, blocks: list[Block], count: int, what: str
) -> list[str]:
    """Exactly `count` texts. An entry for a range of rolls is repeated."""
    if blocks and _DIE.fullmatch(blocks[0].text):
        account.use(blocks[0])
        blocks = blocks[1:]
    items = _items(document, blocks)
    if len(blocks) == 1 == len(blocks[0].lines):
        text = shapes.as_typed(blocks[0])
        pieces = (_NEXT_ON_LINE.split(text), text.split(";"), text.split(","))
        if parts := next((each for each in pieces if len(each) == count), None):
            items = [_item(replace(blocks[0], text=each.strip(), marker="")) for each in parts]
    elif len(items) < count and not any(each.rolls for each in items):
        lines = [line for each in blocks for line in shapes.lines_of(document, each)]
        items = _items(document, lines)
    if items and not any(each.rolls or each.blocks[0].marker for each in items):
        items = [each for each in items if len(items) == count or each.text[-1:] != ":"]
        items = _first_run(document, items, count)
        if len(items) > count:
            account.doubt(f"The {what} have no numbers, so I took the first {count} lines.")
            items = items[:count]
    if all(each.rolls for each in items) and len({each.rolls for each in items}) > 1:
        items.sort(key=lambda each: each.rolls.start if each.rolls else 0)
        rolls = [roll for each in items for roll in each.rolls or ()]
        if len(rolls) == count and rolls != list(range(1, count + 1)):
            raise Refusal(f"Number the {what} from 1 to {count}, each number once.")
    texts = [each.text for each in items if each.text for _ in each.rolls or [0]]
    if len(texts) != count:
        raise Refusal(f"A school has {count} {what}, one to a line, and that has {len(texts)}.")
    require_within(MOST_ENTRY_TEXT, max(map(len, texts)), f"characters each of the {what}")
    account.use(*(block for each in items for block in each.blocks))
    return texts


def read_cantrips(document: Document, account: Account, blocks: list[Block]) -> list[str]:
    items = _items(document, blocks)
    if not any(each.rolls or each.blocks[0].marker for each in items):
        gaps = [shapes.follows_gap(document, each.blocks[0]) for each in items[1:]]
        if True in gaps[1:] and not gaps[0]:
            items = items[: gaps.index(True) + 1]  # the list has ended
        elif len(items) > 3:
            account.doubt("The cantrips have no numbers, so I took each line for one.")
    cantrips = [each.text for each in items]
    require_within(MOST_CANTRIPS, len(cantrips), "cantrips a school")
    require_within(MOST_CANTRIP_TEXT, max(map(len, cantrips), default=0), "characters a cantrip")
    account.use(*(block for each in items for block in each.blocks))
    return cantrips
