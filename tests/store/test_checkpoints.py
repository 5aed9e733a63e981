import contextlib
import os
import shutil
import sqlite3
import threading

import pytest

from bot.store import checkpoints, erasure, schema
from bot.store.writer import Writer

ADD = "INSERT INTO meta VALUES (hex(randomblob(8)), hex(randomblob(1000)))"
PAGE_IN_THE_LOG = 4096 + 24


@pytest.fixture
def path(tmp_path):
    return tmp_path / "boxcars.db"


@pytest.fixture
async def writer(path, monkeypatch):
    monkeypatch.setattr(checkpoints, "ROWS_BETWEEN", 5)
    monkeypatch.setattr(checkpoints, "SECONDS_BETWEEN", 0)
    made = Writer(schema.open_database(path))
    yield made
    await made.close()


@pytest.fixture
def connections(path):
    made = schema.open_database(path), schema.connect(path), schema.connect(path)
    yield made
    for connection in made:
        connection.close()


@pytest.fixture
def slow_copy(monkeypatch):
    """Holds each copy, with its read open, until the event is set."""
    began, go_on, real = threading.Event(), threading.Event(), checkpoints._checkpoint

    def held(connection):
        began.set()
        assert go_on.wait(10)
        return real(connection)

    monkeypatch.setattr(checkpoints, "_checkpoint", held)
    yield began, go_on
    go_on.set()


async def add(writer, commits):
    for _ in range(commits):
        await writer.submit(lambda connection: connection.execute(ADD))


async def copy_ends(writer):
    await writer.between_transactions(lambda _: None)


def rows_in(path):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return connection.execute("SELECT count(*) FROM meta").fetchone()[0]


def restarts_of_the_log(path):
    with open(f"{path}-wal", "rb") as log:
        return int.from_bytes(log.read(16)[12:])


def bytes_in_the_log(path):
    return os.path.getsize(f"{path}-wal")


def as_the_pass_begins(copier, act):
    copier.set_trace_callback(lambda statement: "wal_checkpoint" in statement and act())


async def test_changes_reach_the_file_with_no_checkpoint_by_the_writer(writer, path, tmp_path):
    statements = []
    await writer.between_transactions(lambda c: c.set_trace_callback(statements.append))
    await add(writer, 5)
    await copy_ends(writer)
    assert rows_in(shutil.copy(path, tmp_path / "without-its-log.db")) == 5
    assert not [each for each in statements if "checkpoint" in each]


async def test_writes_are_answered_while_a_copy_is_under_way(writer, slow_copy, path):
    began, go_on = slow_copy
    await add(writer, 5)
    assert began.wait(10)
    await add(writer, 20)
    assert rows_in(path) == 25
    go_on.set()


def test_the_log_stays_short_when_a_commit_overtakes_every_copy(path, monkeypatch):
    monkeypatch.setattr(checkpoints, "ROWS_BETWEEN", 5)
    monkeypatch.setattr(checkpoints, "SECONDS_BETWEEN", 0)
    monkeypatch.setattr(checkpoints, "RESTART_AT_PAGES", 100)
    with contextlib.closing(schema.open_database(path)) as connection:
        copying = checkpoints.Checkpoints(connection)
        as_the_pass_begins(copying._copier, lambda: connection.execute(ADD))
        for _ in range(200):
            connection.execute(ADD)
            copying.keep_up()
            copying.wait()
        copying.close()
        assert restarts_of_the_log(path) > 3
        assert bytes_in_the_log(path) < 200 * PAGE_IN_THE_LOG
        assert rows_in(path) == connection.total_changes


async def test_a_copy_that_fails_fails_no_write_and_is_tried_again(
    writer, path, tmp_path, monkeypatch, caplog
):
    def full(connection):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(checkpoints, "_checkpoint", full)
        await add(writer, 5)
        await copy_ends(writer)
    await add(writer, 4)
    assert "disk is full" in caplog.text
    await add(writer, 1)
    await copy_ends(writer)
    assert rows_in(shutil.copy(path, tmp_path / "without-its-log.db")) == 10


async def test_erasing_waits_for_a_copy_and_then_empties_the_log(writer, slow_copy, path):
    began, go_on = slow_copy
    await add(writer, 5)
    assert began.wait(10)
    threading.Timer(0.05, go_on.set).start()
    assert await writer.between_transactions(lambda c: go_on.is_set() and erasure.scrub(c))
    assert bytes_in_the_log(path) == 0


def test_a_log_with_something_to_copy_cannot_restart_under_a_pass(connections, path):
    writer, copier, guard = connections
    writer.execute(ADD)
    before = restarts_of_the_log(path)
    as_the_pass_begins(copier, lambda: writer.executescript(f"PRAGMA wal_checkpoint; {ADD}"))
    checkpoints.copy_beside_writes(copier, guard)
    assert (restarts_of_the_log(path), rows_in(path)) == (before, 2)


def test_a_pass_under_which_the_log_restarts_copies_nothing(connections, path):
    writer, copier, guard = connections
    writer.executescript(f"{ADD}; PRAGMA wal_checkpoint")
    before, written = restarts_of_the_log(path), path.read_bytes()
    as_the_pass_begins(copier, lambda: writer.execute(ADD))
    checkpoints.copy_beside_writes(copier, guard)
    assert restarts_of_the_log(path) == before + 1
    assert (path.read_bytes(), rows_in(path)) == (written, 2)


@pytest.mark.parametrize("name", ["a #1 ?b%20.db", "кости 🎲.db"])
def test_another_connection_opens_the_same_file(tmp_path, name):
    with contextlib.closing(schema.open_database(tmp_path / name)) as first:
        first.execute(ADD)
        with contextlib.closing(schema.connect_again(first)) as second:
            assert second.execute("SELECT count(*) FROM meta").fetchall() == [(1,)]
