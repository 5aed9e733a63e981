"""Where a journal entry's lines name somebody, so that `/forget` can go by id and not by words."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bot.rules.text import safe
from bot.rules.things import NameRef

# The line's place in its entry, the name's start and end in that line, a user's id, a thing's id.
Mention = tuple[int, int, int, int, int]
_BOLD = re.compile(r"\*\*((?:\\.|[^\\*])+)\*\*")


def find(lines: Sequence[str], names: Iterable[NameRef]) -> list[Mention]:
    """Locate `names`, which the use case loaded, in lines. Of two alike, the first counts."""
    text = "\n".join(lines)
    known: dict[str, NameRef] = {}
    for name in names:
        if name.text and (shown := safe(name.text)) in text:
            first = known.setdefault(shown, name)
            if first.thing_id == name.thing_id and not first.user_id:
                known[shown] = name
    # Most names stand only in bold, and need no search of each line.
    unbolded = "\n".join(_BOLD.sub("**\n**", line) for line in lines)
    longest_first = sorted((name for name in known if name in unbolded), key=len, reverse=True)
    return [
        (at, start, end, who.user_id, who.thing_id)
        for at, line in enumerate(lines)
        for start, end in _spans(line, longest_first)
        if (who := known.get(line[start:end])) and (who.user_id or who.thing_id)
    ]


def _spans(line: str, names: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Bold type holds one whole name or none: **Wolf pelt** doesn't name Wolf."""
    spans = [found.span(1) for found in _BOLD.finditer(line)]
    yield from spans
    for name in names:
        start = line.find(name)
        while start >= 0:
            end = start + len(name)
            is_whole_word = not (line[start - 1 : start].isalnum() or line[end : end + 1].isalnum())
            if is_whole_word and all(end <= first or last <= start for first, last in spans):
                spans.append((start, end))
                yield start, end
            start = line.find(name, end)
