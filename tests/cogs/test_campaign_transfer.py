import codecs
import gzip
import json
import re
from pathlib import Path

import pytest

from bot.play import access, scenes
from bot.play.rulesets import rules_here
from bot.rules.campaigns import campaign_file
from bot.rules.campaigns.campaign_file import ExportHeader
from bot.rules.chases.high.state import HighChase
from bot.rules.errors import Refusal
from bot.rules.scene import Scene
from bot.rules.sheets.character import Character
from bot.store import documents, journal
from tests.support.campaigns import (
    another_server,
    look_as,
    new_channel,
    sixth_game,
    stored_bytes,
    upload_rules,
)
from tests.support.evening import play_evening, press_about
from tests.support.table import id_of, text_of

FIXTURES = sorted((Path(__file__).parents[1] / "fixtures").glob("campaign-*.json"))


async def played(table):
    """House rules, two characters, an area and a chase in its first round."""
    await upload_rules(table.gm, sixth_game())
    await table.ann.create("Rogal")
    await table.bob.create("Danièle")
    await table.gm.slash("campaign area", name="Dunes", target=7)
    table.script(2, 2)
    board = await table.gm.slash("chase start", row="5", hidden=True)
    await table.ann.click(board, "Join")
    await table.gm.click(board, "Begin")
    return board


async def export(seat):
    answer = await seat.slash("campaign export")
    assert answer.private
    return seat.table.file(answer)


async def import_(seat, saved):
    return await seat.slash("campaign import", file=("campaign.json", saved))


def sheets(tx):
    return [each.model_dump(exclude={"id", "revision"}) for each in tx.all(Character)]


def log_lines(tx):
    entries = journal.newest_first(tx.connection, tx.campaign_id)
    return [event.line for entry in entries for event in entry.events]


async def test_a_campaign_moves_to_another_server_and_its_chase_goes_on(table):
    await played(table)
    gm, ann = await another_server(table, table.ann)
    arrived = await import_(gm, await export(table.gm))
    assert "3 characters" in arrived.text
    for read in (sheets, rules_here):
        assert await look_as(gm, read) == await table.look(read)
    assert (await look_as(gm, log_lines))[1:] == await table.look(log_lines)
    table.script(3, 4)
    assert "**7** vs 7" in (await ann.slash("check", ability="dex")).text
    [board] = [each for each in gm.channel.history(viewer=ann.member) if each.attachments]
    table.script(3, 4, 3, 3)
    await ann.click(board, "Run")
    assert "Escaped!" in text_of(gm.channel.history(viewer=ann.member)[-1])
    assert not (await table.look(lambda tx: tx.all(HighChase)))[0].ended


@pytest.mark.parametrize(("ruleset", "chase"), [("glog", "foot"), ("grim5e", "race")])
async def test_every_kind_of_thing_arrives_the_same_but_for_its_ids(table, ruleset, chase):
    await table.choose(ruleset)
    await play_evening(table, chase)
    await press_about([table.gm, table.ann, table.bob], 10)
    seats = await another_server(table, table.ann, table.bob)
    sent = await export(table.gm)
    await import_(seats[0], sent)
    # A key that cancels an event is copied as it is, whatever numbers are in it.
    files, key = (sent, await export(seats[0])), re.compile(rb'"blow:[\d:]+"')
    assert key.findall(files[0]) == key.findall(files[1])
    before, after = (json.loads(key.sub(b'""', each))["things"] for each in files)
    assert len({each["kind"] for each in before}) >= 8
    # Ids and channels are the only numbers this long.
    old, new = (re.findall(r"\d{8,}", json.dumps(each)) for each in (before, after))
    swaps = dict(zip(old, new, strict=True))
    assert len(set(swaps.values())) == len(swaps)
    assert {a for a, b in swaps.items() if a == b} <= {str(each.id) for each in seats}
    assert json.loads(re.sub(r"\d{8,}", lambda found: swaps[found[0]], json.dumps(before))) == after
    assert await press_about(seats, 10) > 0


async def test_an_import_asks_before_it_replaces_and_old_buttons_go_dead(table):
    board = await played(table)
    saved, old_run = await export(table.gm), id_of(board, "Run")
    await table.cat.create("Later")
    asked = await import_(table.gm, saved)
    assert "4 characters" in asked.text
    assert b"Later" in table.file(await table.gm.click(asked, "Export it first"))
    replace = id_of(asked, "Replace it")
    await table.gm.click(asked, "Cancel")
    assert (await table.gm.press_id(asked, replace)).refused
    assert await table.character("Later")
    asked = await import_(table.gm, saved)
    replace = id_of(asked, "Replace it")
    await table.restart()
    await table.gm.click(asked, "Replace it")
    assert (await table.gm.press_id(asked, replace)).refused
    assert [each["name"] for each in await table.look(sheets)] == ["Rogal", "Danièle", "Pursuer"]
    assert "no longer here" in (await table.ann.press_id(board, old_run)).text
    assert not (await table.ann.click(table.board(), "Run")).refused
    await table.cat.create("Newest")
    assert len(await table.look(sheets)) == 4


async def test_a_copy_takes_no_channel_that_is_not_its_own(table):
    await played(table)
    second, copy, spare = [await new_channel(table, name) for name in ("second", "copy", "spare")]
    await table.gm.at(second).slash("chase start")
    await table.gm.at(second).slash("campaign area", target=9)
    saved, gm = await export(table.gm), table.gm.at(copy)
    panel = await gm.slash("campaign create", name="Copy")
    await gm.click(panel, "Channels")
    await gm.select(panel, "Channels and", copy, spare)
    arrived = await import_(gm, saved)
    assert "**Copy** is here" in arrived.text and "1 open scene has no channel" in arrived.text
    assert "1 area target was" in arrived.text
    channels = await look_as(gm, lambda tx: [each.channel_id for each in tx.all(HighChase)])
    assert channels == [copy.id, 0]
    gm = gm.at(spare)
    await gm.select(await gm.slash("campaign scenes"), "Move one", "2. Chase, lobby")
    assert not (await table.ann.at(spare).click(table.board(spare), "Join")).refused


async def test_an_amount_that_looks_like_an_id_is_left_alone(table):
    await table.ann.create("Rogal")
    rogal = await table.character("Rogal")
    await table.arrange(lambda tx: setattr(access.find_character(tx, "Rogal"), "coins", rogal.id))
    [gm] = await another_server(table)
    await import_(gm, await export(table.gm))
    moved = await look_as(gm, lambda tx: access.active_character(tx, table.ann.id))
    assert moved.coins == rogal.id != moved.id


async def test_only_a_gm_exports_imports_or_erases(table):
    assert "nothing to export" in (await table.gm.slash("campaign export")).text
    await table.ann.create("Rogal")
    saved = await export(table.gm)
    refusals = [await table.ann.slash(f"campaign {name}") for name in ("export", "erase")]
    assert all("Only a GM" in each.text for each in (*refusals, await import_(table.ann, saved)))


async def test_an_edited_file_that_cannot_be_played_changes_nothing(table):
    await played(table)
    tree = json.loads(await export(table.gm))
    next(each for each in tree["things"] if each["kind"] == "chaces_high")["body"]["row"] = []
    before = await export(table.gm)
    refused = await import_(table.gm, json.dumps(tree).encode())
    assert "body.row` should have from 1 to 12 items" in refused.text
    assert await export(table.gm) == before


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.name)
async def test_a_file_of_every_format_still_opens(table, fixture):
    assert len(FIXTURES) == campaign_file.FORMAT
    arrived = await import_(table.gm, fixture.read_bytes())
    assert arrived.text.startswith("Imported"), arrived.text
    assert (await table.look(rules_here)).name == "Snake Eyes"
    assert "2d6" in (await table.gm.slash("check", ability="dex", character="Danièle")).text
    assert await table.look(lambda tx: tx.under_slot(Scene, "scene:"))
    await table.gm.end_chase()
    assert not await table.look(lambda tx: scenes.open_here(tx, "chase"))


def read(saved):
    documents.kinds()
    pieces = campaign_file.split(saved)
    things = [campaign_file.read_thing(*each) for batch in pieces.things for each in batch.items()]
    log = [campaign_file.read_log_entry(*each) for batch in pieces.log for each in batch.items()]
    return ExportHeader(**pieces.header.model_dump(exclude={"things", "log"})), things, log


def write(header, things, log):
    return campaign_file.write("Ours", header, lambda: things, lambda: log)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: codecs.BOM_UTF8 * 2 + text.encode() + bytes(100),
        lambda text: text.replace('"name": "Rogal"', '"name": " Rogal\\n"', 1).encode(),
        lambda text: text.replace('"things"', '"Things"').replace('"max_hp"', '"Max HP"').encode(),
        lambda text: json.dumps(json.loads(text, parse_int=str)).encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(resave):
    text = FIXTURES[-1].read_text(encoding="utf-8")
    assert read(resave(text)) == read(text.encode())


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_in_every_encoding_though_its_first_accent_comes_late(encoding, pack):
    plain = json.dumps(json.loads(FIXTURES[-1].read_bytes()))
    assert "\\u00e8" in plain
    text = " " * 1_000_000 + plain.replace("\\u00e8", "è")
    assert read(pack(text.encode(encoding))) == read(plain.encode())


@pytest.mark.parametrize(
    ("saved", "said"),
    [
        (b"", "empty"),
        (gzip.compress(b" \n", mtime=0), "empty"),
        (b"PK\x03\x04", "ZIP"),
        ('{"format": 1, "things": []}'.encode("utf-16")[:-1], "cut short"),
    ],
)
def test_a_file_that_is_not_text_is_refused_with_its_reason(saved, said):
    with pytest.raises(Refusal, match=said):
        read(saved)


@pytest.mark.parametrize("lost", ["inside a text", "a whole entry"])
def test_a_file_with_a_stretch_of_zeros_is_refused_not_read_short(lost):
    tree = json.loads(FIXTURES[-1].read_bytes())
    text = json.dumps(tree, ensure_ascii=False)
    entry = ", " + json.dumps(tree["log"][-1], ensure_ascii=False)
    part = "Eyes" if lost == "inside a text" else entry
    assert part in text
    with pytest.raises(Refusal, match="binary data"):
        read(text.replace(part, "\0" * len(part), 1).encode())


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"format": 1', '"format": 2', "newer Boxcars"),
        ('"things"', '"stuff"', "isn't a campaign's file"),
        ('"things"', '"abilities"', "/character import"),
        ('"kind": "player"', '"kind": "ticket"', "can't read"),
        ('"max_hp"', '"max_hq"', r"body.max_hq` is not a key"),
        ('"ruleset": "variant"', '"ruleset": "../x"', "no ruleset called"),
        ('\\"2d6\\"', '\\"2d6+\\"', "`check.dice`"),
        ('"last_id": ', '"last_id": 1, "notes": ', "`notes` is not a key"),
        ('"owner_id": ', '"owner_id": 99', "isn't a Discord id"),
    ],
)
def test_a_bad_file_is_refused_with_its_reason(old, new, said):
    with pytest.raises(Refusal, match=said):
        read(FIXTURES[-1].read_text(encoding="utf-8").replace(old, new, 1).encode())


def test_a_large_file_is_compressed_and_one_that_unpacks_too_far_is_refused(monkeypatch):
    packed = read(FIXTURES[-1].read_bytes())
    monkeypatch.setattr(campaign_file, "MOST_FILE_BYTES", len(write(*packed)[1]) - 1)
    name, saved = write(*packed)
    assert name.endswith(".json.gz") and read(saved) == packed
    with pytest.raises(Refusal, match="cut short"):
        read(saved[:-50])
    monkeypatch.setattr(campaign_file, "MOST_TEXT_BYTES", 1000)
    with pytest.raises(Refusal, match="once it is unpacked"):
        read(saved)


async def test_erasing_leaves_no_byte_of_the_campaign_and_spares_the_others(table):
    board = await played(table)
    side = await new_channel(table, "side")
    await table.gm.at(side).slash("campaign create", name="Side")
    await table.cat.at(side).create("Survivor")
    asked = await table.gm.slash("campaign erase")
    erase, traces = (
        id_of(asked, "Erase for good"),
        ["Rogal", "Snake Eyes", "Dunes", str(table.ann.id)],
    )
    assert all(each.encode() in stored_bytes(table) for each in traces)
    await table.gm.click(asked, "Erase for good")
    assert "is erased" in asked.text
    assert [each for each in traces if each.encode() in stored_bytes(table)] == []
    assert await table.cat.at(side).complete("damage", "target") == ["Survivor"]
    assert (await table.ann.click(board, "Run")).refused
    await table.ann.create("Fresh")
    assert (await table.gm.press_id(asked, erase)).refused
    assert await table.character("Fresh")


async def test_an_old_question_erases_nothing(table):
    await table.ann.create("Rogal")
    asked = await table.gm.slash("campaign erase")
    table.now += 3600
    assert "too long ago" in (await table.gm.click(asked, "Erase for good")).text
    assert await table.character("Rogal")
