"""Run long odds calculations on worker threads, so that they delay no other command."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from bot.frame.rate_limits import CpuMeter
from bot.rules.errors import Refusal
from bot.rules.odds import Budget

R = TypeVar("R")
MOST_WAITING = 20
_threads = ThreadPoolExecutor(2, "odds")
_waiting: set[int] = set()


async def calculate(user_id: int, job: Callable[[Budget], R], meter: CpuMeter) -> R:
    """One job at a time for each user."""
    if user_id in _waiting or len(_waiting) >= MOST_WAITING:
        raise Refusal("I'm still working out other odds. Try again in a few seconds.")
    _waiting.add(user_id)
    try:
        work = partial(job, Budget())
        return await asyncio.get_running_loop().run_in_executor(_threads, meter.run, work)
    finally:
        _waiting.discard(user_id)
