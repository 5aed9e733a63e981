"""Keeps each scene's board up to date, drawing only the latest state."""

import asyncio
import contextlib
import logging
import sqlite3
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

import discord

from bot.frame import board_state, delivery
from bot.frame.board_state import BoardSnapshot
from bot.frame.channels import Channels
from bot.frame.games import GAMES
from bot.frame.origin import NOBODY, Origin
from bot.frame.recent import Recent
from bot.frame.scrolling import Scrolling
from bot.rules.errors import Refusal
from bot.rules.scene import Board
from bot.store.boards import BoardUpdate
from bot.store.database import Database
from bot.views import scenes, style
from bot.views.reply import Reply, Row, SceneButtons

log = logging.getLogger(__name__)
R = TypeVar("R")
# A phase this long is play by post: nobody is watching the board.
BY_POST_AFTER = 10 * 60
# In a rush, redrawing would take Python's lock from the writer, and answers are more urgent.
YIELD_TO_WRITES = 0.25


class Publisher:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.channels = Channels(client, lambda: self._database.clock())
        self.scrolling = Scrolling()
        self.saw_message = self.scrolling.saw_message
        self._wanted: dict[tuple[int, int], tuple[BoardUpdate, Origin]] = {}  # by campaign, scene
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # Boards known to show the latest state. After a restart, none is.
        self._fresh: Recent[None] = Recent(2000)
        # Drawing lets go of Python's lock, so a second thread would take the core that answers.
        self._drawing = ThreadPoolExecutor(1, "drawing")

    async def redraw(self, updates: Iterable[BoardUpdate], origin: Origin = NOBODY) -> None:
        """Bring these boards up to date. It needs no interaction, so a timer can call it."""
        failure = None
        by_scene: dict[int, BoardUpdate] = {}
        for update in updates:
            by_scene[update.scene_id] = _both(by_scene.get(update.scene_id, update), update)
        for update in by_scene.values():
            try:
                await self._queue(update, origin)
            except Exception as error:  # The other boards must still follow.
                failure = failure or error
        if failure:
            raise failure

    async def post(self, scene_id: int, origin: Origin, pings: bool) -> None:
        """Answer an interaction with a fresh board, which takes the old one's place."""
        assert origin.send
        async with self.lock(scene_id):
            shot = await self._read(origin, board_state.snapshot, None, scene_id)
            reply = scenes.with_call(
                await self._draw(shot), shot.to_call if pings else [], shot.to_call
            )
            await self._moved(shot, await origin.send(reply))
        await self._ask_for_permissions(shot, origin)

    async def turn_rows(self, scene_id: int, origin: Origin) -> list[Row]:
        shot = await self._read(origin, board_state.snapshot, None, scene_id)
        return scenes.turn_rows(await self._draw(shot))

    async def remind(self, campaign_id: int, scene_id: int) -> None:
        """Call those awaited again, halfway to their deadline."""
        async with self.lock(scene_id):
            shot = await self._read(NOBODY, board_state.snapshot, campaign_id, scene_id)
            scene, deadline = shot.scene, shot.board.deadline
            if scene and deadline and shot.board.timer == deadline:  # Or else play has moved on.
                awaited = scene.awaited_players()
                board = await self._draw(shot)
                call = scenes.reminder(scene.title(), awaited, shot.to_call, deadline, board)
                await self._replace_call(shot, call, NOBODY)

    async def mend(self, origin: Origin) -> list[BoardUpdate]:
        """After a refused press: a board that missed an edit would refuse everyone for ever."""
        scene_id, pressed = origin.board_pressed()
        if scene_id and pressed not in self._fresh and not self.lock(scene_id).locked():
            with contextlib.suppress(Refusal, sqlite3.Error):
                campaign_id, board = await self._read(origin, board_state.board_for, scene_id)
                if board and pressed >= board.message_id:
                    return [BoardUpdate(campaign_id, scene_id)]
                if board:  # A newer one has taken its place.
                    await self.channels.delete(origin.caller.channel_id, pressed)
        return []

    def lock(self, thing_id: int) -> asyncio.Lock:
        """One edit at a time, each of the latest state, so that a slow one can't hide a result."""
        return self._locks.setdefault(thing_id, asyncio.Lock())

    async def edit(self, reply: Reply, *boards: Board) -> None:
        """Edit messages that show no scene, such as a clock's. One that fails is left as it is."""
        for board in boards:
            with contextlib.suppress(*delivery.DELIVERY_ERRORS):
                await self.channels.edit(board.channel_id, board.message_id, reply)

    def close(self) -> None:
        self._drawing.shutdown()

    async def _queue(self, update: BoardUpdate, origin: Origin) -> None:
        """Updates that arrive while a board is being sent share one more drawing."""
        key = update.campaign_id, update.scene_id
        if key in self._wanted:
            earlier, other = self._wanted[key]
            best = max(origin, other, key=lambda each: (each.awaits_board, bool(each.send)))
            self._wanted[key] = _both(earlier, update), best
            return
        self._wanted[key] = update, origin
        async with self.lock(update.scene_id):
            await self._database.writer.caught_up(YIELD_TO_WRITES)
            await self._publish(*self._wanted.pop(key))

    async def _publish(self, update: BoardUpdate, origin: Origin) -> None:
        shot = await self._read(origin, board_state.snapshot, update.campaign_id, update.scene_id)
        board, (scene_id, pressed) = shot.board, origin.board_pressed()
        if not board.channel_id:  # Imported from another server, and not yet placed.
            return
        self.channels.note_server(shot.guild_id, board.channel_id)
        is_here = scene_id == board.scene_id and origin.caller.channel_id == board.channel_id
        if is_here and pressed > board.message_id:  # We were stopped before noting where it was.
            await self._moved(shot, pressed)
            board.message_id, board.posted, board.call_id = pressed, shot.now, 0
        elif is_here and pressed < board.message_id:  # An old copy, which couldn't be deleted.
            await self.channels.delete(board.channel_id, pressed)
        self._fresh.pop(board.message_id, None)
        reply = await self._draw(shot)
        fresh = scenes.with_call(reply, shot.to_call if update.new_turn else [], update.call)
        if self._should_repost(shot, update, reply, origin):
            with contextlib.suppress(*delivery.DELIVERY_ERRORS):  # The old one can still be edited.
                if await self._repost(shot, fresh, origin):
                    return
        if await self.channels.edit(
            board.channel_id, board.message_id, reply, token_first=origin.awaits_board
        ):
            self._fresh.put(board.message_id, None)
            if update.new_turn or not shot.scene:
                await self._call(shot, update, reply, origin)
        else:
            await self._repost(shot, fresh, origin)
        await self._ask_for_permissions(shot, origin)

    def _should_repost(
        self, shot: BoardSnapshot, update: BoardUpdate, reply: Reply, origin: Origin
    ) -> bool:
        # Only an interaction in the board's own channel says what lies below it.
        unknown = origin.caller.channel_id != shot.board.channel_id
        unwatched = update.waited > BY_POST_AFTER and bool(shot.to_call)
        return (
            update.new_turn
            and (unwatched or unknown or self.scrolling.is_buried(shot.board))
            and self.channels.may_post(shot.board.channel_id, reply)
        )

    async def _repost(self, shot: BoardSnapshot, reply: Reply, origin: Origin) -> bool:
        message_id = await self._send(shot, reply, origin) if shot.scene else 0
        await self._moved(shot, message_id)
        return bool(message_id)

    async def _call(
        self, shot: BoardSnapshot, update: BoardUpdate, board: Reply, origin: Origin
    ) -> None:
        """An edit notifies nobody, so whoever is up is called in a message of its own."""
        users = [user for user in shot.to_call if user != origin.caller.user_id]
        call = scenes.with_call(Reply(rows=scenes.turn_rows(board)), users, update.call)
        is_wanted = call.pings and shot.scene and shot.scene.TAKES_TURNS
        await self._replace_call(shot, call if is_wanted else None, origin)

    async def _replace_call(self, shot: BoardSnapshot, call: Reply | None, origin: Origin) -> None:
        if call_id := await self._send(shot, call, origin) if call else 0:
            self.scrolling.ignore(call_id)
        if (call_id or shot.board.call_id) and await self._record(shot, call_id=call_id):
            await self.channels.delete(shot.board.channel_id, shot.board.call_id)

    async def _ask_for_permissions(self, shot: BoardSnapshot, origin: Origin) -> None:
        """Tell the scene's GM, privately and once, what the bot lacks in its channel."""
        caller, board = origin.caller, shot.board
        is_gm = shot.scene and (caller.manages_server or caller.user_id == shot.scene.gm_id)
        if not (is_gm and origin.send) or board.asked_for_permissions:
            return
        grant = self.channels.what_to_grant(board.channel_id)
        if grant and await self._record(shot, asked_for_permissions=True):
            text = (
                "I lack permissions here, so this board can't follow the chat, and may fall behind "
                f"or be posted twice after a pause. To mend that, {grant}."
            )
            await origin.send(style.notice(text, private=True))

    async def _send(self, shot: BoardSnapshot, reply: Reply, origin: Origin) -> int:
        channel_id = shot.board.channel_id
        if message_id := await self.channels.post(channel_id, reply):
            return message_id
        if origin.send and origin.caller.channel_id == channel_id:
            return await origin.send(reply)
        log.warning("Couldn't post a board in channel %s", channel_id)
        return 0

    async def _moved(self, shot: BoardSnapshot, message_id: int) -> None:
        old = shot.board
        if message_id and await self._record(shot, message_id=message_id, call_id=0):
            self._fresh.pop(old.message_id, None)
            self._fresh.put(message_id, None)
            await self.channels.delete(old.channel_id, old.message_id, old.call_id)

    async def _record(self, shot: BoardSnapshot, **fields: int) -> bool:
        """As nobody: after `/forget`, the board may be on another server than the caller's."""
        try:
            await self._database.write(
                NOBODY.caller, lambda tx: board_state.record(tx, shot, fields)
            )
        except sqlite3.OperationalError as error:  # The next press on it will do this again.
            log.warning("Couldn't note where a board is: %s", error)
            return False
        return True

    async def _read(self, origin: Origin, query: Callable[..., R], *args: object) -> R:
        if origin.look:  # It charges the caller for the time.
            return cast("R", await origin.look(query, *args))
        return await self._database.read(origin.caller, lambda tx: query(tx, *args))

    async def _draw(self, shot: BoardSnapshot) -> Reply:
        if shot.scene is None:
            return style.notice("This game was taken back.", style.QUIET)
        game, keys = GAMES[shot.scene.KIND], SceneButtons(shot.scene.id, shot.board.phase)
        loop = asyncio.get_running_loop()
        reply = await loop.run_in_executor(self._drawing, game.draw, shot.view, keys)
        has_deadline = shot.board.deadline and game.choose_for_awaited
        return scenes.with_deadline(reply, shot.board.deadline) if has_deadline else reply

    @property
    def _database(self) -> Database:
        return cast("Database", cast("Any", self._client).services.database)


def _both(first: BoardUpdate, second: BoardUpdate) -> BoardUpdate:
    return replace(
        first,
        new_turn=first.new_turn or second.new_turn,
        call=first.call | second.call,
        waited=max(first.waited, second.waited),
    )
