"""Find the monsters that a sentence says are here, and how many: `3 goblins and their wolf`.

A name that may mean something else (`goblin tracks`, `giant rats`) is left out, and whatever
is left out or guessed is reported.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from bot.rules.bestiary import mention_words as english
from bot.rules.bestiary.mention_words import (
    as_number,
    is_among,
    is_content,
    looks_plural,
    singular_forms,
    tokenise,
)
from bot.rules.text import bold, clip, code, listing

_MOST_NAME_WORDS = 8
_MOST_ADJECTIVES = 3
_MOST_NAMED = 4
Words = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Mention:
    name: str
    count: str | None  # a number or dice; None for a plural with no number
    is_bare: bool = False  # with no number and no article


@dataclass(frozen=True, slots=True)
class _Name:
    """A monster's name among the words, from `start` up to `end`."""

    name: str
    start: int
    end: int
    is_plural: bool


def find_mentions(text: str, names: tuple[str, ...]) -> tuple[list[Mention], list[str]]:
    """The monsters, and lines of Markdown on what was guessed or left out.

    Of two names that are spelled alike, the earlier is meant.
    """
    return _Reader(text, *_index(names)).read()


@lru_cache(maxsize=16)
def _index(names: tuple[str, ...]) -> tuple[dict[Words, str], frozenset[str]]:
    """Each name by its spellings, and every word that one starts with."""
    exact: dict[Words, str] = {}
    for name in names:
        words = tuple(word for word, _, _ in tokenise(name))
        exact.setdefault(words, name)
        if words[-3:] == ("(", "monster", ")"):  # It is only there to tell it from a class.
            exact.setdefault(words[:-3], name)
    others: dict[Words, set[str]] = {}
    for words, name in exact.items():
        for spelling in _other_spellings(words):
            others.setdefault(spelling, set()).add(name)
    index = {words: found.pop() for words, found in others.items() if len(found) == 1} | exact
    return index, frozenset(words[0] for words in index if words)


def _other_spellings(words: Words) -> Iterator[Words]:
    """`Ape, White` is also `white ape`, and `Black Bear` is also `bear, black`."""
    if "(" in words[1:]:
        at = words.index("(", 1)
        yield words[:at]
        yield (*words[at + 1 : -1], *words[:at])
    elif "," in words:
        at = words.index(",")
        yield (*words[at + 1 :], *words[:at])
        yield (*words[:at], "(", *words[at + 1 :], ")")
    else:
        for at in range(1, len(words)):
            yield (*words[at:], ",", *words[:at])
            yield (*words[at:], "(", *words[:at], ")")
        if words and looks_plural(words[-1]):
            yield from ((*words[:-1], one) for one in singular_forms(words[-1]))


class _Reader:
    def __init__(self, text: str, index: dict[Words, str], first_words: frozenset[str]) -> None:
        self._text, self._index, self._first_words = text, index, first_words
        self._tokens = tokenise(text)
        self._words = [word for word, _, _ in self._tokens]
        self._used: set[int] = set()  # the places of the words that have been accounted for
        self._doubts: list[str] = []
        self._left_out: list[str] = []

    def read(self) -> tuple[list[Mention], list[str]]:
        mentions = [each for name in self._names() if (each := self._mention(name))]
        # `Wolves hunt here · Creatures: 3 wolves` names them twice.
        counted = {each.name for each in mentions if not each.is_bare and "·" in self._words}
        mentions = [each for each in mentions if not (each.is_bare and each.name in counted)]
        if len(mentions) == 1 and mentions[0].is_bare and (count := self._labelled_count()):
            mentions = [Mention(mentions[0].name, count)]
        if mentions:
            self._left_out += self._other_phrases()
            self._doubts += self._general_doubts(mentions)
        if left_out := list(dict.fromkeys(self._left_out)):
            more = ["more"] if left_out[_MOST_NAMED:] else []
            self._doubts.insert(0, f"Not counted: {listing(left_out[:_MOST_NAMED] + more)}.")
        return mentions, self._doubts

    def _general_doubts(self, mentions: list[Mention]) -> Iterator[str]:
        if not {"each", "per", "every", "apiece", "chance"}.isdisjoint(self._words):
            yield "The numbers may depend on something. Check them."
        if len(mentions) > len({each.name for each in mentions}):
            yield "A monster is named more than once, so I added them up."
        elif len(mentions) > 1 and "·" in self._words:
            yield "I counted the monsters of every column."
        if any(each.is_bare and each.count for each in mentions):
            for at, word in enumerate(self._words):
                is_free = at not in self._used and not self._word(at + 1)[0].isalpha()
                label = self._word(at - 1 - (self._word(at - 1) == ":"))
                if is_free and label not in english.LABELS and as_number(word):
                    yield f"I didn't take {self._quote(at, at + 1)} for a number of monsters."

    def _labelled_count(self) -> str | None:
        """The number in a column of its own: `Bandit · HD: 1 · Number: 4`."""
        for at, word in enumerate(self._words):
            is_label = word == ":" and self._word(at - 1) in english.COUNT_LABELS
            if is_label and (count := as_number(self._word(at + 1))):
                self._used.update((at - 1, at, at + 1))
                return count
        return None

    def _word(self, at: int) -> str:
        return self._words[at] if 0 <= at < len(self._words) else "\n"

    def _quote(self, start: int, end: int) -> str:
        return code(clip(self._text[self._tokens[start][1] : self._tokens[end - 1][2]], 50))

    def _names(self) -> Iterator[_Name]:
        at = 0
        while at < len(self._words):
            if name := self._longest_name(at):
                yield name
            at = name.end if name else at + 1

    def _longest_name(self, start: int) -> _Name | None:
        if not is_among(self._words[start], self._first_words):
            return None
        for end in range(min(start + _MOST_NAME_WORDS, len(self._words)), start, -1):
            words = tuple(self._words[start:end])
            if name := self._index.get(words):
                is_plural = looks_plural(words[-1]) and not {"of", "at"} & set(words)
                return _Name(name, start, end, is_plural)
            for at, word in enumerate(words):
                for one in singular_forms(word):
                    if name := self._index.get((*words[:at], one, *words[at + 1 :])):
                        return _Name(name, start, end, True)
        return None

    def _mention(self, name: _Name) -> Mention | None:
        end, is_plural = name.end, name.is_plural
        if not is_plural and self._word(end) in english.GROUPS:  # `a wolf pack`
            end, is_plural = end + 1, True
        elif not is_plural and is_among(self._word(end), english.ROLES):
            end, is_plural = end + 1, looks_plural(self._word(end))
        elif not is_plural and self._is_qualified(end):
            end += 2
        start, adjectives, before = self._count_before(name.start, is_plural)
        after, last = self._count_after(end)
        is_bare = start == name.start - len(adjectives) and after is None
        if not is_plural and self._describes_next(name, start, end):
            if self._longest_name(end):  # The `giant` of `giant goblins` is read with them.
                return None
            return self._leave_out(start, end + 1)
        if self._is_absent(start, adjectives, end):
            return self._leave_out(start, end)
        is_qualifier = self._is_also_adjective(name) and self._word(name.start - 1) in ",("
        if is_qualifier or (is_bare and not is_plural and not self._stands_alone(name, start)):
            return self._leave_out(start, end)
        self._used.update(range(start, last))
        if end > name.end or not english.MOODS.issuperset(adjectives):
            self._doubts.append(f"I took {self._quote(start, end)} for {bold(name.name)}.")
        elif (before and after and before != after) or self._has_odd_number(start, last):
            self._doubts.append(f"Check the number of {bold(name.name)}.")
        count = before or after or (None if is_plural else "1")
        if count and count.lstrip("-").isdigit() and int(count) < 1:
            return self._leave_out(start, last)
        return Mention(name.name, count, is_bare)

    def _leave_out(self, start: int, end: int) -> Mention | None:
        self._used.update(range(start, end))
        self._left_out.append(self._quote(start, end))
        return None

    def _count_before(self, name_start: int, is_plural: bool) -> tuple[int, list[str], str | None]:
        """Where the phrase starts, the adjectives in it, and the number that it gives."""
        at = name_start
        while name_start - at < _MOST_ADJECTIVES and self._is_adjective(at - 1):
            at -= 1
        adjectives = [word for word in self._words[at:name_start] if word != ","]
        word = self._word(at - 1)
        if at - 1 in self._used:
            return at, adjectives, None
        if word == "x" and as_number(self._word(at - 2)):
            at, word = at - 1, self._word(at - 2)
        if word == "of" and (size := english.SETS.get(self._word(at - 2))):
            return self._multiplied(at - 2, size, adjectives)
        if word in ("dozen", "hundred"):
            return self._multiplied(at - 1, english.NUMBERS[word], adjectives)
        if (count := as_number(word)) and self._word(at - 2) not in english.LABELS:
            tens = english.NUMBERS.get(self._word(at - 2), 0)
            if word.isalpha() and tens in (20, 30, 40, 50, 60):
                return at - 2, adjectives, str(tens + int(count))
            return at - 1, adjectives, count
        if word in english.DETERMINERS:
            is_one = word in ("a", "an") and not (is_plural and adjectives)  # `an aurochs`
            return at - 1, adjectives, "1" if is_one else None
        return at, adjectives, None

    def _multiplied(self, at: int, size: int, adjectives: list[str]) -> tuple[int, list[str], str]:
        """`a dozen`, `half a dozen` or `two dozen`."""
        if self._word(at - 1) == "a" and self._word(at - 2) == "half":
            return at - 2, adjectives, str(size // 2)
        if self._word(at - 1) == "half":
            return at - 1, adjectives, str(size // 2)
        if times := as_number(self._word(at - 1)):
            return at - 1, adjectives, f"({times})*{size}"
        return at - (self._word(at - 1) == "a"), adjectives, str(size)

    def _is_adjective(self, at: int) -> bool:
        word = self._word(at)
        if word == ",":
            return self._word(at - 1) in english.MOODS
        if self._is_hyphenated(at + 1) and as_number(word) is None:
            return True
        is_noun = looks_plural(word) or word in english.UNITS - {"gold", "silver", "copper"}
        return at not in self._used and is_content(word) and not is_noun

    def _count_after(self, end: int) -> tuple[str | None, int]:
        """The number of `goblins (4)`, `goblin x4` or `goblins: 4`, and where it ends."""
        at = end
        while at < end + 5 and (
            self._word(at) in english.COUNT_LABELS
            or self._word(at) in "([:,#·|—–-"
            or self._words[at - 1 : at + 1] == ["no", "."]
        ):
            at += 1
        count, following = as_number(self._word(at)), self._word(at + 1)
        is_times = self._word(at - 1) == "x"
        if count and (is_times or not (following[0].isalnum() or following in "+/")):
            if self._word(at - 1) in ",·|":
                self._doubts.append(f"I took {self._quote(at, at + 1)} for a number of monsters.")
            return count, at + 1
        return None, end

    def _describes_next(self, name: _Name, start: int, end: int) -> bool:
        """Whether a singular name only describes the next word, as in `a bear trap`."""
        word = self._word(end)
        if not is_content(word) or word == "x":
            return False
        if self._is_hyphenated(end):
            return True
        is_verb = word.endswith(("ing", "ed", "ly")) and len(word) > 4
        if is_verb and self._is_also_adjective(name):
            return is_content(self._word(end + 1))  # `a giant flying squirrel`
        return not (is_verb or (looks_plural(word) and self._word(start) in ("a", "an", "one")))

    def _is_absent(self, start: int, adjectives: list[str], end: int) -> bool:
        """`dead goblins`, `tracks of a bear`, `goblins (tracks)`, or the second of a choice."""
        lead = self._word(start - 1)
        if lead == "of":
            return not is_among(self._word(start - 2), english.GROUPS | english.HOMES)
        if lead == "to":  # `a map to a dragon`, but `up to 6 goblins`
            return self._word(start - 2) != "up"
        if lead == "or" and self._used:
            return True
        following = self._word(end + (self._word(end) in "(,:"))
        return (
            not english.ABSENT.isdisjoint([lead, *adjectives])
            or following in english.REMAINS
            or (lead == ":" and self._word(start - 2) in english.REMAINS)
        )

    def _is_also_adjective(self, name: _Name) -> bool:
        """As in `giant rats` and `Rat, Giant`."""
        return name.end - name.start == 1 and self._words[name.start] in english.ADJECTIVES

    def _is_qualified(self, end: int) -> bool:
        """Whether the name goes on as in `Wolf, Dire (2)`."""
        is_shaped = self._word(end) == "," and self._word(end + 2) == "("
        return (
            is_shaped
            and is_content(self._word(end + 1))
            and (self._word(end + 1) in english.ADJECTIVES or not self._longest_name(end + 1))
        )

    def _is_hyphenated(self, at: int) -> bool:
        """Whether a hyphen joins this word to the one before."""
        start = self._tokens[at][1] if 0 < at < len(self._tokens) else 0
        return start > 1 and self._text[start - 1] == "-" and self._text[start - 2].isalpha()

    def _stands_alone(self, name: _Name, start: int) -> bool:
        """Whether a singular with no article is an item of a list, and not `can't bear it`."""
        lead = self._word(start - 1)
        if self._is_also_adjective(name):
            return not lead[0].isalpha() and start == name.start
        is_verb = self._word(name.end) in (*english.DETERMINERS, "it", "your")
        is_in_sentence = name.start - start > 1 or (
            lead[0].isalpha() and lead not in english.JOINERS
        )
        return not (is_verb or is_in_sentence)

    def _has_odd_number(self, start: int, end: int) -> bool:
        """Whether a number beside the phrase may bear on it: `2 packs of 5`, `up to 6`."""
        before = self._words[max(0, start - 3) : start]
        if self._word(start - 1) == "of":
            return looks_plural(self._word(start - 2))
        if self._word(start - 1) in ("to", "or", "in", "+", "-", "x", "/", "(", ")"):
            return start - 2 not in self._used and any(e == "up" or as_number(e) for e in before)
        is_aside = self._word(end) in "([" and as_number(self._word(end + 1)) is not None
        is_aside = is_aside and not is_among(self._word(end + 2), english.UNITS)
        return is_aside or (start - 1 not in self._used and self._word(start - 1)[0].isdigit())

    def _other_phrases(self) -> Iterator[str]:
        """What else the sentence lists, which may be a monster that the bestiary lacks."""
        for start, word in enumerate(self._words):
            lead = self._word(start - 1)
            has_count = word in english.DETERMINERS or as_number(word) is not None
            is_listed = lead in english.JOINERS or not lead[0].isalnum()
            first = end = start + has_count
            while end - first <= _MOST_ADJECTIVES and is_content(self._word(end)):
                if end in self._used:
                    break
                end += 1
            if end == first or start in self._used or not (is_listed or as_number(word)):
                continue
            head = self._word(first)
            if is_among(head, english.UNITS | english.LABELS) or self._word(end) in ("of", ":"):
                continue
            is_remark = head.endswith(("ing", "ed", "ly")) or head in english.MOODS
            if has_count or not is_remark or looks_plural(self._word(end - 1)):
                yield self._quote(start, end)
