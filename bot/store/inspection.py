"""Looking at a database file without changing it."""

import contextlib
import sqlite3
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Literal

from bot.store.errors import DatabaseCorrupt, StoreError

BUSY_SECONDS = 5
APPLICATION_ID = 0x42584353  # "BXCS", in the file's header
Check = Literal["quick_check", "integrity_check"] | None


@cache
def migrations() -> tuple[str, ...]:
    """The scripts in order. A database's version is how many it has had."""
    scripts = sorted(files("bot.store").joinpath("migrations").iterdir(), key=lambda f: f.name)
    return tuple(each.read_text(encoding="utf-8") for each in scripts if each.name.endswith(".sql"))


@contextlib.contextmanager
def open_read_only(path: Path) -> Iterator[sqlite3.Connection]:
    # A Windows share keeps its server in the path: SQLite takes no host in a URI.
    uri = path.absolute().as_uri()
    uri = uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)
    connection = sqlite3.connect(f"{uri}?mode=ro", timeout=BUSY_SECONDS, uri=True)
    with contextlib.closing(connection):
        yield connection


def schema_version(path: Path, check: Check = None) -> int:
    """0 for a file that is missing or empty. Refuses whatever this release can't serve."""
    try:
        if not path.exists():
            return 0
        with open_read_only(path) as connection:
            return _examine(connection, path, check)
    except (OSError, sqlite3.OperationalError) as error:
        raise StoreError(
            f"Can't open the database at {path} ({error}). Check that you may read and write "
            "it and its folder, and that no other program holds it."
        ) from error
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise _damaged(path) from error


def _examine(connection: sqlite3.Connection, path: Path, check: Check) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(migrations()):
        raise StoreError(f"{path} comes from a newer Boxcars. Upgrade Boxcars to open it.")
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    (objects,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if application != APPLICATION_ID and (objects or version):
        raise StoreError(f"{path} is another program's database, and was left alone.")
    if check and connection.execute(f"PRAGMA {check}(1)").fetchone() != ("ok",):
        raise _damaged(path)
    return version


def _damaged(path: Path) -> DatabaseCorrupt:
    return DatabaseCorrupt(
        f"{path} is damaged, or is not a database, and was left alone. "
        "Use `boxcars restore` with a sound backup."
    )
