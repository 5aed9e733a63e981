"""The writer's transaction, in which each job can be taken back alone.

Most jobs only add a journal entry. Those need no savepoint, and their entries go in together.
"""

import contextlib
import sqlite3
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any


class Batch:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.has_savepoint = False
        self._put_off: list[tuple[str, Sequence[Any]]] = []

    def begin(self) -> None:
        self._connection.execute("BEGIN IMMEDIATE")

    def take_savepoint(self) -> None:
        """Before the job in hand writes, or reads what earlier jobs may have put off."""
        if not self.has_savepoint:
            self.catch_up()
            self._connection.execute("SAVEPOINT job")
            self.has_savepoint = True

    def end_job_with(self, statement: str, values: Sequence[Any]) -> None:
        """The job's last act: nothing that could fail may follow."""
        if self.has_savepoint:
            self._connection.execute(statement, values)
        else:
            self._put_off.append((statement, values))

    def catch_up(self) -> None:
        put_off, self._put_off = self._put_off, []
        try:
            for statement, run in groupby(put_off, itemgetter(0)):
                self._connection.executemany(statement, map(itemgetter(1), run))
        except Exception:
            self.abandon()  # Or the jobs that these belong to would be answered as saved.
            raise

    def keep_job(self) -> None:
        if self.has_savepoint:
            self.has_savepoint = False
            self._connection.execute("RELEASE job")

    def take_job_back(self) -> None:
        if self.has_savepoint:
            self._connection.execute("ROLLBACK TO job")
            self.keep_job()

    def commit(self) -> None:
        self.catch_up()
        self._connection.execute("COMMIT")

    def abandon(self) -> None:
        self.has_savepoint, self._put_off = False, []
        with contextlib.suppress(sqlite3.Error):
            self._connection.rollback()
