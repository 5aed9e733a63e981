import itertools
import json
from types import SimpleNamespace

import pytest

from bot.frame import context, rate_limits
from bot.frame.rate_limits import Rate, RateLimits
from bot.rules.campaigns.campaign import Caller
from bot.rules.errors import Refusal
from bot.rules.things import Ticket

TOO_FAST = "a lot of heavy work in a short time"


def member(user_id, guild_id=1):
    return Caller(user_id, "Someone", guild_id, (1,))


def test_a_user_is_told_when_to_come_back_and_then_may():
    limits = RateLimits()
    limits.spend(member(1), 0, 60)
    with pytest.raises(Refusal, match=r"You have .* Try again in 40 seconds"):
        limits.spend(member(1, guild_id=2), 0, 20)
    limits.spend(member(2), 0, 1)
    limits.spend(member(1), 40, 20)


def test_a_server_has_one_budget_for_all_of_its_members():
    limits = RateLimits()
    for user_id in range(3):
        limits.spend(member(user_id), 0, 60)
    with pytest.raises(Refusal, match=r"This server has .* in 1 second\."):
        limits.spend(member(9), 0, 1)
    limits.spend(member(9, guild_id=2), 0, 60)


def test_ordinary_work_is_free_and_slow_work_is_refused_for_a_while():
    limits = RateLimits()
    for _ in range(1000):
        limits.record_time(member(1), 0, "check", 0.04)
    assert len(limits._buckets) == 0
    for user_id in range(3):
        limits.record_time(member(user_id), 0, "rest", 9)
    with pytest.raises(Refusal, match=r"This server has .* in 15 seconds"):
        limits.check_time(member(9), 0, "rest")
    limits.check_time(member(9), 0, "check")
    limits.check_time(member(9), 15, "rest")


def test_the_limits_take_bounded_memory(monkeypatch):
    monkeypatch.setattr(rate_limits, "MOST_BUCKETS", 10)
    limits = RateLimits()
    for number in range(100):
        limits.spend(member(number, number), 0, 1)
    assert len(limits._buckets) == 10


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("recap", {}),
        ("luck", {}),
        ("odds roll", {"dice": "2d6"}),
        ("table add", {"file": ("omens.txt", b"Crows\nFog")}),
    ],
)
async def test_costly_commands_are_counted(table, monkeypatch, command, options):
    monkeypatch.setitem(rate_limits.REQUESTS, "user", Rate(1, 0.1))
    assert TOO_FAST not in (await table.gm.slash(command, **options)).text
    again = await table.gm.slash(command, **options)
    assert again.refused and "Try again in 10 seconds" in again.text
    assert not (await table.gm.slash("roll", dice="1d6")).refused
    table.now += 10
    assert TOO_FAST not in (await table.gm.slash(command, **options)).text


async def test_a_command_that_turns_out_slow_is_charged(table, monkeypatch):
    clock = SimpleNamespace(thread_time=itertools.count(step=11).__next__)
    monkeypatch.setattr(rate_limits, "time", clock)
    assert not (await table.ann.slash("roll", dice="1d6")).refused
    assert TOO_FAST in (await table.ann.slash("roll", dice="1d6")).text
    assert not (await table.bob.slash("roll", dice="1d6")).refused


@pytest.mark.parametrize(
    ("command", "options", "sent", "reason"),
    [
        ("spell school-add", {"name": "X"}, "_" * 160_000 + "x", "has no `Perk:`"),
        ("campaign rules", {}, "a." * 16_000 + "a = 1", "Line 1 has a key of more than 20"),
        ("campaign rules", {}, "\nb = {" + "'a' . " * 50 + "a = 1}", "Line 2 has a key"),
        ("table add", {}, "a" + "\u0301\u0316" * 90_000, "100 accents"),
    ],
    ids=["underscores", "dotted key", "inline dotted key", "accents"],
)
async def test_once_slow_files_get_a_specific_answer(table, command, options, sent, reason):
    answer = await table.gm.slash(command, file=("sent.txt", sent.encode()), **options)
    assert answer.refused and reason in answer.text


async def test_only_a_large_file_waits_while_many_are_held(table):
    services, small = table.bot.services, b"Crows\nFog"
    services.file_bytes = context.MOST_HELD_BYTES
    large = await table.gm.slash("table add", file=("omens.txt", small + b" " * 150_000))
    assert large.refused and "still reading other files" in large.text
    assert not (await table.gm.slash("table add", file=("omens.txt", small))).refused
    assert services.file_bytes == context.MOST_HELD_BYTES


async def test_a_waiting_import_keeps_the_sheet_and_not_the_file(table):
    await table.ann.create("Rogal")
    sheet = json.loads(table.file((await table.ann.slash("character export")).message))
    padded = json.dumps(sheet).encode() + b" " * 900_000
    await table.ann.slash("character import", file=("rogal.json", padded))
    tickets = await table.look(lambda tx: tx.all(Ticket))
    (waiting,) = (each for each in tickets if each.purpose == "WaitingImport")
    assert len(waiting.payload) < 10_000
