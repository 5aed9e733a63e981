"""Reading a large JSON text one value at a time, in memory that doesn't grow with the text."""

import json
import re
from collections.abc import Iterator
from typing import Any, NoReturn, TextIO

from bot.rules.errors import Refusal
from bot.rules.text import code

# Both are over three times what the fullest spellbook, or the longest log entry, comes to.
MOST_CHARACTERS = 4_000_000
MOST_BRACKETS = 200_000
_PIECE = 1 << 16
_SPACE = re.compile(r"[ \t\r\n]*")
_ZEROS = "It is damaged: there is binary data in its text. Export it again."
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_DECODER = json.JSONDecoder(strict=False)


def not_json(text: str, at: int, line: int, reason: str) -> Refusal:
    return Refusal(
        f"That is not JSON as an export writes it. Line {line}, near "
        f"{code(text[max(0, at - 30) : at + 30])}: {reason}. "
        "Look for a missing or extra comma, quote or bracket."
    )


class JsonStream:
    def __init__(self, source: TextIO) -> None:
        self._source = source
        self._text = source.read(_PIECE).lstrip("\ufeff")
        self._at = 0
        self._lines_dropped = 0

    def peek(self) -> str:
        """The next character that isn't a space. It is empty at the end."""
        while True:
            if space := _SPACE.match(self._text, self._at):
                self._at = space.end()
            if len(self._text) - self._at >= _PIECE or not self._read(_PIECE):
                return self._text[self._at : self._at + 1]

    def value(self, place: str) -> tuple[Any, str]:
        """The next value, and its text. `place` names it in a refusal."""
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                is_cut = error.msg.startswith("Unterminated") or error.pos > len(self._text) - 20
                if not (is_cut and self._widen(place)):
                    self._refuse(error.msg.lower(), error.pos)
            except (RecursionError, ValueError):
                raise Refusal(
                    f"{place} is nested too deeply, or has a number too long to read."
                ) from None
            else:
                text, self._at = self._text[self._at : end], end
                if "\0" in text:
                    raise Refusal(_ZEROS)
                return value, text

    def items(self) -> Iterator[int]:
        """Stops before each item of the list that comes next, for the caller to read it."""
        return self._members("[", "]")

    def keys(self) -> Iterator[str]:
        """Stops before each value of the object that comes next, for the caller to read it."""
        for _ in self._members("{", "}"):
            if self.peek() != '"':
                self._refuse("expecting a key in double quotes", self._at)
            key, _text = self.value("A key")
            self._expect(":")
            yield key

    def end(self) -> None:
        self.peek()
        if self._text[self._at :].strip("\0\x1a"):
            self._refuse("extra data", self._at)

    def _members(self, opening: str, closing: str) -> Iterator[int]:
        self._expect(opening)
        count = 0
        while self.peek() != closing:
            if count:
                self._expect(",")
            yield count
            count += 1
        self._at += 1

    def _expect(self, mark: str) -> None:
        if self.peek() != mark:
            self._refuse(f"expecting '{mark}'", self._at)
        self._at += 1

    def _widen(self, place: str) -> bool:
        size = len(self._text) - self._at
        if size < MOST_CHARACTERS:
            if not self._read(min(size, MOST_CHARACTERS - size)):
                return False
            marks = _STRING.sub("", self._text)
            if marks.count("[") + marks.count("{") <= MOST_BRACKETS:
                return True
        raise Refusal(f"{place} is larger than anything that an export holds.")

    def _read(self, size: int) -> bool:
        if more := self._source.read(size):
            self._lines_dropped += self._text.count("\n", 0, self._at)
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

    def _refuse(self, reason: str, at: int) -> NoReturn:
        if self._text.startswith("\0", at):
            raise Refusal(_ZEROS)
        line = self._lines_dropped + self._text.count("\n", 0, at) + 1
        raise not_json(self._text, at, line, reason) from None
