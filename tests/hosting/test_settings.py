import os
from pathlib import Path

import pytest

from bot.hosting.logs import redact
from bot.settings import Settings, SetupError, load_settings
from tests.support.loopback.process import ROOT

PLAIN = "# Zoë's bot\nDISCORD_TOKEN=abc.def-g_h\nBOXCARS_SHARDS=4\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for key in list(os.environ):
        if key.lower() in Settings.model_fields:
            monkeypatch.delenv(key)

    def loaded(saved):
        Path(".env").write_bytes(saved if isinstance(saved, bytes) else saved.encode())
        return load_settings()

    return loaded


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN,
        *(PLAIN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        PLAIN.replace("\n", "\r\n").encode("utf-16"),
        PLAIN.replace("\n", "\r"),
        "\ufeffDISCORD_TOKEN=abc.def-g_h\nBOXCARS_SHARDS=4",
        "export DISCORD_TOKEN = \"abc.def-g_h\"  # mine\n\n  boxcars_shards='4' \nOTHER=1",
        "DISCORD_TOKEN=“abc.def-g_h”\nBOXCARS_SHARDS=4\nBOXCARS_DATABASE=",
        "DISCORD_TOKEN=Bot abc.def-g_h\u00a0\nBOXCARS_SHARDS=4",
    ],
)
def test_a_file_as_people_save_it(load, saved):
    settings = load(saved)
    assert (settings.token(), settings.boxcars_shards) == ("abc.def-g_h", 4)
    assert settings.boxcars_database.name == "boxcars.db" and "abc" not in repr(settings)


def test_a_decoder_that_cannot_start_is_not_taken_for_a_missing_file(load, monkeypatch):
    monkeypatch.setattr("sys.executable", "no-such-python")
    with pytest.raises(FileNotFoundError, match="no-such-python"):
        load(PLAIN)


def test_a_path_keeps_its_backslashes_and_dollars_and_finds_home(load):
    written = r"C:\new\boxcars\${a}.db"
    assert str(load(f'BOXCARS_DATABASE="{written}"').boxcars_database).endswith(written)
    assert load("BOXCARS_DATABASE=~/b.db").boxcars_database == Path.home() / "b.db"


def test_the_environment_wins_unless_it_is_empty(load, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", ' "other" ')
    monkeypatch.setenv("BOXCARS_SHARDS", "")
    settings = load(PLAIN)
    assert (settings.token(), settings.boxcars_shards) == ("other", 4)


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        ("BOXCARS_SHARDS=hush", "BOXCARS_SHARDS can't be used. It must be a whole number"),
        ("BOXCARS_JOURNAL_DAYS=-1", "BOXCARS_JOURNAL_DAYS"),
        ("BOXCARS_LOG_LEVEL=hush", "DEBUG, INFO"),
        ("DISCORD_API_URL=hush.example", "DISCORD_API_URL"),
        ("DISCORD_GATEWAY_URL=ws://localhost:hush", "DISCORD_GATEWAY_URL"),
        ("DISCORD_TOKEN=hush hush", "no spaces"),
        ("A=1\n\nDISCORD_TOKEN: hush", "Line 3 of .env can't be read"),
        ("DISCORD_TOKEN=\nhush", "Line 2 of .env can't be read"),
        ('DISCORD_TOKEN="hush', "Line 1 of .env can't be read"),
        ("DISCORD_TOKN=hush", "Did you mean DISCORD_TOKEN?"),
        ("BOXCARS_DB=hush", "Did you mean BOXCARS_"),
        ("{\\rtf1 hush", "not plain text"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(load, saved, words):
    with pytest.raises(SetupError) as refused:
        load(saved)
    assert words in str(refused.value) and "hush" not in str(refused.value)


@pytest.mark.parametrize("saved", [b"", b"\xef\xbb\xbf\r\n", b"\xff\xfe"])
def test_an_empty_file_is_no_settings(load, saved):
    assert load(saved).discord_token is None


def test_the_file_that_notepad_named_is_pointed_out(load):
    Path(".env.txt").write_text(PLAIN, encoding="utf-8")
    with pytest.raises(SetupError, match=r"Rename the file \.env\.txt"):
        load_settings().token()


def test_the_example_and_the_manual_name_every_setting(load):
    example = (ROOT / ".env.example").read_text(encoding="utf-8")
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    assert load(example).discord_token is None
    everything = load(example.replace("#BOX", "BOX").replace("#DIS", "DIS"))
    assert everything.model_fields_set == Settings.model_fields.keys() - {"discord_token"}
    assert all(f"`{key.upper()}`" in manual for key in Settings.model_fields)


@pytest.mark.parametrize(
    "line",
    [
        "Authorization: Bot hush.hush",
        "url='https://h/api/v10/interactions/12/hush/callback'",
        "PATCH /webhooks/12/hush?wait=1",
        "token aW50ZXJhY3Rpb246hush",
        "Can't reach http://me:hush@proxy/api",
    ],
)
def test_logs_hide_every_kind_of_token(line):
    assert "hush" not in redact(line, "hush.hush") and "[hidden]" in redact(line, "hush.hush")
