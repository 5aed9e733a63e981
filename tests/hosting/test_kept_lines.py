import asyncio
import contextlib
import ssl
from collections import deque

import pytest
import trustme
import yarl

from bot.hosting import kept_lines
from bot.hosting.kept_lines import Lines
from tests.support.loopback.server import until

REQUEST = b"GET / HTTP/1.1\r\n\r\n"
HANG_UP = b""


def ok(body, more=b""):
    return b"HTTP/1.1 200 OK\r\n%sContent-Length: %d\r\n\r\n%s" % (more, len(body), body)


class Server:
    """Gives the scripted responses in turn, a few bytes at a time. None is silence."""

    def __init__(self, responses):
        self.responses = deque(responses)
        self.opened = self.closed = 0

    async def serve(self, reader, writer):
        self.opened += 1
        with contextlib.suppress(asyncio.IncompleteReadError, ConnectionError):
            while await reader.readuntil(b"\r\n\r\n"):
                if (response := self.responses.popleft()) == HANG_UP:
                    break
                for start in range(0, len(response or b""), 7):
                    writer.write(response[start : start + 7])
                    await asyncio.sleep(0.001)
        self.closed += 1
        writer.close()


@contextlib.asynccontextmanager
async def serving(*responses, tls=None):
    server = Server(responses)
    async with await asyncio.start_server(server.serve, "127.0.0.1", 0, ssl=tls) as listening:
        port = listening.sockets[0].getsockname()[1]
        url = yarl.URL(f"{'https' if tls else 'http'}://127.0.0.1:{port}")
        with contextlib.closing(Lines(url)) as lines:
            yield lines, server
        await until(lambda: server.closed == server.opened)


async def test_one_line_carries_request_after_request_however_the_bodies_come():
    chunked = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\ntw\r\n1\r\no\r\n0\r\n\r\n"
    async with serving(ok(b"one"), chunked, ok(b"")) as (lines, server):
        bodies = [await lines.request(REQUEST) for _ in range(3)]
    assert (bodies, server.opened) == ([(200, b"one"), (200, b"two"), (200, b"")], 1)


async def test_requests_at_once_have_a_line_each():
    async with serving(ok(b"a"), ok(b"b"), ok(b"c")) as (lines, server):
        answered = await asyncio.gather(*(lines.request(REQUEST) for _ in range(3)))
    assert (sorted(body for _, body in answered), server.opened) == ([b"a", b"b", b"c"], 3)


@pytest.mark.parametrize(
    "response, status",
    [
        (ok(b"last", b"Connection: close\r\n"), 200),
        (b"HTTP/1.1 429 Wait\r\nContent-Length: 0\r\n\r\n", 429),
        (b"HTTP/1.1 103 Early Hints\r\n\r\n" + ok(b"not for the next request"), 103),
    ],
)
async def test_a_line_is_not_used_again_after_anything_unusual(response, status):
    async with serving(response, ok(b"fresh")) as (lines, server):
        assert (await lines.request(REQUEST))[0] == status
        assert await lines.request(REQUEST) == (200, b"fresh")
    assert server.opened == 2


@pytest.mark.parametrize("response", [HANG_UP, b"not HTTP at all\r\n\r\n", None, ok(b"cut")[:-1]])
async def test_a_line_that_fails_or_stalls_says_so_and_the_next_works(response, monkeypatch):
    async with serving(response, ok(b"fresh")) as (lines, _):
        monkeypatch.setattr(kept_lines, "PATIENCE", 0.5)
        with pytest.raises(ConnectionError):
            await lines.request(REQUEST)
        monkeypatch.undo()
        assert await lines.request(REQUEST) == (200, b"fresh")


async def test_an_idle_line_is_cut(monkeypatch):
    monkeypatch.setattr(kept_lines, "PATIENCE", 0.5)
    async with serving(ok(b"one"), ok(b"two")) as (lines, server):
        await lines.request(REQUEST)
        await until(lambda: server.closed)
        assert await lines.request(REQUEST) == (200, b"two")


@pytest.mark.parametrize(
    "name, is_trusted, works",
    [("127.0.0.1", True, True), ("127.0.0.1", False, False), ("other.invalid", True, False)],
)
async def test_tls_takes_only_a_trusted_certificate_for_that_host(
    name, is_trusted, works, tmp_path, monkeypatch
):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(name).configure_cert(tls)
    (authority if is_trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "trusted.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))
    async with serving(ok(b"sealed"), tls=tls) as (lines, _):
        [outcome] = await asyncio.gather(lines.request(REQUEST), return_exceptions=True)
    if works:
        assert outcome == (200, b"sealed")
    else:
        assert isinstance(outcome, ssl.SSLCertVerificationError)
