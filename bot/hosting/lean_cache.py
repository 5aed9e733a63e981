"""Of each server, Boxcars needs only which channel holds which. The rest is never kept.

Every interaction brings its own member, roles and permissions.
"""

import gc
from collections.abc import Callable
from functools import partial
from typing import Any

import discord

_UNUSED = ("roles", "guild_scheduled_events", "stage_instances", "soundboard_sounds", "features")
_UNUSED_OF_A_CHANNEL = ("permission_overwrites", "topic", "available_tags")


def install(client: discord.Client) -> None:
    parsers = client._connection.parsers
    for event in ("GUILD_CREATE", "GUILD_UPDATE"):
        parsers[event] = partial(_trimmed, parsers[event])
    parsers["READY"] = partial(_freeing_the_old, client, parsers["READY"])


def _freeing_the_old(client: discord.Client, parse: Callable[[Any], None], ready: Any) -> None:
    """A new session sends its servers again, and only a full collection frees the old copies."""
    had_servers = any(guild.shard_id == ready["shard"][0] for guild in client.guilds)
    parse(ready)
    if had_servers:
        gc.collect()


def _trimmed(parse: Callable[[Any], None], guild: dict[str, Any]) -> None:
    for key in _UNUSED:
        guild.pop(key, None)
    for channel in guild.get("channels", ()):
        for key in _UNUSED_OF_A_CHANNEL:
            channel.pop(key, None)
    parse(guild)
