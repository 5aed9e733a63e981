"""The seats that the visitor isn't sitting in play by themselves, by pressing real buttons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import discord
import simcord

from bot.demo import welcome
from bot.play import scenes
from bot.rules import slots
from bot.rules.adventuring.encounter_die import OMENS
from bot.rules.campaigns.campaign import Caller
from bot.rules.scene import Board, Scene
from bot.store.database import Database
from bot.store.transaction import Tx
from bot.views.adventuring.buttons import ENCOUNTER

# After one action of the visitor's. Enough to finish a scene that they have dropped out of.
_MOST_TURNS = 80
# A press may open private controls, which may open more.
_MOST_MENUS = 3
_BUTTON, _SELECT = discord.ComponentType.button.value, discord.ComponentType.string_select.value


@dataclass(frozen=True, slots=True)
class StandIns:
    database: Database
    channel: simcord.ChannelHandle
    seats: Sequence[simcord.MemberActor]
    gm: simcord.MemberActor
    greeting: discord.Message
    _seen_panels: set[str] = field(default_factory=set)  # by the id of their first button

    async def play(self, visitor_id: int) -> None:
        """Take turns until play waits for the visitor alone."""
        while welcome.requested:
            await self.gm.click(self.greeting, custom_id=welcome.requested.pop())
        await self._show_encounter(visitor_id)
        for _ in range(_MOST_TURNS):
            if not await self._take_turn(visitor_id):
                return

    async def _show_encounter(self, visitor_id: int) -> None:
        """When a player's press brings an encounter, the GM rolls it and shows it."""
        for panel in self.channel.history():
            if not (panel.embeds and OMENS["encounter"] in (panel.embeds[0].description or "")):
                continue
            controls = [each["custom_id"] for row in _rows(panel) for each in row]
            if ENCOUNTER.id not in controls or controls[0] in self._seen_panels:
                continue
            self._seen_panels.add(controls[0])
            if visitor_id == self.gm.id:
                continue
            rolled = (await self.gm.click(panel, custom_id=ENCOUNTER.id)).response
            if rolled and any(
                each.get("label") == "Show" for row in _rows(rolled.message) for each in row
            ):
                await self.gm.click(rolled.message, label="Show")

    async def _take_turn(self, visitor_id: int) -> bool:
        for scene, message_id in (before := await self._open_scenes()):
            board = next((each for each in self.channel.history() if each.id == message_id), None)
            if board is None:
                continue
            for seat, control in self._choices(scene, board, visitor_id):
                if await self._use(seat, board, control, before):
                    return True
        return False

    def _choices(
        self, scene: Scene, board: discord.Message, visitor_id: int
    ) -> Iterator[tuple[simcord.MemberActor, dict[str, Any]]]:
        others = {seat.id: seat for seat in self.seats if seat.id != visitor_id}
        rows, awaited = _rows(board), scene.awaited()
        if not awaited and scene.gm_id in others and visitor_id in scene.users():
            for control in (each for row in rows for each in row):
                if control.get("label", "").startswith("Begin"):
                    yield others[scene.gm_id], control
        # The GM goes last, since their button may end the round for everyone.
        for user in sorted(awaited, key=lambda user: user == scene.gm_id):
            if user in others and rows and not (user == scene.gm_id and visitor_id in awaited):
                usual, *rest = rows[0]
                safe = [each for each in rest if each.get("label") not in ("End", "Nudge", "Flee")]
                yield from ((others[user], control) for control in (usual, *safe))

    async def _use(
        self,
        seat: simcord.MemberActor,
        message: discord.Message,
        control: dict[str, Any],
        before: list[tuple[Scene, int]],
    ) -> bool:
        """Use a control, then the first of any that it opens. Say whether play has moved."""
        for _ in range(_MOST_MENUS):
            if control["type"] == _BUTTON:
                result = await seat.click(message, custom_id=control["custom_id"])
            else:
                values = [
                    each["value"] for each in control["options"][: control["min_values"] or 1]
                ]
                result = await seat.select(message, values, custom_id=control["custom_id"])
            if [each for each, _ in await self._open_scenes()] != [each for each, _ in before]:
                return True
            answer = result.followups[-1] if result.followups else result.response
            if not (answer and answer.ephemeral and (rows := _rows(answer.message))):
                break
            message, control = answer.message, rows[0][0]
        return False

    async def _open_scenes(self) -> list[tuple[Scene, int]]:
        caller = Caller(self.gm.id, "GM", self.gm.guild.id, (self.channel.id,))
        return await self.database.read(caller, _scenes_and_boards)


def _scenes_and_boards(tx: Tx) -> list[tuple[Scene, int]]:
    found = filter(None, (scenes.open_here(tx, "chase"), scenes.open_here(tx, "fight")))
    return [
        (scene, board.message_id)
        for scene in found
        for board in tx.in_slot(Board, slots.board(scene.id))
    ]


def _rows(message: discord.Message) -> list[list[dict[str, Any]]]:
    """The controls that can be used."""
    drawn: list[Any] = [row.to_dict() for row in message.components]
    rows = [
        [
            each
            for each in row["components"]
            if each["type"] in (_BUTTON, _SELECT)
            and "custom_id" in each
            and not each.get("disabled")
        ]
        for row in drawn
    ]
    return [row for row in rows if row]
