"""Where each interaction goes."""

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands

from bot.frame import commands, guard, presses
from bot.frame.context import Ctx
from bot.frame.incoming import COMMAND, FORM, PRESS, Incoming, Json
from bot.rules.errors import Refusal

log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree[discord.Client]):
    async def on_error(self, interaction: discord.Interaction, error: Exception, /) -> None:
        """Reached only by what fails before a handler runs, such as an outdated command."""

        async def fail(ctx: Ctx) -> None:
            log.warning("Couldn't read a command: %s", error)
            raise Refusal("I couldn't read that command. Reload Discord, then type it again.")

        if interaction.type is discord.InteractionType.application_command:
            await guard.serve(Incoming.of(interaction), fail)


class Router:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._tasks: set[asyncio.Task[Any]] = set()  # The loop alone wouldn't keep them alive.

    def receive(self, payload: Json) -> None:
        incoming = Incoming(self._tree.client, payload)
        if incoming.kind in (PRESS, FORM):
            serving = guard.serve(incoming, presses.dispatch)
        elif incoming.kind == COMMAND and (handler := commands.directly(incoming)):
            serving = guard.serve(incoming, handler)
        else:  # Autocomplete, and commands that name a file, a user or a channel.
            self._tree._from_interaction(incoming.interaction)
            return
        task = asyncio.create_task(serving)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
