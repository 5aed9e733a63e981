"""How fast one user, and one server, may ask for costly things. docs/limits.md has the figures."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from bot.frame.recent import Recent
from bot.rules.campaigns.campaign import Caller
from bot.rules.errors import Refusal
from bot.rules.text import plural

R = TypeVar("R")
ORDINARY_SECONDS = 0.05  # of processor time, which any piece of work has for nothing
MOST_BUCKETS = 10_000


@dataclass(frozen=True, slots=True)
class Rate:
    burst: float
    per_second: float


# A server's is over twice a user's, so that one member doesn't use it up for the rest.
REQUESTS = {"user": Rate(60, 0.5), "server": Rate(180, 1.5)}
SECONDS = {"user": Rate(10, 0.05), "server": Rate(25, 0.125)}


@dataclass(slots=True)
class _Bucket:
    """A token bucket, which drains at its rate."""

    scope: str
    rate: Rate
    at: float
    used: float = 0
    slow_work: set[str] = field(default_factory=set)

    def drain(self, now: float) -> None:
        self.used = max(0, self.used - max(0, now - self.at) * self.rate.per_second)
        self.at = now
        if not self.used:
            self.slow_work.clear()

    def wait_for(self, cost: float) -> float:
        return (self.used + cost - self.rate.burst) / self.rate.per_second


class RateLimits:
    """Safe on any thread, since a use case is checked when its turn comes."""

    def __init__(self) -> None:
        self._buckets: Recent[_Bucket] = Recent(MOST_BUCKETS)
        self._lock = threading.Lock()

    def spend(self, caller: Caller, now: float, cost: float) -> None:
        """Charge for a request that is known to be costly. A refused one costs nothing."""
        with self._lock:
            buckets = list(self._buckets_of(caller, now, REQUESTS))
            _refuse_past_limit(buckets, cost)
            for bucket in buckets:
                bucket.used += cost

    def record_time(self, caller: Caller, now: float, work: str, seconds: float) -> None:
        """Charge afterwards for the processor time that some named work took."""
        if seconds > ORDINARY_SECONDS:
            with self._lock:
                for bucket in self._buckets_of(caller, now, SECONDS):
                    bucket.used += seconds - ORDINARY_SECONDS
                    bucket.slow_work.add(work)

    def check_time(self, caller: Caller, now: float, work: str) -> None:
        """With the time used up, refuse the work that used it. Other play goes on."""
        with self._lock:
            buckets = self._buckets_of(caller, now, SECONDS, create=False)
            _refuse_past_limit([each for each in buckets if work in each.slow_work], 0)

    def _buckets_of(
        self, caller: Caller, now: float, rates: dict[str, Rate], create: bool = True
    ) -> Iterator[_Bucket]:
        for scope, number in (("user", caller.user_id), ("server", caller.guild_id)):
            key = scope, rates[scope], number or 0
            if number is None or not (create or key in self._buckets):
                continue
            bucket = self._buckets.get(key) or _Bucket(scope, rates[scope], now)
            self._buckets.put(key, bucket)
            bucket.drain(now)
            yield bucket


@dataclass(slots=True)
class CpuMeter:
    """Charges one caller for the processor time of one kind of work."""

    limits: RateLimits
    caller: Caller
    clock: Callable[[], float]
    work: str
    may_refuse: bool = True

    def check(self) -> None:
        if self.may_refuse:
            self.limits.check_time(self.caller, self.clock(), self.work)

    def record(self, seconds: float) -> None:
        self.limits.record_time(self.caller, self.clock(), self.work, seconds)

    def run(self, job: Callable[[], R]) -> R:
        """Check, run the job on this thread, and record its time even if it fails."""
        self.check()
        began = time.thread_time()
        try:
            return job()
        finally:
            self.record(time.thread_time() - began)


def _refuse_past_limit(buckets: list[_Bucket], cost: float) -> None:
    wait, scope = max(((each.wait_for(cost), each.scope) for each in buckets), default=(0, ""))
    if wait > 0:
        who = "You have" if scope == "user" else "This server has"
        raise Refusal(
            f"{who} asked for a lot of heavy work in a short time, so I haven't done this. "
            f"Try again in {plural(math.ceil(wait), 'second')}."
        )
