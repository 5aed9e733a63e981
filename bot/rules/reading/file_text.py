"""Decode a text file, whatever encoding an editor saved it in."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

import chardet

from bot.rules.errors import Refusal

# Western Windows programs still save in code page 1252.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_NOT_TEXT = {
    b"PK\x03\x04": "a ZIP, Word or Excel file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x1f\x8b": "compressed (gzip)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_ADVICE = "Save it as plain text in UTF-8, and attach it again."
EMPTY = "That file is empty. Check that it was saved, and attach it again."
_UNREADABLE = (
    f"That file is cut short, or holds binary data, control codes or an unknown encoding. {_ADVICE}"
)


@contextmanager
def open_text(saved: bytes, newline: str | None = None) -> Iterator[TextIO]:
    """A stream of the text, for a file that is too large to hold as one string."""
    for start, what in _NOT_TEXT.items():
        if saved.startswith(start):
            raise Refusal(f"That file is {what}, not plain text. {_ADVICE}")
    # Some programs pad a file's end, which would count as binary data.
    unpadded = max(1, len(saved.rstrip(b"\x00\x1a")))
    encoding = chardet.detect(saved, max_bytes=unpadded, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise Refusal(_UNREADABLE)
    if saved.startswith(_BOMS) and not encoding.lower().startswith("utf"):
        raise Refusal(f"That file is damaged, or mixes two encodings. {_ADVICE}")
    try:
        yield io.TextIOWrapper(io.BytesIO(saved), encoding, newline=newline)
    except UnicodeError:
        raise Refusal(_UNREADABLE) from None


def decode(saved: bytes) -> str:
    """With no byte-order mark, and every line ending as `\\n`."""
    with open_text(saved, newline="") as source:
        text = source.read().lstrip("\ufeff").rstrip("\x00\x1a")
    if "\x00" in text:
        raise Refusal(_UNREADABLE)
    # A few letters of UTF-16 can be taken in the wrong byte order, and then look Chinese.
    if source.encoding in ("utf-16-le", "utf-16-be") and text and not any(map(str.isascii, text)):
        raise Refusal("I can't tell that file's encoding. Save it as UTF-8.")
    if not text.strip():
        raise Refusal(EMPTY)
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
