"""`boxcars run`: from opening the database to a clean stop."""

import asyncio
import contextlib
import ctypes
import gc
import logging
import platform
import signal
import sys

import discord

from bot.client import Boxcars
from bot.frame import deadlines
from bot.hosting import connection, health, logs
from bot.hosting.health import Health
from bot.hosting.maintenance import Maintenance
from bot.rules.text import plural
from bot.settings import Settings, SetupError
from bot.store.database import Database
from bot.views.help.privacy import Privacy

log = logging.getLogger(__name__)
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGBREAK")  # the last is Windows' Ctrl+Break
_M_ARENA_MAX = -8


def run(settings: Settings) -> None:
    logs.start(settings)
    connection.configure_urls(settings)
    sys.setswitchinterval(0.0002)  # so that a busy thread can't keep the event loop waiting
    if platform.libc_ver()[0] == "glibc":  # or each thread keeps a heap as large as its largest job
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    with asyncio.Runner(loop_factory=_fastest_loop) as runner:
        runner.run(_serve(settings))


def _fastest_loop() -> asyncio.AbstractEventLoop:
    if sys.platform != "win32":
        with contextlib.suppress(ImportError):
            import uvloop

            return uvloop.new_event_loop()
    return asyncio.new_event_loop()


async def _serve(settings: Settings) -> None:
    stop = _stop_signal()
    database = Database(settings.boxcars_database, backups=settings.boxcars_backup_folder)
    client = Boxcars(
        database,
        shard_count=settings.boxcars_shards,
        gateway_url=settings.discord_gateway_url,
        extensions=settings.extensions(),
        privacy=Privacy(
            settings.boxcars_privacy_url,
            settings.boxcars_support_url,
            settings.boxcars_journal_days,
        ),
    )
    async with client:
        # Before logging in, so that a second process, a bad file or a bad cog costs no log-in.
        await database.open()
        await client.load_cogs()
        _tune_gc()
        await _run_until(stop, client, settings)
    log.info("Stopped")


async def _run_until(stop: asyncio.Event, client: Boxcars, settings: Settings) -> None:
    path = client.services.database.path
    tasks = [
        working := asyncio.create_task(_run_client(client, settings)),
        asyncio.create_task(stop.wait()),
        asyncio.create_task(health.report(path, lambda: _health_of(client))),
    ]
    await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    if not working.cancelled():
        working.result()
        raise SetupError("Discord closed the connection. Start Boxcars again.")
    log.info("Stopping, after the work in hand")


async def _run_client(client: Boxcars, settings: Settings) -> None:
    await connection.log_in(client, settings)
    log.info("Logged in as %s, with the database %s", client.user, settings.boxcars_database)
    upkeep = asyncio.create_task(Maintenance(client, settings).forever())
    timers = asyncio.create_task(deadlines.run_forever(client, client.services, client.connected))
    try:
        with connection.as_setup_errors():
            await _wait_for_login_quota(client)
            await client.connect()
    finally:
        upkeep.cancel()
        timers.cancel()


async def _wait_for_login_quota(client: Boxcars) -> None:
    """Discord resets the token of a bot that uses up its day's log-ins, as a crash loop would."""
    with contextlib.suppress(discord.HTTPException):
        limit = await client.fetch_session_start_limits()
        if limit.remaining < limit.total // 20:
            seconds = limit.reset_after / 1000
            log.warning(
                "Only %d of today's log-ins are left. Waiting %.0f minutes for more",
                limit.remaining,
                seconds / 60,
            )
            await asyncio.sleep(seconds)


def _tune_gc() -> None:
    """Collect less often: reference counting frees nearly all that an interaction makes."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)


def _health_of(client: Boxcars) -> Health:
    if client.sync_failed:
        return Health(False, "Discord refused Boxcars' commands. The log says why.")
    if client.connected.is_set():
        return Health(True, f"Boxcars is connected, on {plural(len(client.shards_up), 'shard')}.")
    up = f" ({len(client.shards_up)} of {client.shard_count} shards)" if client.shard_count else ""
    return Health(False, f"Boxcars is running, but not connected to Discord{up}.")


def _stop_signal() -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop
