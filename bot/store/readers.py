"""Threads that read snapshots of the database, and never wait for the writer."""

import asyncio
import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from queue import LifoQueue
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.store import schema
from bot.store.threads import JobThreads, call_for_future

R = TypeVar("R")
THREADS = 4
BLOCKING_SECONDS = 0.01  # An ordinary read takes a tenth of it.


class Readers:
    def __init__(self, path: Path) -> None:
        self._threads = JobThreads(THREADS, "reader")
        self._idle: LifoQueue[sqlite3.Connection] = LifoQueue()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        for _ in range(THREADS):
            connection = schema.connect(path)
            connection.execute("PRAGMA query_only = ON")
            self._idle.put(connection)

    async def run(self, job: Callable[[sqlite3.Connection], R], queue: int = 0) -> R:
        """Jobs of one `queue`, such as a server's id, take turns, so they hold one thread."""
        async with self._turns.setdefault(queue, asyncio.Lock()):
            return await self._threads.run(partial(self._read, job), BLOCKING_SECONDS)

    def close(self) -> None:
        self._threads.shutdown()
        while not self._idle.empty():
            self._idle.get().close()

    def _read(self, job: Callable[[sqlite3.Connection], R], unblock: Callable[[], None]) -> R:
        connection = self._idle.get()
        try:
            connection.execute("BEGIN")
            return call_for_future(job, connection)
        finally:
            connection.rollback()
            self._idle.put(connection)
            unblock()
