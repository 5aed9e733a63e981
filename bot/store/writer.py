"""The one way to write: every waiting job in one transaction, answered after the commit."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.store.batch import Batch
from bot.store.checkpoints import Checkpoints

R = TypeVar("R")
Steps = Generator[None, None, R]
# Each query hands Python's lock to any thread that wants it, so the event loop stands aside while
# the jobs run, and works while the disk does. It waits no longer than this for a slow one.
_MOST_SECONDS_ASIDE = 0.01


@dataclass(slots=True)
class _Job:
    steps: Steps[Any]
    guild_id: int | None  # the only server that it touches, if that is known
    future: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None

    def settle(self) -> None:
        if self.future.cancelled():
            return
        if self.error:
            self.future.set_exception(self.error)
        else:
            self.future.set_result(self.result)


class Writer:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.batch = Batch(connection)
        self._checkpoints = Checkpoints(connection)
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[_Job] = []
        self._draining: asyncio.Task[None] | None = None

    def submit(self, job: Callable[[sqlite3.Connection], R]) -> asyncio.Future[R]:
        def steps() -> Steps[R]:
            self.batch.take_savepoint()
            yield
            return job(self.connection)

        return self.submit_steps(steps(), None)

    def submit_steps(self, steps: Steps[R], guild_id: int | None) -> asyncio.Future[R]:
        """A job that pauses between its steps, and takes the savepoint of `batch` to write.

        Jobs of different servers can't affect one another, so they take each step together.
        The processor then has that step's code at hand, which saves a fifth of the time.
        """
        future: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(steps, guild_id, future))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        return future

    async def between_transactions(self, job: Callable[[sqlite3.Connection], R]) -> R:
        """For what SQLite refuses inside a transaction, such as a checkpoint."""

        def alone() -> R:
            self._checkpoints.wait()
            return job(self.connection)

        return await asyncio.get_running_loop().run_in_executor(self._thread, alone)

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._thread.shutdown()
        self._checkpoints.close()
        self.connection.close()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._waiting:
                jobs, self._waiting, have_run = self._waiting, [], threading.Event()
                committing = loop.run_in_executor(self._thread, self._commit, jobs, have_run)
                have_run.wait(_MOST_SECONDS_ASIDE)
                await committing
                for job in jobs:
                    job.settle()
                await asyncio.sleep(0)  # Their answers go out before the loop stands aside again.
        finally:
            self._draining = None

    def _commit(self, jobs: list[_Job], have_run: threading.Event) -> None:
        try:
            self.batch.begin()
            for together in _side_by_side(jobs):
                while together:
                    together = list(filter(self._step, together))
            self.batch.catch_up()
            have_run.set()
            self.batch.commit()
        except Exception as error:
            have_run.set()
            self.batch.abandon()
            for job in jobs:
                job.error = error
        else:
            self._checkpoints.keep_up()

    def _step(self, job: _Job) -> bool:
        """Whether it has more to do. One that holds the savepoint runs to its end."""
        try:
            next(job.steps)
            while self.batch.has_savepoint:
                next(job.steps)
        except StopIteration as end:
            job.result = end.value
            self.batch.keep_job()
        except Exception as error:
            if not self.connection.in_transaction:
                raise  # The whole transaction was given up, as SQLite does on a full disk.
            job.error = error
            self.batch.take_job_back()
        else:
            return True
        return False


def _side_by_side(jobs: list[_Job]) -> Iterator[list[_Job]]:
    """The jobs in order, in runs that hold no server twice. One of no known server goes alone."""
    run: dict[int | None, _Job] = {}
    for job in jobs:
        if job.guild_id in run or job.guild_id is None or None in run:
            yield list(run.values())
            run = {}
        run[job.guild_id] = job
    yield list(run.values())
