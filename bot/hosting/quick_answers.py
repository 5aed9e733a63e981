"""A short road for the one request that every interaction makes: its first answer.

aiohttp's general request and response cost about as much as the rest of a command, so this writes
the fixed request itself. Anything but a plain success goes to discord.py, which is safe since
Discord takes only one first answer.
"""

import contextlib
import logging
import re
from collections.abc import Iterator
from typing import Any

import orjson
import yarl
from discord.http import MultipartParameters, Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from bot.hosting.kept_lines import Lines

log = logging.getLogger(__name__)
_PLAIN_TOKEN = re.compile(r"[A-Za-z0-9_.-]+")


@contextlib.contextmanager
def installed(user_agent: str) -> Iterator[None]:
    """For the calling task, and those that it starts."""
    base = yarl.URL(Route.BASE)
    with contextlib.closing(Lines(base)) as lines:
        if not (base.user or base.password):
            async_context.set(QuickAnswers(base, lines, user_agent))
        yield


class QuickAnswers(AsyncWebhookAdapter):
    def __init__(self, base: yarl.URL, lines: Lines, user_agent: str) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._lines = lines
        self._start = f"POST {base.raw_path.rstrip('/')}/interactions"
        self._rest = (
            f"callback?with_response=1 HTTP/1.1\r\nHost: {base.host_port_subcomponent}\r\n"
            f"User-Agent: {user_agent}\r\nAccept: */*\r\nContent-Type: application/json\r\n"
        )

    async def create_interaction_response(
        self, interaction_id: int, token: str, *, params: MultipartParameters, **how: Any
    ) -> Any:
        if not params.files and not how.get("proxy") and _PLAIN_TOKEN.fullmatch(token):
            try:
                body = orjson.dumps(params.payload)
                head = f"{self._start}/{interaction_id}/{token}/{self._rest}"
                written = f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body
                status, answered = await self._lines.request(written)
                if status != 200:
                    raise ValueError(f"status {status}")
                # Without the message itself, which discord.py would parse and nobody reads.
                return {"interaction": orjson.loads(answered)["interaction"]}
            except Exception as error:
                log.debug("Answering %d the long way, after %r", interaction_id, error)
        return await super().create_interaction_response(
            interaction_id, token, params=params, **how
        )
