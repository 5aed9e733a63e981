"""The one way to write: every waiting job in one transaction, answered after the commit."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from bot.store.batch import Batch

R = TypeVar("R")
Job = Callable[[sqlite3.Connection], Any]
Outcome = tuple[Any, Exception | None]


def deliverable(error: Exception) -> Exception:
    """A future refuses to carry StopIteration, and whoever awaited it would wait for ever."""
    if not isinstance(error, StopIteration):
        return error
    wrapped = RuntimeError("A use case ran out of something to iterate")
    wrapped.__cause__ = error
    return wrapped


class Writer:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.batch = Batch(connection)
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[tuple[Job, asyncio.Future[Any]]] = []
        self._draining: asyncio.Task[None] | None = None

    def submit(self, job: Callable[[sqlite3.Connection], R]) -> asyncio.Future[R]:
        def in_savepoint(connection: sqlite3.Connection) -> R:
            self.batch.take_savepoint()
            return job(connection)

        return self.submit_bare(in_savepoint)

    def submit_bare(self, job: Callable[[sqlite3.Connection], R]) -> asyncio.Future[R]:
        """For a job that makes no write until it has taken the savepoint of `batch`."""
        future: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, future))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        return future

    async def between_transactions(self, job: Callable[[sqlite3.Connection], R]) -> R:
        """For what SQLite refuses inside a transaction, such as a checkpoint."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, job, self._connection)

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._thread.shutdown()
        self._connection.close()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                jobs = [job for job, _ in batch]
                outcomes = await loop.run_in_executor(self._thread, self._commit, jobs)
                for (_, future), (result, error) in zip(batch, outcomes, strict=True):
                    if future.cancelled():
                        continue
                    if error:
                        future.set_exception(deliverable(error))
                    else:
                        future.set_result(result)
        finally:
            self._draining = None

    def _commit(self, jobs: list[Job]) -> list[Outcome]:
        try:
            self.batch.begin()
            outcomes = [self._attempt(job) for job in jobs]
            self.batch.commit()
        except Exception as error:
            self.batch.abandon()
            return [(None, error)] * len(jobs)
        return outcomes

    def _attempt(self, job: Job) -> Outcome:
        try:
            result = job(self._connection)
        except Exception as error:
            if not self._connection.in_transaction:
                raise  # The whole transaction was given up, as SQLite does on a full disk.
            self.batch.take_job_back()
            return None, error
        self.batch.keep_job()
        return result, None
