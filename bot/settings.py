"""Settings, from the environment or a `.env` file. The environment wins."""

import difflib
import io
import os
import re
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.frame import sandbox
from bot.rules.errors import Refusal
from bot.rules.reading import file_text

ENV_FILE = Path(".env")
_QUOTES = "\"'“”‘’"
# Stands in for a backslash while parsing, so that "C:\new\boxcars.db" holds no escapes.
_BACKSLASH = "\ue000"


class SetupError(Exception):
    """One plain line for whoever hosts the bot: what is wrong, and what to do."""


def data_folder() -> Path:
    return user_data_path("boxcars", appauthor=False)


def _token(secret: SecretStr) -> SecretStr:
    token = secret.get_secret_value().removeprefix("Bot ").strip()
    if not re.fullmatch(r"[!-~]+", token):
        raise ValueError
    return SecretStr(token)


def _address(*schemes: str) -> AfterValidator:
    def check(url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme not in schemes or not parts.hostname or parts.port == 0:
            raise ValueError
        return url.rstrip("/")

    return AfterValidator(check)


def _absolute_path(path: Path) -> Path:
    os.fsencode(path)  # fails where the locale has no such letters
    return Path(os.path.expanduser(path)).absolute()


AbsolutePath = Annotated[Path, AfterValidator(_absolute_path)]
Link = Annotated[str, Field(pattern=r"^https?://[^\s<>`]+$", max_length=500)]
Level = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)]


class Settings(BaseSettings):
    """Each description finishes the sentence "It must be …"."""

    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore")

    discord_token: Annotated[SecretStr, AfterValidator(_token)] | None = Field(
        None, description="the token from the developer portal's Bot page, with no spaces"
    )
    discord_api_url: Annotated[str, _address("http", "https")] | None = Field(
        None, description="an address like https://discord.com/api/v10"
    )
    discord_gateway_url: Annotated[str, _address("ws", "wss", "http", "https")] | None = Field(
        None, description="an address like wss://gateway.discord.gg"
    )
    boxcars_database: AbsolutePath = Field(
        default_factory=lambda: data_folder() / "boxcars.db",
        description="the path of a file, in letters that the locale has",
    )
    boxcars_shards: int | None = Field(
        None, ge=1, le=1000, description="a whole number from 1 to 1000"
    )
    boxcars_backups: int = Field(
        7, ge=0, le=1000, description="a whole number from 0 (no daily backups) to 1000"
    )
    boxcars_backup_folder: AbsolutePath | None = Field(
        None, description="the path of a folder, in letters that the locale has"
    )
    boxcars_journal_days: int = Field(
        365, ge=0, le=36500, description="a whole number of days, or 0 for ever"
    )
    boxcars_log_level: Level = Field("INFO", description="DEBUG, INFO, WARNING or ERROR")
    boxcars_extensions: str = Field(
        "", pattern=r"^[\w.,\s]*$", description="names of Python modules, between commas"
    )
    boxcars_privacy_url: Link | None = Field(None, description="an address that starts https://")
    boxcars_support_url: Link | None = Field(None, description="an address that starts https://")

    def extensions(self) -> list[str]:
        return list(dict.fromkeys(self.boxcars_extensions.replace(",", " ").split()))

    def token(self) -> str:
        if self.discord_token is None:
            raise SetupError(missing_token_message())
        return self.discord_token.get_secret_value()


def missing_token_message() -> str:
    misnamed = next((name for name in (".env.txt", "env") if Path(name).is_file()), None)
    if misnamed and not ENV_FILE.exists():
        return f"DISCORD_TOKEN is not set. Rename the file {misnamed} to .env to have it read."
    return "DISCORD_TOKEN is not set. Put the bot's token in the environment or in .env."


def load_settings(env_file: Path = ENV_FILE) -> Settings:
    given: dict[str, Any] = {}
    for source in (_read(env_file), os.environ):
        # `docker run --env-file` and Windows' `set` pass quotes and spaces on as typed.
        tidy = ((key.lower(), value.strip().strip(_QUOTES)) for key, value in source.items())
        given |= {key: value for key, value in tidy if value and key in Settings.model_fields}
    try:
        return Settings.model_validate(given)
    except ValidationError as error:
        # No value is repeated: any of them might be a token pasted in the wrong place.
        key = str(error.errors()[0]["loc"][0])
        must_be = Settings.model_fields[key].description
        raise SetupError(f"{key.upper()} can't be used. It must be {must_be}.") from None


def _read(env_file: Path) -> dict[str, str]:
    values = {}
    for binding in parse_stream(io.StringIO(_text(env_file).replace("\\", _BACKSLASH))):
        written = binding.original.string
        blank_lines = written[: len(written) - len(written.lstrip())].count("\n")
        where = f"Line {binding.original.line + blank_lines} of {env_file}"
        if binding.error or (binding.key and binding.value is None):
            raise SetupError(f"{where} can't be read. Write it as NAME=value, or start it with #.")
        if binding.key and binding.value is not None:
            _refuse_misspelling(binding.key.lower(), where)
            values[binding.key] = binding.value.replace(_BACKSLASH, "\\")
    return values


def _text(env_file: Path) -> str:
    try:
        # A folder of this name is somebody's virtual environment.
        saved = b"" if env_file.is_dir() else env_file.read_bytes()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise SetupError(f"Can't read {env_file}: {error.strerror}.") from None
    if not saved.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe"):
        return ""
    try:
        # Decoding here would keep chardet's 25 MB of tables for as long as the bot runs.
        return sandbox.run_once(partial(file_text.decode, saved))
    except Refusal:
        raise SetupError(f"{env_file} is not plain text. Save it again in UTF-8.") from None


def _refuse_misspelling(key: str, where: str) -> None:
    """Other programs may share the file, so only what looks like ours is refused."""
    if key not in Settings.model_fields:
        cutoff = 0 if key.startswith("boxcars_") else 0.85
        for meant in difflib.get_close_matches(key, Settings.model_fields, 1, cutoff):
            raise SetupError(f"{where} is no setting of Boxcars. Did you mean {meant.upper()}?")
