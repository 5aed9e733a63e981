"""HTTP connections to one host, kept open between requests, each carrying one at a time."""

import asyncio
import socket
import ssl
from typing import cast

import aiohappyeyeballs
import httptools
import yarl

# A line is cut this long after its last request, whether it is idle or still waiting.
PATIENCE = 15.0
Response = tuple[int, bytes]  # the status and the body


class Line(asyncio.Protocol):
    def __init__(self, idle: list["Line"]) -> None:
        self._idle = idle
        self._loop = asyncio.get_running_loop()
        self._parser = httptools.HttpResponseParser(self)
        self._waiting: asyncio.Future[Response] | None = None
        self._body = b""
        self._last_used = self._loop.time()

    def request(self, written: bytes) -> asyncio.Future[Response]:
        self._waiting = waiting = self._loop.create_future()
        self._body, self._last_used = b"", self._loop.time()
        self._transport.write(written)
        return waiting

    def cut(self) -> None:
        if self in self._idle:
            self._idle.remove(self)
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)
        self._timer = self._loop.call_later(PATIENCE, self._cut_if_stale)

    def data_received(self, data: bytes) -> None:
        try:
            self._parser.feed_data(data)
        except (httptools.HttpParserError, httptools.HttpParserUpgrade):
            self.cut()

    def on_body(self, chunk: bytes) -> None:
        self._body += chunk

    def on_message_complete(self) -> None:
        waiting, self._waiting = self._waiting, None
        status = self._parser.get_status_code()
        if waiting and not waiting.done():
            waiting.set_result((status, self._body))
        # After anything unusual, what comes next might be taken for another's response.
        if waiting and status == 200 and self._parser.should_keep_alive():
            self._idle.append(self)
        else:
            self.cut()

    def connection_lost(self, error: Exception | None) -> None:
        self._timer.cancel()
        if self in self._idle:
            self._idle.remove(self)
        if self._waiting and not self._waiting.done():
            self._waiting.set_exception(ConnectionResetError("The line was cut"))

    def _cut_if_stale(self) -> None:
        left = self._last_used + PATIENCE - self._loop.time()
        if left > 0:
            self._timer = self._loop.call_later(left, self._cut_if_stale)
        else:
            self.cut()


class Lines:
    def __init__(self, url: yarl.URL) -> None:
        self._host, self._port = url.raw_host, url.port
        self._tls = ssl.create_default_context() if url.scheme == "https" else None
        self._idle: list[Line] = []

    async def request(self, written: bytes) -> Response:
        """Send a whole HTTP/1.1 request."""
        line = self._idle.pop() if self._idle else await self._connect()
        return await line.request(written)

    def close(self) -> None:
        for line in list(self._idle):
            line.cut()

    async def _connect(self) -> Line:
        loop = asyncio.get_running_loop()
        async with asyncio.timeout(PATIENCE):
            found = await loop.getaddrinfo(self._host, self._port, type=socket.SOCK_STREAM)
            # So that a host whose IPv6 leads nowhere doesn't wait on it.
            opened = await aiohappyeyeballs.start_connection(found, happy_eyeballs_delay=0.25)
            _, line = await loop.create_connection(
                lambda: Line(self._idle),
                sock=opened,
                ssl=self._tls,
                server_hostname=self._host if self._tls else None,
            )
        return line
