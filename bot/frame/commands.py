"""Declaring slash commands. Any cog may add a subcommand to any group."""

import functools
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import discord
from discord import app_commands

from bot.frame import autocompletion, disambiguation, error_handler
from bot.frame.autocompletion import Completer
from bot.frame.context import Ctx
from bot.frame.declarations import H, Handler, declaring
from bot.frame.options import flatten, gather, split
from bot.rules.errors import Ambiguous

GROUPS = {
    "bestiary": "The monsters that this campaign knows",
    "campaign": "The GM's set-up",
    "character": "Make and manage characters",
    "chase": "Three chase games, played by buttons",
    "class": "Classes and their templates",
    "combat": "Run a fight",
    "feature": "Features and counters on a sheet",
    "hireling": "Hire, command and dismiss hirelings",
    "item": "Inventory and coins",
    "macro": "Saved rolls",
    "note": "Handouts, and the GM's own notes",
    "odds": "Exact chances",
    "spell": "Spellbooks and schools",
    "table": "Random tables",
    "vehicle": "Vehicles and journeys",
}
COSTLY_GROUPS = ("odds",)  # Each of their commands counts towards the rate limit.
DEFAULT_DESCRIPTIONS = {"character": "Who; your active character if left out"}


@dataclass(frozen=True, slots=True)
class CommandSpec:
    path: str
    description: str
    options: Mapping[str, str]
    complete: Mapping[str, Completer]


def command(
    path: str, description: str, /, complete: Mapping[str, Completer] | None = None, **options: str
) -> Callable[[H], H]:
    """Declare `/path`. A trailing `_` is left off an option's name.

    Keywords describe the options that the signature doesn't (see `bot.frame.options`).
    `character` and `target` complete to names unless `complete` says otherwise.
    """
    return declaring(CommandSpec(path, description, options, complete or {}))


def build(spec: CommandSpec, handler: Handler) -> app_commands.Command[Any, ..., None]:
    """The handler as a command of discord.py's tree."""

    @functools.wraps(handler)
    async def callback(interaction: discord.Interaction, **options: Any) -> None:
        await error_handler.serve(interaction, lambda ctx: run(ctx, spec.path, options))

    # discord.py takes a dotted name for a method, and would pass it a `self`.
    callback.__qualname__ = callback.__name__
    described = {**DEFAULT_DESCRIPTIONS}
    completers = {**autocompletion.DEFAULT_COMPLETERS}
    parameters = {"ctx": inspect.Parameter("ctx", inspect.Parameter.POSITIONAL_OR_KEYWORD)}
    for option in flatten(handler):
        kind, notes = split(option.annotation)
        parameters[option.name] = option.replace(annotation=kind, kind=option.KEYWORD_ONLY)
        for note in notes:
            (described if isinstance(note, str) else completers)[option.name] = note
    described |= spec.options
    completers |= spec.complete
    vars(callback)["__signature__"] = inspect.Signature(list(parameters.values()))
    del parameters["ctx"]
    app_commands.describe(**{key: described[key] for key in parameters})(callback)
    app_commands.rename(**{key: key[:-1] for key in parameters if key.endswith("_")})(callback)
    built: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=spec.path.rpartition(" ")[2], description=spec.description, callback=callback
    )
    for key in completers.keys() & parameters:
        built.autocomplete(key)(autocompletion.adapt(completers[key]))
    return built


async def run(ctx: Ctx, path: str, options: dict[str, Any]) -> None:
    """Run a command, whether it was typed or a button stands for it."""
    if path.partition(" ")[0] in COSTLY_GROUPS:
        ctx.throttle()
    handler = ctx.services.commands[path]
    try:
        await handler(ctx, **gather(handler, options))
    except Ambiguous as doubt:
        await disambiguation.offer_choices(ctx, path, options, doubt)
