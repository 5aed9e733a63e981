"""The open database: one writer, and readers that never wait for it."""

import asyncio
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import aiosqlite

from bot.rules.chance import Rng
from bot.rules.setup.campaign import Caller, Campaign, covering
from bot.store import boards, documents, journal, lock, schema
from bot.store.backups import Shelf
from bot.store.boards import Touch
from bot.store.transaction import Tx
from bot.store.writer import Steps, Writer

R = TypeVar("R")


@dataclass(slots=True)
class Done(Generic[R]):
    result: R
    touched: list[Touch]


class Database:
    def __init__(self, path: Path, rng: Rng | None = None, backups: Path | None = None) -> None:
        self.path = path
        self.shelf = Shelf(path, backups)
        self.rng = rng or Rng()
        self.clock: Callable[[], float] = time.time
        self.reactions: boards.Reactions = {}
        self._is_open = False

    async def open(self) -> None:
        if self._is_open:
            return
        documents.kinds()
        self._lock = lock.claim(self.path)
        try:
            connection = schema.open_database(self.path, self.shelf)
            self._repeats = journal.Repeats(connection)
            self.writer = Writer(connection)
        except BaseException:
            self._lock.close()
            raise
        self._snapshots = schema.connect(self.path)
        self._snapshots.execute("PRAGMA query_only = ON")
        self._snapshot_thread = ThreadPoolExecutor(1, "reader")
        self.reader = await aiosqlite.connect(self.path)
        self._is_open = True

    async def close(self) -> None:
        if self._is_open:
            self._is_open = False
            await self.reader.close()
            self._snapshot_thread.shutdown()
            self._snapshots.close()
            await self.writer.close()
            self._lock.close()

    def write(self, caller: Caller, use_case: Callable[[Tx], R]) -> asyncio.Future[Done[R]]:
        return self.writer.submit_steps(self._steps(caller, use_case), caller.guild_id)

    def _steps(self, caller: Caller, use_case: Callable[[Tx], R]) -> Steps[Done[R]]:
        writer = self.writer
        self._repeats.refuse(caller.interaction_id, writer.batch)
        tx = Tx(writer.connection, caller, self.rng, self.clock(), True, writer.batch)
        yield from tx.read_ahead()
        result = use_case(tx)
        yield
        altered = tx.altered()
        yield
        touched = boards.follow(tx, altered, self.reactions) if altered else []
        tx.save(tx.altered() if touched else altered)
        return Done(result, touched)

    def read(self, caller: Caller, use_case: Callable[[Tx], R]) -> asyncio.Future[R]:
        """Run a use case on a snapshot. Nothing that it alters is saved."""

        def job() -> R:
            self._snapshots.execute("BEGIN")
            try:
                return use_case(Tx(self._snapshots, caller, self.rng, self.clock(), writing=False))
            except StopIteration as error:
                # A future refuses to carry it, and whoever awaited that would wait for ever.
                raise RuntimeError("A use case ran out of something to iterate") from error
            finally:
                self._snapshots.rollback()

        return asyncio.get_running_loop().run_in_executor(self._snapshot_thread, job)

    async def titles(self, caller: Caller, *kinds: str) -> list[str]:
        """The names of the things of some kinds in the caller's campaign, for autocomplete."""
        rows = await self.reader.execute_fetchall(documents.CAMPAIGNS_OF_GUILD, (caller.guild_id,))
        campaigns = {row[0]: documents.decode(Campaign.KIND, row[1], row[2]) for row in rows}
        here = covering([c for c in campaigns.values() if isinstance(c, Campaign)], caller.places)
        number = next((key for key, campaign in campaigns.items() if campaign is here), 0)
        marks = ", ".join("?" * len(kinds))
        query = f"SELECT title FROM things WHERE campaign_id = ? AND kind IN ({marks})"
        return [row[0] for row in await self.reader.execute_fetchall(query, (number, *kinds))]

    async def rows(self, query: str, values: Sequence[Any] = ()) -> list[Any]:
        """A query of the store's own that spans campaigns."""
        return list(await self.reader.execute_fetchall(query, values))

    def execute(self, statement: str, values: Sequence[Any] = ()) -> asyncio.Future[int]:
        """Housekeeping, which is not journalled. Gives the number of rows changed."""
        return self.writer.submit(lambda connection: connection.execute(statement, values).rowcount)

    async def recall(self, key: str) -> str | None:
        rows = await self.rows("SELECT value FROM meta WHERE key = ?", (key,))
        return next((row[0] for row in rows), None)

    async def remember(self, key: str, value: str) -> None:
        await self.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))
