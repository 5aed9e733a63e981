"""What the frame reads from a payload by itself must be what discord.py would have read."""

import asyncio

import discord
import pytest

from bot.frame import in_hand, payloads
from bot.frame.in_hand import InHand
from bot.frame.incoming import Incoming
from bot.views import style
from bot.views.reply import Reply
from tests.support import limits
from tests.support.loopback import shapes
from tests.support.loopback.server import Seat

GUILD = shapes.guild_id(0)
CHANNEL, THREAD, CATEGORY = (
    each(GUILD) for each in (shapes.channel_id, shapes.thread_id, shapes.category_id)
)


def arriving(table, channel=CHANNEL, member=(), **how):
    payload = shapes.interaction(7, 2, shapes.command("help", {}), Seat(None, 5, channel, **how))
    payload.get("member", {}).update(member)
    return Incoming(table.bot, payload)


@pytest.mark.parametrize(
    "member, name, manages",
    [
        ({}, "User 5", False),
        ({"nick": "Nick", "roles": ["8", "9"], "permissions": "32"}, "Nick", True),
        ({"nick": None, "permissions": "8"}, "User 5", True),
        ({"user": shapes.user(5) | {"global_name": None}}, "user5", False),
    ],
)
async def test_who_is_calling(table, member, name, manages):
    incoming = arriving(table, member=member)
    caller, user = incoming.caller(), incoming.interaction.user
    assert (caller.user_id, caller.name, caller.manages_server) == (5, name, manages)
    assert (user.display_name, {*user._roles, GUILD}) == (name, caller.roles)
    assert (caller.guild_id, caller.interaction_id) == (GUILD, 7)


@pytest.mark.parametrize(
    "channel, is_cached, places",
    [
        (CHANNEL, True, (CHANNEL, CATEGORY)),
        (CHANNEL, False, (CHANNEL, CATEGORY)),
        (THREAD, True, (THREAD, CHANNEL, CATEGORY)),
        (THREAD, False, (THREAD, CHANNEL)),
    ],
)
async def test_where_they_are(table, channel, is_cached, places):
    if is_cached:
        table.bot._connection._add_guild_from_data(shapes.guild(GUILD))
    assert arriving(table, channel).caller().places == places


@pytest.mark.parametrize("place", ["dm", "guest"])
async def test_a_dm_or_a_server_that_has_not_installed_the_bot_is_no_server(table, place):
    caller = arriving(table, place=place).caller()
    assert (caller.user_id, caller.name, caller.guild_id) == (5, "User 5", None)


async def test_installed_both_ways_is_a_server(table):
    incoming = arriving(table)
    incoming.payload["authorizing_integration_owners"]["1"] = "5"
    assert incoming.caller().guild_id == GUILD


@pytest.mark.parametrize("length", [128, 129, 512, 513, 2048, 2049, 7000])
@pytest.mark.parametrize("part", ["title", "text", "footer", "author", "field"])
def test_a_first_answer_is_held_inside_discords_limits(part, length):
    words = {"title": "t", "text": "t", "footer": "t", "author": "t", part: "🎲" * length}
    embed = style.card(words["title"], words["text"], footer=words["footer"])
    embed.set_author(name=words["author"])
    if part == "field":
        embed.add_field(name=words[part], value=words[part])
    body = payloads.for_answering(Reply("🎲" * length, embed))
    limits.check_request("POST", "/interactions/1/token/callback", body)
    assert "🎲" * 100 in str(body["data"]["embeds"])
    assert body["data"]["allowed_mentions"] == discord.AllowedMentions.none().to_dict()


async def test_each_slow_interaction_is_deferred_in_its_own_time(monkeypatch):
    monkeypatch.setattr(in_hand, "DEFER_AFTER", 0.02)
    serving, deferred, loop = InHand(), asyncio.Queue(), asyncio.get_running_loop()
    began = {}
    for number in (1, 2, 3):
        began[number] = loop.time()
        serving.add(number, lambda number=number: deferred.put_nowait((number, loop.time())))
        if number == 2:
            serving.remove(1)
            await asyncio.sleep(0.01)
    for expected in (2, 3):
        number, when = await deferred.get()
        assert number == expected and when >= began[number] + 0.02
    assert len(serving) == 2
