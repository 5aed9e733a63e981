import asyncio
import threading

import pytest

from bot.store import schema, threads
from bot.store.readers import Readers
from bot.store.threads import JobThreads
from bot.store.writer import Writer


@pytest.fixture
def pool():
    with JobThreads(4) as made:
        yield made


@pytest.fixture
def patient(monkeypatch):
    """So that a slow machine can't make a short job a long one."""
    for limit in "threads.MOST_BLOCKING", "readers.BLOCKING", "writer.BLOCKING":
        monkeypatch.setattr(f"bot.store.{limit}_SECONDS", 30)


def overlaps_the_loop():
    """A job that tells whether the event loop ran while it did."""
    loop, loop_ran = asyncio.get_running_loop(), threading.Event()

    def job(_):
        loop.call_soon_threadsafe(loop_ran.set)
        return loop_ran.wait(0.05)

    return job


async def test_the_event_loop_waits_for_a_short_read(patient, tmp_path):
    readers = Readers(tmp_path / "r.db")
    assert await readers.run(overlaps_the_loop()) is False
    readers.close()


async def test_the_event_loop_waits_for_a_short_write_but_not_for_its_commit(patient, tmp_path):
    loop, loop_ran, seen = asyncio.get_running_loop(), threading.Event(), []

    def trace(statement):
        if statement == "COMMIT":
            loop.call_soon_threadsafe(loop_ran.set)
            seen.append(loop_ran.wait(10))

    writer = Writer(schema.connect(tmp_path / "w.db"))
    writer.connection.set_trace_callback(trace)
    assert await writer.submit(overlaps_the_loop()) is False
    assert seen == [True]
    await writer.close()


async def test_the_event_loop_goes_on_during_a_slow_job(pool):
    release = threading.Event()
    slow = pool.run(lambda _: release.wait(30), 60)
    await asyncio.sleep(0)
    release.set()
    assert await slow


async def test_jobs_that_start_together_share_one_allowance(pool, monkeypatch):
    now, waits = [100.0], []

    class NeverSet(threading.Event):
        def wait(self, timeout):
            waits.append(max(0, timeout))
            now[0] += waits[-1]

    monkeypatch.setattr(threads, "monotonic", lambda: now[0])
    monkeypatch.setattr(threads, "Event", NeverSet)
    monkeypatch.setattr(threads, "MOST_BLOCKING_SECONDS", 5)
    await asyncio.gather(*[pool.run(lambda _: None, 3) for _ in range(3)])
    await pool.run(lambda _: None, 3)
    assert waits == [3, 2, 0, 3]
