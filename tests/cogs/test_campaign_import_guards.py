"""Imports of hostile, edited and abandoned files."""

import asyncio
import gzip
import io
import json
import random

import pytest

from bot.play.campaigns import campaign_transfer, import_steps
from bot.rules.campaigns import campaign_file
from bot.rules.errors import Refusal
from bot.rules.reading import json_stream
from bot.rules.vehicles.vehicle import Vehicle
from bot.store import inspection, transfer, uploads
from tests.cogs.test_campaign_transfer import FIXTURES, export, import_, sheets
from tests.support.campaigns import another_server
from tests.support.evening import RIG, play_evening, press_about

SAVED = FIXTURES[-1].read_bytes()


def check(saved):
    """The steps that the sandbox takes, here in the test's own process."""
    pieces = campaign_file.split(saved)
    contents = import_steps.CheckedFile(pieces.header)
    for batch in pieces.things:
        contents.add(*import_steps.check_things(batch))
    contents.finish()
    contents.log = [import_steps.check_log(batch) for batch in pieces.log]
    return contents


def body_of(tree, kind):
    return next(each for each in tree["things"] if each["kind"] == kind)["body"]


async def count(table, query):
    [(found,)] = await table.bot.services.database.rows(query)
    return found or 0


async def bytes_waiting(table):
    return await count(table, "SELECT sum(length(piece)) FROM uploads")


@pytest.mark.parametrize(
    ("start", "repeated", "said"),
    [
        ("[", "[],", "isn't a campaign's file"),
        ('{"things":[', "[],", r"`things\[1\]` should hold keys"),
        ('{"things":[', "{},", "limit is 20,000 things"),
        ('{"log":[', "0,", "limit is 20,000 log entries"),
        ('{"other":[', "[],", "isn't a campaign's file"),
        ("{", '"a":1,', "isn't a campaign's file"),
        ('{"things":[{"body":[', "[],", "larger than anything"),
        ('{"things":[{"body":"', "aaa", "larger than anything"),
        ('{"things":[{"body":', "[", "nested too deeply"),
    ],
)
def test_a_small_file_that_unpacks_to_millions_of_values_is_refused(start, repeated, said):
    with pytest.raises(Refusal, match=said):
        check(gzip.compress((start + repeated * 3_000_000).encode(), 1))


def test_a_value_reads_the_same_wherever_the_text_is_cut(monkeypatch):
    monkeypatch.setattr(json_stream, "_PIECE", 32)
    values = [{"a" * size: ['"[é😀\\' * size, -1.5e10, None, True]} for size in range(60)]
    stream = json_stream.JsonStream(io.StringIO(json.dumps(values, indent=9)))
    assert [stream.value("It")[0] for _ in stream.items()] == values


def test_more_characters_than_a_campaign_holds_are_refused():
    tree = json.loads(SAVED)
    body = body_of(tree, "character")
    tree["things"] += [{"kind": "character", "body": body | {"items": []}}] * 2000
    with pytest.raises(Refusal, match="limit is 2,000 characters in a campaign"):
        check(json.dumps(tree).encode())


async def test_the_largest_text_fits_the_sandbox_though_an_emoji_would_quadruple_it(table):
    saved = SAVED.replace(b"Snake Eyes", "Snake 🐍".encode()).ljust(campaign_file.MOST_TEXT_BYTES)
    assert "🐍".encode() in saved
    arrived = await import_(table.gm, gzip.compress(saved, 1))
    assert arrived.text.startswith("Imported"), arrived.text
    refused = await import_(table.gm, gzip.compress(saved + b" ", 1))
    assert "40 MB once it is unpacked" in refused.text


async def test_a_waiting_file_is_no_larger_than_its_upload_and_goes_when_it_expires(table):
    await table.ann.create("Rogal")
    padded = gzip.compress(SAVED + b" " * 5_000_000)
    first, second = await import_(table.gm, padded), await import_(table.gm, padded)
    assert await bytes_waiting(table) == len(padded)
    assert await count(table, "SELECT max(length(body)) FROM things WHERE kind = 'ticket'") < 300
    assert "A later import" in (await table.gm.click(first, "Replace it")).text
    table.now += campaign_transfer.CONFIRM_WITHIN + 1
    uploads._sweep_soon(table.bot.services.database)  # as its timer does
    await asyncio.gather(*uploads._sweeps)
    assert await bytes_waiting(table) == 0
    assert "too long ago" in (await table.gm.click(second, "Replace it")).text
    for answer in ("Cancel", "Replace it"):
        assert not (await table.gm.click(await import_(table.gm, padded), answer)).refused
        assert await bytes_waiting(table) == 0


async def test_a_question_that_the_release_asked_loses_its_file_and_says_what_to_do(table):
    await table.ann.create("Rogal")
    asked, database = await import_(table.gm, SAVED), table.bot.services.database
    await database.execute(
        "UPDATE things SET body = json_set(body, '$.payload', ?) WHERE kind = 'ticket'",
        (json.dumps({"text": SAVED.decode()}),),
    )
    script = inspection.migrations()[1]
    upgrade = f"DROP TABLE uploads; {script[script.index('CREATE TABLE uploads') :]}"
    await database.writer.between_transactions(lambda connection: connection.executescript(upgrade))
    assert await count(table, "SELECT count(*) FROM things WHERE kind = 'ticket'") == 0
    assert "Run the command again" in (await table.gm.click(asked, "Replace it")).text


async def test_an_import_that_stops_midway_changes_nothing(table, monkeypatch):
    def stop(*_):
        raise Refusal("Stopped")

    await table.ann.create("Only")
    asked = await import_(table.gm, SAVED)
    monkeypatch.setattr(transfer, "stage_log", stop)
    assert "Stopped" in (await table.gm.click(asked, "Replace it")).text
    assert [each["name"] for each in await table.look(sheets)] == ["Only"]
    assert await count(table, "SELECT count(*) FROM campaigns") == 1


async def test_play_during_an_import_that_asked_nothing_is_not_lost(table):
    held = await table.look(campaign_transfer.take_inventory)
    assert held.is_empty
    await table.ann.slash("roll", dice="1d20")
    assert await table.look(lambda tx: transfer.has_gained(tx, held.newest_entry))


async def test_impossible_fuel_is_refused_in_a_file_and_repaired_where_it_is_stored(table):
    await table.ann.slash("vehicle create", name=RIG, size=2)
    tree = json.loads(await export(table.gm))
    body_of(tree, "vehicle")["fuel"] = 9
    said = (await import_(table.gm, json.dumps(tree).encode())).text
    assert RIG in said and "body.fuel` should be one of 0, 4, 6, 8" in said
    await table.bot.services.database.execute(
        "UPDATE things SET body = json_set(body, '$.fuel', 9) WHERE kind = 'vehicle'"
    )
    assert not (await table.ann.slash("vehicle show", vehicle=RIG)).refused
    assert (await table.look(lambda tx: tx.all(Vehicle)))[0].fuel == 8


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def mutated(value, chance):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return chance.choice([-1, 0, 9, value + 1, 10**6, 10**30])
    if isinstance(value, list):
        return chance.choice([[], value[1:], value * 2, value * 300])
    if isinstance(value, dict):
        return dict(list(value.items())[1:])
    return chance.choice(["", "x", "9" * 3000, 1])


def edited(tree, chance, edits):
    """Of many random edits to all kinds of thing, keeps those that the checks let through."""
    for _ in range(edits):
        kind = chance.choice(sorted({each["kind"] for each in tree["things"]}))
        thing = chance.choice([each for each in tree["things"] if each["kind"] == kind])
        holder, key = chance.choice(list(places_in(thing["body"])))
        if key == "id":
            continue
        old = holder[key]
        holder[key] = json.loads(json.dumps(mutated(old, chance)))
        try:
            campaign_file.read_thing(0, json.dumps(thing))
        except Refusal:
            holder[key] = old
    return json.dumps(tree).encode()


@pytest.mark.parametrize(("chase", "seed"), [("start", 1), ("foot", 2), ("race", 3)])
async def test_an_edited_evening_is_refused_or_can_be_played(table, chase, seed):
    await play_evening(table, chase)
    await press_about([table.gm, table.ann, table.bob], 12, seed)
    saved, chance, played = await export(table.gm), random.Random(seed), 0
    for _ in range(3):
        table.now += 3600
        seats = gm, ann, _bob = await another_server(table, table.ann, table.bob)
        answer = await import_(gm, edited(json.loads(saved), chance, 60))
        if answer.refused:
            assert "can't be played" in answer.text or "can't import" in answer.text
            continue
        played += 1
        # The table fails the test at any error that isn't a refusal.
        for name in ("sheet", "party", "vehicle show", "explore", "defend", "recap"):
            await ann.slash(name)
        await ann.slash("vehicle drive", miles=500)
        await ann.slash("roll", dice="zap")
        await ann.slash("attack", target="Ogre")
        await gm.slash("attack", character="Ogre", target="Mira")
        await gm.slash("combat add", who="Ogre")
        await gm.slash("chase show")
        await press_about(seats, 12, seed)
    assert played
