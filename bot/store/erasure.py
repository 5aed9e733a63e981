"""Erasing: a campaign is detached from its server at once, and `scrubbing` deletes its rows."""

import sqlite3

# In the place of a server's id.
DETACHED = 0
IMPORTING = -1
REBUILD_PENDING = "rebuild owed"


def erase_campaign(connection: sqlite3.Connection, campaign_id: int) -> None:
    connection.execute("UPDATE campaigns SET guild_id = ? WHERE id = ?", (DETACHED, campaign_id))


def erase_guild(connection: sqlite3.Connection, guild_id: int) -> None:
    connection.execute("UPDATE campaigns SET guild_id = ? WHERE guild_id = ?", (DETACHED, guild_id))
    connection.execute("DELETE FROM departures WHERE guild_id = ?", (guild_id,))


def request_rebuild(connection: sqlite3.Connection) -> None:
    """Increment a counter, so that a rebuild can tell whether more was erased while it ran."""
    query = "INSERT INTO meta VALUES (?, 1) ON CONFLICT DO UPDATE SET value = value + 1"
    connection.execute(query, (REBUILD_PENDING,))
