"""One interaction: who sent it, running use cases for them, and answering."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar, cast

import discord

from bot.frame import delivery, payloads
from bot.frame.callers import caller_of
from bot.frame.origin import Origin
from bot.frame.rate_limits import CpuMeter
from bot.frame.sandbox import BUSY
from bot.frame.services import HasServices
from bot.rules.errors import Refusal
from bot.rules.scene import Scene
from bot.store.boards import BoardUpdate
from bot.store.transaction import Tx
from bot.views.reply import Form, Reply, Row

P = ParamSpec("P")
R = TypeVar("R")
MOST_FILE_BYTES = 1_000_000
# Once this much is held at once, a large file has to wait. A small one never does.
MOST_HELD_BYTES, _SMALL_FILE_BYTES = 12_000_000, 100_000
# An upload of this size might not arrive within the 3 seconds of a first answer.
DEFER_ABOVE_BYTES = 200_000


class Ctx:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.services = cast(HasServices, interaction.client).services
        self.caller = caller_of(interaction)
        # Set it before slow work whose answer is private, since deferring fixes that.
        self.private = False
        self.saved = False
        self.touched: list[BoardUpdate] = []
        self.pressed_board = False
        self.file_bytes = 0
        self._deferred: Literal["public", "private", "update"] | None = None
        self._deferring: asyncio.Task[None] | None = None
        self._answered = False
        self._original_id = 0  # of the message that `@original` names, once it is known
        self._throttled = False
        self._is_open = True  # until Discord has taken a first answer

    async def play(
        self, use_case: Callable[Concatenate[Tx, P], R], *args: P.args, **named: P.kwargs
    ) -> R:
        """Run a use case in one durable transaction. Boards that it outdates then follow."""
        # Only the first write is checked for a repeated delivery; it stops any that would follow.
        caller = replace(self.caller, interaction_id=None) if self.saved else self.caller
        done = await self.services.database.write(caller, self._metered(use_case, *args, **named))
        self.saved = True
        self.touched += done.touched
        return done.result

    async def look(
        self, use_case: Callable[Concatenate[Tx, P], R], *args: P.args, **named: P.kwargs
    ) -> R:
        """Run a use case that only reads."""
        return await self.services.database.read(
            self.caller, self._metered(use_case, *args, **named)
        )

    async def parse(self, parser: Callable[P, R], *args: P.args, **named: P.kwargs) -> R:
        """Read what a user sent, in the sandbox. `parser` is a function of a module."""
        if not self._throttled:
            self.throttle()
        job, server = partial(parser, *args, **named), self.caller.guild_id or self.caller.user_id
        return await self.services.sandbox.run(job, server=server, meter=self.meter(job))

    def throttle(self, cost: float = 1) -> None:
        """Count a costly request against the user and the server, and refuse one too many.

        `parse` counts one unless this came first, so a cost of 0 leaves only its time to pay.
        """
        self.services.limits.spend(self.caller, self.services.database.clock(), cost)
        self._throttled = True

    def meter(self, work: Callable[..., object]) -> CpuMeter:
        """A meter that charges the caller for the processor time that a function takes."""
        function = work.func if isinstance(work, partial) else work
        name = f"{function.__module__}.{getattr(function, '__qualname__', '')}"
        # What has begun to be saved, such as a large party's rest, is never refused halfway.
        clock = self.services.database.clock
        return CpuMeter(self.services.limits, self.caller, clock, name, may_refuse=not self.saved)

    def _metered(
        self, use_case: Callable[Concatenate[Tx, P], R], *args: P.args, **named: P.kwargs
    ) -> Callable[[Tx], R]:
        meter = self.meter(use_case)
        return lambda tx: meter.run(lambda: use_case(tx, *args, **named))

    async def press(
        self, use_case: Callable[Concatenate[Tx, P], R], *args: P.args, **named: P.kwargs
    ) -> R:
        """`play` for a press on a board, where the redrawn board is the whole answer."""
        result = await self.play(use_case, *args, **named)
        self.pressed_board = True
        with contextlib.suppress(*delivery.DELIVERY_ERRORS):  # The board can still follow.
            await self.acknowledge()
            if self._original_id and self._original_id == self.message_id:
                self._keep_token(self.message_id, always=True)
        return result

    async def send(self, reply: Reply) -> int:
        """Answer with a new message, and return its id."""
        try:
            message_id = await self._send(reply)
        except discord.NotFound as error:
            is_wanted = self.saved and not reply.private and self.caller.guild_id
            if error.code == delivery.EXPIRED and is_wanted and (late := await self._late(reply)):
                return late
            raise
        if reply.private:
            self.services.boards.scrolling.ignore(message_id)
        else:
            self.services.boards.saw_message(self.caller.channel_id, message_id)
            self._keep_token(message_id)
        return message_id

    async def _late(self, reply: Reply) -> int:
        """Discord has told the user that nothing happened, so show the channel that it did."""
        note = f"-# A late answer to <@{self.caller.user_id}>. It counted."
        late = replace(reply, content=f"{note}\n{reply.content}".strip())
        return await self.services.boards.channels.post(self.caller.channel_id, late)

    async def _send(self, reply: Reply) -> int:
        interaction, size = self.interaction, _upload_size(reply)
        if self.values and await self._is_first_answer():
            # A select ignores a second pick of the same option until its message is updated.
            await self._answer(interaction.response.edit_message)
            self._took_press()
        if size > DEFER_ABOVE_BYTES and await self._is_first_answer():
            await self._defer_reply(reply.private)
        if await self._is_first_answer():
            send = interaction.response.send_message
            sent = await self._answer(
                lambda: send(**payloads.for_sending(reply), ephemeral=reply.private)
            )
            if sent or not self._deferred:  # Or else it was a deferral that got through.
                self._deferred = None
                self._original_id = (sent and sent.message_id) or (
                    await delivery.request(interaction.original_response)
                ).id
                return self._original_id
        if self._deferred == ("private" if reply.private else "public"):
            self._original_id, self._deferred = await self._edit_original(reply), None
            return self._original_id
        if self._deferred in ("public", "private"):
            # Until it is gone, a follow-up would fill it in, and take on its privacy.
            with contextlib.suppress(discord.NotFound):
                await delivery.request(interaction.delete_original_response)
            self._deferred = None
        # A follow-up has no nonce, so one that is cut after it arrived is shown twice.
        follow_up = interaction.followup.send
        message = await delivery.request(
            lambda: follow_up(**payloads.for_sending(reply), ephemeral=reply.private, wait=True),
            size,
        )
        return message.id

    async def _edit_original(self, reply: Reply) -> int:
        edit, size = self.interaction.edit_original_response, _upload_size(reply)
        return (await delivery.request(lambda: edit(**payloads.for_editing(reply)), size)).id

    def _keep_token(self, message_id: int, always: bool = False) -> None:
        """Where the bot lacks permissions, nothing else can change the message later."""
        channels = self.services.boards.channels
        if always or channels.is_restricted(self.caller.channel_id):
            channels.keep_token(self.interaction, message_id, message_id == self._original_id)

    async def update(self, reply: Reply) -> None:
        """Answer a press by rewriting the message that it was on."""
        interaction = self.interaction
        try:
            if interaction.message is None:
                await self.send(reply)
            elif _upload_size(reply) <= DEFER_ABOVE_BYTES and await self._is_first_answer():
                edit = interaction.response.edit_message
                await self._answer(lambda: edit(**payloads.for_editing(reply)))
                self._took_press()
            else:
                await self.acknowledge()
                await self._edit_original(reply)
        except discord.NotFound as error:
            if error.code != delivery.UNKNOWN_MESSAGE or interaction.message is None:
                raise
            await self.send(replace(reply, private=self.on_private_message))

    async def acknowledge(self) -> None:
        """Acknowledge a press without changing its message yet."""
        if await self._is_first_answer():
            await self._defer()

    async def ask(self, form: Form) -> None:
        if not await self._is_first_answer():
            raise Refusal("That took too long to open. Try it again.")
        await self._answer(lambda: self.interaction.response.send_modal(payloads.modal(form)))

    async def show_board(self, scene: Scene, pings: bool = False) -> None:
        """Answer with a fresh copy of the scene's board, which takes the old one's place."""
        self.touched = [touch for touch in self.touched if touch.scene_id != scene.id]
        await self.services.boards.post(scene.id, self.origin, pings)

    async def turn_rows(self, scene_id: int) -> list[Row]:
        """The controls for a scene's present turn, to put on a message that has no embed."""
        return await self.services.boards.turn_rows(scene_id, self.origin)

    async def read_file(self, file: discord.Attachment, most: int = MOST_FILE_BYTES) -> bytes:
        if file.size > most:
            raise Refusal(
                f"The limit for this file is {most // 1_000_000} MB, and that one is larger. "
                "Check that it is the right file."
            )
        others = self.services.file_bytes - self.file_bytes
        if others and file.size > max(_SMALL_FILE_BYTES, MOST_HELD_BYTES - others):
            raise Refusal(BUSY)
        self.throttle(1 + file.size // MOST_FILE_BYTES)
        self.file_bytes += file.size
        self.services.file_bytes += file.size
        try:
            return await file.read()
        except discord.HTTPException as error:
            raise Refusal("Discord wouldn't hand that file over. Attach it again.") from error

    @property
    def origin(self) -> Origin:
        message = self.interaction.message
        return Origin(self.caller, self.send, self.look, message, self.pressed_board)

    @property
    def custom_id(self) -> str:
        """Of the button, select or form; empty for a command."""
        return str(self._data.get("custom_id", ""))

    @property
    def message_id(self) -> int:
        """Of the message that was pressed, or 0."""
        return self.interaction.message.id if self.interaction.message else 0

    @property
    def on_private_message(self) -> bool:
        """Whether the message that was pressed is one that only the caller sees."""
        return bool(self.interaction.message and self.interaction.message.flags.ephemeral)

    @property
    def _data(self) -> dict[str, Any]:
        return cast("dict[str, Any]", self.interaction.data or {})

    @property
    def values(self) -> list[str]:
        """What was picked in a select."""
        return list(self._data.get("values", ()))

    @property
    def fields(self) -> dict[str, str]:
        """What was typed in a form, by input id."""
        return dict(_typed(self._data))

    def defer_if_silent(self) -> None:
        if not self._answered:
            self._answered = True
            self._deferring = asyncio.create_task(self._defer_quietly())

    async def _is_first_answer(self) -> bool:
        if self._deferring:
            await self._deferring
        elif not self._answered:
            self._answered = True
            return True
        # A first answer that Discord rejected leaves the interaction still open.
        return self._is_open

    async def _answer(self, call: Callable[[], Awaitable[R]]) -> R | None:
        """Give the first answer. None where it turns out that an earlier try had got through."""
        try:
            result = await delivery.request(call)
        except discord.HTTPException as error:
            if error.code != delivery.ALREADY_ANSWERED:
                raise
            result = None
        self._is_open = False
        return result

    async def _defer(self) -> None:
        if self.interaction.message:
            self._deferred = "update"
            await self._answer(self.interaction.response.defer)
            self._took_press()
        else:
            await self._defer_reply(self.private)

    async def _defer_reply(self, private: bool) -> None:
        self._deferred = "private" if private else "public"
        defer = self.interaction.response.defer
        await self._answer(lambda: defer(ephemeral=private, thinking=True))

    def _took_press(self) -> None:
        """The message that was pressed is now this interaction's `@original`."""
        if self.message_id and not self.on_private_message:
            self._original_id = self.message_id
            self._keep_token(self.message_id)

    async def _defer_quietly(self) -> None:
        with contextlib.suppress(*delivery.DELIVERY_ERRORS):
            await self._defer()


def _upload_size(reply: Reply) -> int:
    return sum(len(each.content) for each in reply.files)


def _typed(component: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if "value" in component:
        yield component["custom_id"], component["value"] or ""
    inner = [component["component"]] if "component" in component else []
    for child in component.get("components", inner):
        yield from _typed(child)
