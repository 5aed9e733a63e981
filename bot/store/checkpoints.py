"""Copying the write-ahead log into the database on a thread of its own, while writes go on."""

import logging
import sqlite3
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait

from bot.store import schema

log = logging.getLogger(__name__)
# A copy waits for both, so that a busy page is written once for many changes.
ROWS_BETWEEN = 100
SECONDS_BETWEEN = 0.5
RESTART_AT_PAGES = 3000
# SQLite syncs the database only in a pass that no commit overtakes. Later passes are short, so one
# of them nearly always does.
_PASSES = 3


class Checkpoints:
    """For the thread that uses `writer`, between its transactions."""

    def __init__(self, writer: sqlite3.Connection) -> None:
        self._writer = writer
        self._copier, self._guard = schema.connect_again(writer), schema.connect_again(writer)
        self._thread = ThreadPoolExecutor(1, "checkpoints")
        self._copying: Future[int] | None = None
        self._rows_at_last, self._time_of_last = writer.total_changes, -SECONDS_BETWEEN

    def keep_up(self) -> None:
        """Call it after each commit. It never fails: what isn't copied is safe in the log."""
        try:
            if self._copying is None:
                self._begin_if_due()
            elif self._copying.done():
                copied, self._copying = self._copying, None
                # The log starts again only once all of it is copied, so the writer does the rest.
                if copied.result() >= RESTART_AT_PAGES:
                    _checkpoint(self._writer)
        except Exception as error:
            log.warning("Couldn't copy the log into the database, and will try again: %s", error)

    def wait(self) -> None:
        if self._copying:
            wait([self._copying])

    def close(self) -> None:
        self._thread.shutdown()
        self._copier.close()
        self._guard.close()

    def _begin_if_due(self) -> None:
        rows, now = self._writer.total_changes, time.monotonic()
        has_enough = rows >= self._rows_at_last + ROWS_BETWEEN
        if has_enough and now >= self._time_of_last + SECONDS_BETWEEN:
            self._rows_at_last, self._time_of_last = rows, now
            self._copying = self._thread.submit(self._copy)

    def _copy(self) -> int:
        return max(copy_beside_writes(self._copier, self._guard) for _ in range(_PASSES))


def copy_beside_writes(copier: sqlite3.Connection, guard: sqlite3.Connection) -> int:
    """One pass, which gives the log's length in pages.

    Before SQLite 3.51.3, a pass loses commits if a write restarts the log just as it begins:
    https://sqlite.org/wal.html#the_wal_reset_bug. An open read rules that out. If it uses the log,
    SQLite won't restart the log; if it doesn't, SQLite won't let the pass copy anything.
    """
    guard.execute("BEGIN")
    try:
        guard.execute("SELECT count(*) FROM sqlite_schema").fetchall()
        return _checkpoint(copier)
    finally:
        guard.rollback()


def _checkpoint(connection: sqlite3.Connection) -> int:
    [(_, pages, _)] = connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
    return int(pages)
