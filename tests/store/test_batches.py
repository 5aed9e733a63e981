"""Jobs that share a transaction end as they would have one by one, and servers take turns."""

import asyncio
import random
import sqlite3
import threading
from dataclasses import replace

import pytest
from pydantic import ValidationError

from bot.play import access
from bot.rules.campaigns.campaign import Caller
from bot.rules.errors import Refusal
from bot.rules.sheets.character import Character
from bot.store import erasure, journal, readers, writer
from bot.store.database import Database
from bot.store.errors import AlreadyApplied
from tests.support.store import ANN, NOW, add_player

SCORES = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10)


def create(tx):
    user = tx.caller.user_id
    made = tx.add(Character(name=f"Of {user}", owner_id=user, abilities=SCORES, hp=50, max_hp=50))
    access.make_active(tx, user, made.id)
    assert access.active_character(tx, user) is made
    return made.hp


def look(tx):
    return tx.note(f"At {access.find_character(tx, None).hp} HP").text


def hurt_everyone(tx):
    for character in tx.all(Character):
        character.hp -= 1
    return look(tx)


def hurt_and_refuse(tx):
    add_player(tx, 99)
    hurt_everyone(tx)
    raise Refusal("No.")


def delete(tx):
    tx.delete(access.find_character(tx, None))
    assert access.active_character(tx, tx.caller.user_id) is None


def rename(tx):
    tx.campaign.name = tx.campaign.name[:50] + "!"
    return tx.campaign.name


def read_log(tx):
    entries = journal.newest_first(tx.connection, tx.campaign_id)
    return [event.line for entry in entries for event in entry.events]


def erase(tx):
    erasure.erase_campaign(tx.connection, tx.campaign_id)
    tx.let_go()


USE_CASES = [*[create, look, look, hurt_everyone] * 3, hurt_and_refuse, delete, rename, read_log]


async def played(path, jobs, at_once):
    database = Database(path)
    database.clock = lambda: NOW
    await database.open()
    results = []
    for start in range(0, len(jobs), at_once):
        sent = [
            database.write(caller, use_case)
            if use_case
            else database.execute("DELETE FROM things WHERE owner_id = ?", (caller.user_id,))
            for caller, use_case in jobs[start : start + at_once]
        ]
        done = await asyncio.gather(*sent, return_exceptions=True)
        results += [repr(getattr(each, "result", each)) for each in done]
    # Campaigns are numbered as they are founded, which may differ between servers.
    stored = [
        await database.rows(f"""SELECT guild_id, {columns} FROM {table} AS each
            JOIN campaigns ON campaigns.id = campaign_id WHERE guild_id
            ORDER BY guild_id, each.id""")
        for table, columns in (
            ("things", "kind, title, json_extract(body, '$.hp')"),
            ("journal", "interaction_id, users, events, json_array_length(changes)"),
        )
    ]
    await database.close()
    return results, stored


@pytest.mark.parametrize("seed", range(4))
async def test_a_batch_gives_what_its_jobs_give_one_by_one(tmp_path, seed, monkeypatch):
    monkeypatch.setattr(writer, "TRANSACTION_SECONDS", 60)
    chance, jobs = random.Random(seed), []
    for number in range(1, 250):
        caller = Caller(chance.randint(1, 2), "", chance.randint(1, 6), interaction_id=number)
        jobs.append((caller, chance.choice([erase, None, *USE_CASES * 3])))
        if chance.random() < 0.1:
            jobs.append(chance.choice(jobs[-5:]))
    results, stored = await played(tmp_path / "alone.db", jobs, 1)
    assert await played(tmp_path / "together.db", jobs, 40) == (results, stored)
    assert "AlreadyApplied()" in results and not any("Error" in each for each in results)
    assert all(stored)


async def test_each_job_has_a_savepoint_in_one_transaction(database, monkeypatch):
    monkeypatch.setattr(writer, "TRANSACTION_SECONDS", 60)
    callers = [replace(ANN, guild_id=guild) for guild in (1, 2, 3)]
    await asyncio.gather(*(database.write(each, create) for each in callers))
    statements = []
    await database.writer.between_transactions(lambda c: c.set_trace_callback(statements.append))
    await asyncio.gather(*(database.write(each, look) for each in callers))
    steps = [each.split()[0] for each in statements if "SELECT" not in each]
    assert steps == ["BEGIN", *["SAVEPOINT", "INSERT", "RELEASE"] * 3, "COMMIT"]


async def test_a_change_whose_entry_cannot_go_in_is_taken_back(database):
    await database.write(ANN, create)
    await database.execute("""CREATE TRIGGER broken BEFORE INSERT ON journal
        WHEN new.changes IS NOT NULL BEGIN SELECT RAISE(ABORT, 'broken'); END""")
    sent = [database.write(ANN, each) for each in (hurt_everyone, look)]
    failed, looked = await asyncio.gather(*sent, return_exceptions=True)
    assert (type(failed), looked.result) == (sqlite3.IntegrityError, "At 50 HP")


@pytest.mark.parametrize(
    ("guilds", "order"),
    [((1, 1, 1, 2), [0, 3, 1, 2]), ((1, 1, 1, 2, 2, 3), [0, 3, 5, 1, 4, 2])],
)
async def test_servers_take_turns_at_full_transactions(database, monkeypatch, guilds, order):
    monkeypatch.setattr(writer, "TRANSACTION_SECONDS", -1)
    answered = []
    sent = [database.write(replace(ANN, guild_id=guild), rename) for guild in guilds]
    for place, future in enumerate(sent):
        future.add_done_callback(lambda _, place=place: answered.append(place))
    assert (await asyncio.gather(*sent))[2].result == "Main campaign!!!"
    assert answered == order


async def test_a_servers_slow_reads_hold_one_thread(database):
    release = threading.Event()
    slow = [database.read(ANN, lambda tx: release.wait(30)) for _ in range(readers.THREADS + 1)]
    assert await database.read(replace(ANN, guild_id=11), lambda tx: tx.campaign.name)
    assert not any(each.done() for each in slow)
    release.set()
    assert all(await asyncio.gather(*slow))


async def test_an_interaction_is_known_again_after_later_ones_and_after_a_restart(database):
    async def send(number):
        await database.write(replace(ANN, interaction_id=number), add_player)

    for number in (20, 10, 30):
        await send(number)
    await database.close()
    await database.open()
    for number in (10, 20, 30):
        with pytest.raises(AlreadyApplied):
            await send(number)
    await send(15)
    assert await database.rows("SELECT count(*) FROM journal") == [(4,)]


async def test_a_sheet_that_cannot_be_read_stops_only_what_needs_it(database):
    await database.write(ANN, create)
    await database.execute("UPDATE things SET body = '{}' WHERE kind = 'character'")
    assert (await database.write(ANN, rename)).result == "Main campaign!"
    with pytest.raises(ValidationError):
        await database.write(ANN, look)


async def test_a_use_case_cannot_write_to_another_server(database):
    theirs = (await database.write(ANN, lambda tx: tx.campaign_id)).result
    with pytest.raises(AssertionError):
        await database.write(replace(ANN, guild_id=11), lambda tx: tx.enter(theirs))
