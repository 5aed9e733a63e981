"""Running the store's jobs on threads, without fighting the event loop for the GIL."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from time import monotonic
from typing import TypeVar

R = TypeVar("R")
T = TypeVar("T")
# sqlite3 gives up the GIL for every value that it fetches, so a job that runs beside a busy event
# loop has to win it back a hundred times. Both finish sooner if the loop waits for a short job.
MOST_BLOCKING_SECONDS = 0.04  # for all of a pool's jobs in one iteration of the loop


class JobThreads(ThreadPoolExecutor):
    """A thread pool whose jobs run alone at first, while the event loop waits."""

    _block_until = 0.0

    def run(self, job: Callable[[Callable[[], None]], R], seconds: float) -> asyncio.Future[R]:
        """Start a job, and block until it calls the `unblock` that it is given, or for so long."""
        loop, unblocked = asyncio.get_running_loop(), Event()
        if not self._block_until:
            self._block_until = monotonic() + MOST_BLOCKING_SECONDS
            loop.call_soon(setattr, self, "_block_until", 0.0)
        result = loop.run_in_executor(self, job, unblocked.set)
        unblocked.wait(min(seconds, self._block_until - monotonic()))
        return result


def call_for_future(job: Callable[[T], R], argument: T) -> R:
    """Call a job, converting `StopIteration`: a future can't carry it, and would hang."""
    try:
        return job(argument)
    except StopIteration as error:
        raise RuntimeError("A job ran out of something to iterate") from error
