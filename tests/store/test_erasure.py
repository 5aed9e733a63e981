import asyncio
import contextlib
import itertools
import json
import random
import shutil
import sqlite3
from types import SimpleNamespace

import pytest

from bot.store import backups, batching, erasure, rebuilding, schema, scrubbing
from bot.store.database import Database
from bot.store.errors import StoreError

TABLES = (
    "campaigns",
    "departures",
    "things",
    "journal",
    "journal_things",
    "summaries",
    "sheet_timers",
)
SCHEMA = "SELECT type, name, tbl_name, sql FROM sqlite_master ORDER BY name"
PUT = """INSERT INTO things VALUES (?, ?, 'k', '', ?, 0, 1, ?)
         ON CONFLICT DO UPDATE SET body = excluded.body"""


def churn(connection, seed=0, writes=3000):
    """Two servers' rows, rewritten until SQLite has moved them between pages many times."""
    chance = random.Random(seed)
    connection.execute("INSERT OR IGNORE INTO campaigns (id, guild_id) VALUES (1, 10), (2, 20)")
    for _ in range(writes):
        number = chance.randrange(400)
        campaign, word = (1, "ERASED") if number % 5 == 0 else (2, "kept")
        connection.execute(PUT, (campaign, number, word, word * chance.randrange(5, 200)))


def play(connection, seed):
    """One write of each shape that the triggers must mirror."""
    chance = random.Random(seed)
    number, words = chance.randrange(60), "x" * chance.randrange(6000)
    entry = f"(SELECT id FROM journal WHERE id >= {number} ORDER BY id LIMIT 1)"
    add_entry = f"""INSERT OR IGNORE INTO journal
        (campaign_id, interaction_id, at, channel_id, user_id, users, events, changes)
        VALUES (2, {seed}, {number}, 1, 1, '', '["secret":true]', '{words}')"""
    point = f"""INSERT OR IGNORE INTO journal_things
        SELECT 2, {number}, 1, id FROM journal WHERE id = {entry}"""
    sheet = json.dumps({"revision": seed, "notes": words})
    connection.execute(PUT.replace("'k'", "'character'"), (2, 1000 + number % 30, "title", sheet))
    connection.execute(PUT, (2, number, "title", words))
    for statement in chance.sample(
        [
            add_entry,
            add_entry,
            point,
            point,
            f"DELETE FROM things WHERE id = {chance.randrange(60)}",
            f"DELETE FROM things WHERE id = {1000 + chance.randrange(30)}",
            f"UPDATE OR IGNORE things SET id = {chance.randrange(60)} WHERE id = {number}",
            f"UPDATE journal SET undone = NOT undone WHERE id = {entry}",
            f"DELETE FROM journal WHERE id = {entry}",
            f"INSERT OR REPLACE INTO departures VALUES ({number}, {seed}, 0)",
            f"INSERT INTO campaigns (guild_id) VALUES ({100 + number})",
            "DELETE FROM campaigns WHERE id > 2 AND id = (SELECT max(id) FROM campaigns)",
        ],
        5,
    ):
        connection.execute(statement)


def contents(connection):
    assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return [sorted(connection.execute(f"SELECT * FROM {table}")) for table in TABLES]


def on_disk(database):
    return b"".join(each.read_bytes() for each in database.path.parent.glob("boxcars.db*"))


async def erase(database, seed=0):
    await database.writer.submit(lambda connection: churn(connection, seed))
    await database.writer.submit(lambda connection: erasure.erase_guild(connection, 10))


@pytest.fixture
def shortest_steps(monkeypatch):
    monkeypatch.setattr(batching, "STEP_SECONDS", 0)


@pytest.mark.parametrize("seed", range(6))
async def test_no_stale_copy_of_an_erased_row_stays_in_the_files(database, seed):
    await erase(database, seed)
    assert await scrubbing.scrub(database)
    assert b"ERASED" not in on_disk(database) and b"keptkept" in on_disk(database)


async def test_a_large_database_owes_its_rebuild_until_it_is_asked_for(database, monkeypatch):
    monkeypatch.setattr(scrubbing, "REBUILT_AT_ONCE", 0)
    await erase(database)
    assert not await scrubbing.scrub(database)
    assert await database.rows("SELECT DISTINCT campaign_id FROM things") == [(2,)]
    assert await scrubbing.scrub(database, whatever_the_size=True)
    assert await scrubbing.scrub(database)
    assert b"ERASED" not in on_disk(database)


async def test_a_long_read_only_puts_the_scrub_off(database):
    await erase(database)
    with contextlib.closing(schema.connect(database.path)) as reader:
        reader.execute("BEGIN")
        before = contents(reader)
        assert not await scrubbing.scrub(database)
        assert contents(reader) == before
    assert await scrubbing.scrub(database)
    assert b"ERASED" not in on_disk(database)


async def test_a_rebuild_is_not_begun_on_a_nearly_full_disk(database, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1_000_000))
    await erase(database)
    with pytest.raises(StoreError, match="too full"):
        await scrubbing.scrub(database)
    assert await database.rows("SELECT DISTINCT campaign_id FROM things") == [(2,)]


async def test_what_is_erased_during_a_rebuild_is_owed_another(database, monkeypatch):
    async def rebuild(writer):
        await writer.submit(erasure.request_rebuild)

    monkeypatch.setattr(rebuilding, "rebuild", rebuild)
    await erase(database)
    assert not await scrubbing.scrub(database)


async def test_an_unfinished_import_is_erased_only_at_the_next_start(database):
    await database.execute("INSERT INTO campaigns (guild_id) VALUES (-1), (10)")
    await scrubbing.scrub(database)
    assert await database.rows("SELECT guild_id FROM campaigns ORDER BY id") == [(-1,), (10,)]
    await database.close()
    await database.open()
    await scrubbing.scrub(database)
    assert await database.rows("SELECT guild_id FROM campaigns") == [(10,)]


@pytest.mark.parametrize("seed", range(4))
async def test_a_rebuild_loses_no_write_made_while_it_runs(database, shortest_steps, seed):
    seeds = itertools.count(seed * 100_000)
    with contextlib.closing(schema.open_database(database.path.with_name("model.db"))) as model:
        model.execute("BEGIN")

        async def on_both(job, seed):
            job(model, seed)
            await database.writer.submit(lambda connection: job(connection, seed))

        await on_both(lambda connection, seed: churn(connection, seed, 50), seed)
        await asyncio.gather(*(on_both(play, next(seeds)) for _ in range(100)))
        running = asyncio.create_task(rebuilding.rebuild(database.writer))
        while not running.done():
            await on_both(play, next(seeds))
            assert await database.readers.run(contents) == contents(model)
        await running
        assert await database.rows(SCHEMA) == model.execute(SCHEMA).fetchall()


async def test_a_swap_whose_transaction_fails_is_taken_back(database, monkeypatch):
    def swap_and_fail(copy, connection, swap=rebuilding._TableCopy.swap):
        swap(copy, connection)
        if copy.table == "things":
            play(connection, 1)
            connection.rollback()
            raise sqlite3.OperationalError("disk full")

    await database.writer.submit(churn)
    monkeypatch.setattr(rebuilding._TableCopy, "swap", swap_and_fail)
    with pytest.raises(sqlite3.OperationalError, match="disk full"):
        await rebuilding.rebuild(database.writer)
    await database.writer.submit(rebuilding.drop_spares)
    await database.writer.submit(lambda connection: play(connection, 2))
    assert await database.readers.run(contents) == await database.writer.submit(contents)


async def test_a_crash_after_any_commit_is_made_good(database, shortest_steps, tmp_path):
    await database.writer.submit(lambda connection: churn(connection, writes=20))
    await database.writer.submit(lambda connection: erasure.erase_guild(connection, 10))
    tables, submit, crashes = await database.rows(SCHEMA), database.writer.submit, []

    async def submit_and_copy(*job):
        result = await submit(*job)
        crashes.append(folder := tmp_path / str(len(crashes)))
        folder.mkdir()
        for name in ("boxcars.db", "boxcars.db-wal"):
            shutil.copy(tmp_path / name, folder)
        return result

    database.writer.submit = submit_and_copy
    await scrubbing.scrub(database)
    expected = await database.readers.run(contents)
    for folder in crashes:
        restarted = Database(folder / "boxcars.db")
        await restarted.open()
        try:
            backups.copy(restarted.path, folder / "backup.db")
            assert b"ERASED" not in (folder / "backup.db").read_bytes()
            assert b"spare_" not in (folder / "backup.db").read_bytes()
            assert await scrubbing.scrub(restarted)
            assert await restarted.readers.run(contents) == expected
            assert await restarted.rows(SCHEMA) == tables
            assert b"ERASED" not in on_disk(restarted)
        finally:
            await restarted.close()
