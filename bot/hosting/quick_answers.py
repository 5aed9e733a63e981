"""A short road for the commonest requests: a first answer, and the redraw that follows a press.

aiohttp's general request and response cost about as much as the rest of a command, so this writes
the fixed requests itself. Anything but a plain success goes to discord.py, which is safe since
Discord takes only one first answer, and an edit does no harm twice.
"""

import contextlib
import logging
import re
import secrets
from collections.abc import Iterator
from typing import Any

import orjson
import yarl
from discord.http import MultipartParameters, Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from bot.hosting.kept_lines import Lines

log = logging.getLogger(__name__)
_PLAIN = re.compile(r"[A-Za-z0-9_.-]+")
_JSON = "application/json"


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
        self._base = base.raw_path.rstrip("/")
        self._headers = (
            f"Host: {base.host_port_subcomponent}\r\nUser-Agent: {user_agent}\r\nAccept: */*\r\n"
        )

    async def create_interaction_response(
        self, interaction_id: int, token: str, *, params: MultipartParameters, **how: Any
    ) -> Any:
        if not params.files and not how.get("proxy") and _PLAIN.fullmatch(token):
            try:
                path = f"interactions/{interaction_id}/{token}/callback?with_response=1"
                answered = await self._send("POST", path, _JSON, orjson.dumps(params.payload))
                # Without the message itself, which discord.py would parse and nobody reads.
                return {"interaction": answered["interaction"]}
            except Exception as error:
                log.debug("Answering %d the long way, after %r", interaction_id, error)
        return await super().create_interaction_response(
            interaction_id, token, params=params, **how
        )

    async def edit_original_interaction_response(
        self, application_id: int, token: str, **how: Any
    ) -> Any:
        if how.get("multipart") and not how.get("proxy") and _PLAIN.fullmatch(token):
            try:
                path = f"webhooks/{application_id}/{token}/messages/@original"
                return await self._send("PATCH", path, *_form(how["multipart"]))
            except Exception as error:
                log.debug("Editing the long way, after %r", error)
        return await super().edit_original_interaction_response(application_id, token, **how)

    async def _send(self, method: str, path: str, content_type: str, body: bytes) -> Any:
        head = (
            f"{method} {self._base}/{path} HTTP/1.1\r\n{self._headers}"
            f"Content-Type: {content_type}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        status, answered = await self._lines.request(head.encode() + body)
        if status != 200:
            raise ValueError(f"status {status}")
        return orjson.loads(answered)


def _form(parts: list[dict[str, Any]]) -> tuple[str, bytes]:
    """The content type and the body. Files are left unread, for the long way."""
    boundary, written = secrets.token_hex(), []
    for part in parts:
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="{part["name"]}"'
        if "filename" not in part:
            kind, content = "text/plain; charset=utf-8", part["value"].encode()
        elif _PLAIN.fullmatch(part["filename"]):
            head += f'; filename="{part["filename"]}"'
            kind, content = part["content_type"], part["value"].getvalue()
        else:
            raise ValueError("a file name that needs quoting")
        written += [f"{head}\r\nContent-Type: {kind}\r\n\r\n".encode(), content, b"\r\n"]
    written.append(f"--{boundary}--\r\n".encode())
    return f"multipart/form-data; boundary={boundary}", b"".join(written)
