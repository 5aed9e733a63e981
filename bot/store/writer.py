"""The one way to write: begin, a savepoint for each waiting job, commit, then the results."""

import asyncio
import contextlib
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from bot.store.threads import JobThreads, call_for_future

R = TypeVar("R")
T = TypeVar("T")
# A transaction begins no server's job after this long, so that others are answered.
TRANSACTION_SECONDS = 0.02
BLOCKING_SECONDS = 0.03  # that, and one more ordinary job
STEP_SECONDS = 0.01


@dataclass(slots=True)
class _Job:
    run: Callable[[sqlite3.Connection], Any]
    guild_id: int | None
    future: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None

    def answer(self) -> None:
        if self.future.cancelled():
            return
        if self.error:
            self.future.set_exception(self.error)
        else:
            self.future.set_result(self.result)


class Writer:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._thread = JobThreads(1, "writer")
        self._waiting: list[_Job] = []
        self._draining: asyncio.Task[None] | None = None

    def submit(
        self, job: Callable[[sqlite3.Connection], R], guild_id: int | None = None
    ) -> asyncio.Future[R]:
        """Run a job in the next transaction. One server's jobs keep their order."""
        future: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(job, guild_id, future))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        return future

    async def in_steps(
        self, job: Callable[[sqlite3.Connection, T], R], items: Iterable[T]
    ) -> list[R]:
        """Run a short job for each item, over as many transactions as keep everyone served."""
        left = deque(items)
        results: list[R] = []

        def step(connection: sqlite3.Connection) -> None:
            until = time.monotonic() + STEP_SECONDS
            while left:
                results.append(job(connection, left.popleft()))
                if time.monotonic() > until:
                    return

        while left:
            await self.submit(step)
        return results

    async def between_transactions(self, job: Callable[[sqlite3.Connection], R]) -> R:
        """For what SQLite refuses inside a transaction, such as a checkpoint."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, job, self.connection)

    async def caught_up(self, most_seconds: float) -> None:
        """Wait until no job is waiting, or for so long."""
        if self._draining:
            await asyncio.wait([self._draining], timeout=most_seconds)

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._thread.shutdown()
        self.connection.close()

    async def _drain(self) -> None:
        try:
            while self._waiting:
                jobs, self._waiting = self._waiting, []
                commit = partial(self._commit, jobs)
                finished, postponed = await self._thread.run(commit, BLOCKING_SECONDS)
                self._waiting[:0] = postponed
                served = {job.guild_id for job in finished if job.guild_id}
                self._waiting.sort(key=lambda job: job.guild_id in served)  # Servers take turns.
                for job in finished:
                    job.answer()
        finally:
            self._draining = None

    def _commit(
        self, jobs: list[_Job], unblock: Callable[[], None]
    ) -> tuple[list[_Job], list[_Job]]:
        """Returns the jobs to answer, and those left for the next transaction."""
        finished: list[_Job] = []
        postponed: list[_Job] = []
        try:
            self.connection.execute("BEGIN IMMEDIATE")
            until = time.monotonic() + TRANSACTION_SECONDS
            for job in jobs:
                if finished and job.guild_id and time.monotonic() > until:
                    postponed.append(job)
                else:
                    self._run(job)
                    finished.append(job)
            unblock()  # The event loop works on while the disk does.
            self.connection.execute("COMMIT")
        except Exception as error:
            with contextlib.suppress(sqlite3.Error):
                self.connection.rollback()
            for job in jobs:
                job.error = error
            return jobs, []
        return finished, postponed

    def _run(self, job: _Job) -> None:
        self.connection.execute("SAVEPOINT job")
        try:
            job.result = call_for_future(job.run, self.connection)
        except Exception as error:
            if not self.connection.in_transaction:
                raise  # The whole transaction was given up, as SQLite does on a full disk.
            job.error = error
            self.connection.execute("ROLLBACK TO job")
        self.connection.execute("RELEASE job")
