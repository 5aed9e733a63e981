"""What changed between two stored bodies, as edits that turn the later into the earlier."""

import hashlib
import re
from collections.abc import Sequence
from itertools import accumulate

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

TextEdit = tuple[int, int, str]  # start, end, and the text that takes that place
# It stands only between JSON's fields, so no user's text can multiply the pieces to compare.
_BETWEEN_FIELDS = re.compile(r'(?=,")')
# A Discord id is longer, and most amounts are shorter.
_THING_ID = re.compile(r"(?<![0-9])[0-9]{8,15}(?![0-9])")


def edits_between(source: str, target: str) -> list[TextEdit]:
    head, *middles = _differing(source, target)
    old, new = map(_BETWEEN_FIELDS.split, middles)
    old_at, new_at = ([*accumulate(map(len, pieces), initial=head)] for pieces in (old, new))
    edits, i, j = [], 0, 0
    for same in Levenshtein.editops(old, new).as_matching_blocks():
        if (i, j) != (same.a, same.b):
            start, end = old_at[i], old_at[same.a]
            edits.append(_trimmed(start, source[start:end], target[new_at[j] : new_at[same.b]]))
        i, j = same.a + same.size, same.b + same.size
    return edits


def _differing(old: str, new: str) -> tuple[int, str, str]:
    """Where the fields that differ begin, and each body without the fields alike at its ends."""
    head = max(0, old.rfind(',"', 0, Prefix.similarity(old, new)))
    old, new = old[head:], new[head:]
    end = old.find(',"', len(old) - Postfix.similarity(old, new))
    tail = len(old) - end if end >= 0 else 0
    return head, old[: len(old) - tail], new[: len(new) - tail]


def _trimmed(start: int, old: str, new: str) -> TextEdit:
    head = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[head:], new[head:])
    return start + head, start + len(old) - tail, new[head : len(new) - tail]


def apply(source: str, edits: Sequence[TextEdit]) -> str:
    parts, at = [], 0
    for start, end, text in edits:
        parts += [source[at:start], text]
        at = end
    return "".join([*parts, source[at:]])


def checksum(body: str) -> str:
    return hashlib.blake2b(body.encode(), digest_size=8).hexdigest()


def added_ids(before: str, after: str) -> set[int]:
    """The thing ids that are in `after` but not `before`. A large amount may pass for one."""
    _, old, new = _differing(before, after)
    gained = {*_THING_ID.findall(new)} - {*_THING_ID.findall(old)}
    if any(each in before for each in gained):  # far quicker than the pattern
        gained -= {*_THING_ID.findall(before)}
    return set(map(int, gained))
