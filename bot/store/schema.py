"""Opening the database and bringing it up to date."""

import logging
import sqlite3
from pathlib import Path

from bot.store import erasure, inspection, rebuilding
from bot.store.backups import BackupFolder
from bot.store.errors import StoreError, unwritable_error
from bot.store.migrations import journal_edits

log = logging.getLogger(__name__)
LEAST_SQLITE = (3, 35)  # for RETURNING
# Reading every page of a larger file would delay the start. Its daily backup is checked instead.
CHECKED_UP_TO_BYTES = 100_000_000
_PRAGMAS = (
    "synchronous = FULL",
    "fullfsync = ON",  # On macOS, a plain fsync stops at the drive's cache.
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",  # or else a savepoint's old pages spill to a file
    "journal_size_limit = 67108864",
)
_WRITER_CACHE_KB = 16_000  # the indexes of some thousands of servers
# By version: what follows its script, in the same transaction.
_PYTHON_STEPS = {2: journal_edits.convert}


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=inspection.BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
    return connection


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < LEAST_SQLITE:
        raise StoreError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Boxcars needs "
            f"{'.'.join(map(str, LEAST_SQLITE))} or later. Install a newer Python."
        )


def open_database(path: Path, shelf: BackupFolder | None = None) -> sqlite3.Connection:
    require_sqlite()
    connection = None
    try:
        is_small = not path.exists() or path.stat().st_size <= CHECKED_UP_TO_BYTES
        version = inspection.schema_version(path, "quick_check" if is_small else None)
        if 0 < version < len(inspection.migrations()):
            kept = (shelf or BackupFolder(path)).keep("before-upgrade")
            log.info("Upgrading the database. As it was, it is kept in %s", kept)
        path.parent.mkdir(parents=True, exist_ok=True)
        connection = connect(path)
        connection.execute(f"PRAGMA cache_size = -{_WRITER_CACHE_KB}")
        _migrate(connection, version)
        erasure.erase_guild(connection, erasure.IMPORTING)  # imports that a stop cut short
    except (OSError, sqlite3.Error) as error:
        if connection:
            connection.close()
        raise unwritable_error(path, error) from error
    return connection


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    scripts = inspection.migrations()
    for number, script in enumerate(scripts[version:], version + 1):
        rebuilding.drop_spares(connection)
        connection.executescript(
            f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {inspection.APPLICATION_ID}; "
            f"PRAGMA user_version = {number}"
        )
        if number in _PYTHON_STEPS:
            _PYTHON_STEPS[number](connection)
        connection.execute("COMMIT")
    # SQLite opens a read-only file without complaint, so try a write, and take it back.
    connection.executescript(f"BEGIN IMMEDIATE; PRAGMA user_version = {len(scripts)}; ROLLBACK")
