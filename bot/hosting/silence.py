"""Times out a silent gateway as aiohttp does, but with one timer, and not one for every message."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

import discord


def install(client: discord.Client) -> None:
    http: Any = client.http
    connect = http.ws_connect

    async def ws_connect(url: str, **how: Any) -> Any:
        socket = await connect(url, **how)
        socket.receive = Listener(socket.receive).receive
        return socket

    http.ws_connect = ws_connect


class Listener:
    """For a socket whose timeout never shortens."""

    def __init__(self, receive: Callable[[], Awaitable[Any]]) -> None:
        self._receive = receive
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._waiting: asyncio.Task[Any] | None = None
        self._deadline = 0.0
        self._has_expired = False

    async def receive(self, timeout: float) -> Any:  # noqa: ASYNC109 (aiohttp's signature)
        self._waiting = task = asyncio.current_task(self._loop)
        self._deadline = self._loop.time() + timeout
        if self._timer is None:
            self._timer = self._loop.call_at(self._deadline, self._check)
        try:
            return await self._receive()
        except asyncio.CancelledError:
            if task and self._has_expired and not task.uncancel():
                raise TimeoutError from None
            raise
        finally:
            self._waiting, self._has_expired = None, False

    def _check(self) -> None:
        self._timer = None
        if self._waiting and self._loop.time() < self._deadline:
            self._timer = self._loop.call_at(self._deadline, self._check)
        elif self._waiting:
            self._has_expired = True
            self._waiting.cancel()
