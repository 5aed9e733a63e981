import codecs
import contextlib
import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.errors import Refusal
from bot.rules.reading.file_text import decode

TEXT = "name = “Danièle”\nhp = 3\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_way_of_saving_gives_the_same_text(encoding, ending):
    assert decode(TEXT.replace("\n", ending).encode(encoding)) == TEXT


@pytest.mark.parametrize(
    ("saved", "said"),
    [
        (b"", "empty"),
        (codecs.BOM_UTF8 + b" \r\n", "empty"),
        (b"PK\x03\x04", "Word or Excel"),
        (b"{\\rtf1", "rich text"),
        (gzip.compress(b"a", mtime=0), "gzip"),
        (TEXT.encode("utf-16")[:-1], "cut short"),
        ("~{ab~}".encode("utf-16-le"), "can't tell that file's encoding"),
        ("Zoë".encode("utf-16-le"), "unknown encoding"),  # too short to tell without a mark
        (codecs.BOM_UTF8 + "Zoë ".encode() + "£5\n".encode("cp1252"), "mixes two encodings"),
        (codecs.BOM_UTF16_LE + b"\x41\xd8Bob and Ann\n", "mixes two encodings"),
        (b"1. \x1b[31mRed\x1b[0m\n2. Blue\n", "control codes"),
        ("Zoë’s".encode()[:-2], "cut short"),
        (b"plain text, and then" + bytes(2) + b"more of it", "binary"),
    ],
)
def test_what_is_not_text_is_refused(saved, said):
    with pytest.raises(Refusal, match=said):
        decode(saved)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"]
)
@pytest.mark.parametrize(
    "text",
    [
        "Zoë Ash",
        "café\nthé\n",
        "1. Épée\n2. Bouclier\n",
        "½ ration\n",
        "# coding: cp1252\né\n",
        "£5 – “x”",
        "5€ a day\n",
    ],
)
def test_a_short_accented_file_is_read(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "utf-32-be"])
@pytest.mark.parametrize("text", ["竜\n剣\n", "Дракон\nМеч\n", "🐉\n🗡️ sword\n"])
def test_any_script_is_read_after_a_byte_order_mark(text, encoding):
    assert decode(f"\ufeff{text}".encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Zoë", "Épée", "£5", "a"])
def test_a_file_of_one_word_is_read(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("padding", ["\x1a", "\0" * 64])
@pytest.mark.parametrize("text", [TEXT, "hp = 3\n"])
def test_padding_at_the_end_is_dropped(text, padding, encoding):
    assert decode((text + padding).encode(encoding)) == text


@given(st.text(st.characters(exclude_categories=["C"]), min_size=1).filter(str.strip))
def test_any_text_in_utf8_is_read_as_utf8(text):
    assert decode(f"1. {text}\n".encode()) == f"1. {text}\n"


@given(st.binary(max_size=40))
def test_any_bytes_give_clean_text_or_a_refusal(saved):
    with contextlib.suppress(Refusal):
        assert not set(decode(saved)) & {"\r", "\x00"}
