import asyncio
import sqlite3
import threading

import pytest

from bot.store.writer import Writer


@pytest.fixture
async def writer(tmp_path):
    connection = sqlite3.connect(tmp_path / "w.db", isolation_level=None, check_same_thread=False)
    connection.executescript("""
        PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON;
        CREATE TABLE t (n PRIMARY KEY, parent REFERENCES t DEFERRABLE INITIALLY DEFERRED)""")
    made = Writer(connection)
    yield made
    await made.close()


@pytest.fixture
def saved(tmp_path):
    """What another process would see."""
    connection = sqlite3.connect(tmp_path / "w.db")
    yield lambda: [n for (n,) in connection.execute("SELECT n FROM t ORDER BY n")]
    connection.close()


def insert(n, parent=None, then_raise=None):
    def job(connection):
        connection.execute("INSERT INTO t VALUES (?, ?)", (n, parent))
        if then_raise:
            raise then_raise
        return n

    return job


def outcomes(writer, *jobs):
    return asyncio.gather(*map(writer.submit, jobs), return_exceptions=True)


async def test_waiting_jobs_share_one_commit_and_are_answered_after_it(writer, saved):
    statements = []
    await writer.between_transactions(lambda c: c.set_trace_callback(statements.append))
    first, *rest = [writer.submit(insert(n)) for n in range(20)]
    assert (await first, saved()) == (0, list(range(20)))
    assert await asyncio.gather(*rest) == list(range(1, 20))
    assert statements.count("COMMIT") == 1


async def test_a_failed_job_is_taken_back_alone(writer, saved):
    fault = ValueError()
    assert await outcomes(writer, insert(1), insert(2, then_raise=fault), insert(3)) == [
        1,
        fault,
        3,
    ]
    assert saved() == [1, 3]


async def test_if_the_commit_fails_every_job_fails(writer, saved):
    failed = await outcomes(writer, insert(1), insert(2, parent=99))
    assert [type(each) for each in failed] == [sqlite3.IntegrityError] * 2
    assert await writer.submit(insert(3)) == 3 and saved() == [3]


async def test_a_full_disk_answers_only_what_was_saved(writer, saved):
    await writer.between_transactions(lambda c: c.execute("PRAGMA max_page_count = 5").fetchall())
    results = await outcomes(writer, insert(1), insert("x" * 100_000), insert(3))
    assert "full" in str(results[1])
    assert saved() == [each for each in results if not isinstance(each, Exception)]
    assert await writer.submit(insert(4)) == 4


async def test_a_job_that_ends_the_transaction_fails_its_batch_and_hangs_nobody(writer, saved):
    def gives_up(connection):
        connection.rollback()
        raise ValueError

    assert [type(each) for each in await outcomes(writer, insert(1), gives_up)] == [ValueError] * 2
    assert saved() == []


async def test_stop_iteration_reaches_whoever_waits(writer):
    with pytest.raises(RuntimeError):
        await writer.submit(insert(1, then_raise=StopIteration()))


async def test_the_event_loop_goes_on_during_a_slow_job(writer):
    loop, loop_ran = asyncio.get_running_loop(), threading.Event()

    def slow(connection):
        loop.call_soon_threadsafe(loop_ran.set)
        return loop_ran.wait(30)

    assert await writer.submit(slow)


async def test_other_jobs_run_between_the_steps_of_a_long_one(writer, saved, monkeypatch):
    monkeypatch.setattr("bot.store.writer.STEP_SECONDS", -1)
    stepping = asyncio.create_task(writer.in_steps(lambda c, n: insert(n)(c), range(50)))
    await asyncio.sleep(0)
    assert await writer.submit(lambda c: c.execute("SELECT count(*) FROM t").fetchone()) == (1,)
    assert await stepping == saved() == list(range(50))


async def test_one_who_stops_waiting_harms_no_other(writer):
    impatient, patient = writer.submit(insert(1)), writer.submit(insert(2))
    impatient.cancel()
    assert await patient == 2


async def test_closing_finishes_what_was_submitted(writer, saved):
    writer.submit(insert(1))
    await writer.close()
    assert saved() == [1]


async def test_caught_up_waits_for_the_backlog_but_only_for_so_long(writer, saved):
    release = threading.Event()
    writer.submit(lambda _: release.wait())
    writer.submit(insert(1))
    await writer.caught_up(0.01)
    assert saved() == []
    release.set()
    await writer.caught_up(60)
    assert saved() == [1]
