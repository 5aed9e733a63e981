import io

import aiohttp
import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from bot.hosting import quick_answers

PICTURE = bytes(range(256)) + b"\r\n--\r\n"
QUICK = "the short road"


@pytest.fixture
async def edit(monkeypatch):
    """Edits with a file, and gives who sent each request and what the server read in it."""
    seen, statuses = [], []

    async def receive(request):
        parts = [
            (part.name, part.filename, part.headers["Content-Type"], bytes(await part.read()))
            async for part in await request.multipart()
        ]
        seen.append((request.headers["User-Agent"] == QUICK, (request.path, parts)))
        return web.Response(status=statuses.pop(), body=b"{}", content_type="application/json")

    async def edit(adapter, name="chase.png", answers=(200,)):
        seen.clear()
        statuses[:] = reversed(answers)
        file = discord.File(io.BytesIO(PICTURE), name, description='"Rogal" 🎲\r\n')
        with handle_message_parameters("Rogal 🎲", attachments=[file]) as params:
            await adapter.edit_original_interaction_response(
                1, "token", session=session, **params._asdict()
            )
        return list(seen)

    app = web.Application()
    app.router.add_patch("/{path:.*}", receive)
    async with TestServer(app) as server, aiohttp.ClientSession() as session:
        monkeypatch.setattr(Route, "BASE", str(server.make_url("/api/v10")))
        yield edit


@pytest.mark.parametrize(
    "name, answers, roads",
    [
        ("chase.png", [200], [True]),
        ("chase.png", [502, 200], [True, False]),
        ('a "quoted" näme.png', [200], [False]),
    ],
)
async def test_an_edit_arrives_as_discord_py_would_have_sent_it(edit, name, answers, roads):
    [(_, expected)] = await edit(AsyncWebhookAdapter(), name)
    assert expected[1][1][-1] == PICTURE
    with quick_answers.installed(QUICK):
        assert await edit(async_context.get(), name, answers) == [(by, expected) for by in roads]
