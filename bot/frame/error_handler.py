"""The one error path, for commands, presses and forms. No interaction goes unanswered."""

import asyncio
import contextlib
import logging
import secrets
import sqlite3
from collections.abc import Awaitable, Callable

import discord

from bot.frame import delivery
from bot.frame.context import Ctx
from bot.rules.errors import Refusal
from bot.rules.scene import StalePress
from bot.store.errors import AlreadyApplied
from bot.store.transaction import NEEDS_A_SERVER
from bot.views import style

log = logging.getLogger(__name__)
Handler = Callable[[Ctx], Awaitable[None]]
# The commands that have something to offer in a DM, or where only the user has installed the bot.
ANYWHERE = ("roll", "odds", "help", "forget")
# Discord allows 3 seconds, and the deferral needs some of them to get there.
DEFER_AFTER = 2.0


async def serve(interaction: discord.Interaction, handler: Handler) -> None:
    ctx = Ctx(interaction)
    services = ctx.services
    if services.is_repeat(interaction.id):
        return
    if ctx.caller.guild_id:
        services.boards.channels.note_permissions(interaction)
    services.pending_interactions += 1
    deferral = asyncio.get_running_loop().call_later(DEFER_AFTER, ctx.defer_if_silent)
    try:
        if not await _run_handler(ctx, handler) and interaction.message:
            ctx.touched += await services.boards.mend(ctx.origin)
        await _reset_select(ctx)
        if ctx.touched:
            await _run_handler(ctx, _redraw_boards)
    except Exception:
        log.exception("Couldn't finish %s", _describe(ctx))
    finally:
        deferral.cancel()
        services.pending_interactions -= 1
        services.file_bytes -= ctx.file_bytes
        if log.isEnabledFor(logging.DEBUG):
            log.debug("Served %s", _describe(ctx))


async def _reset_select(ctx: Ctx) -> None:
    """Update a select that was answered by a form or a deferral. The edit names no field."""
    is_updated = ctx.interaction.response.type is discord.InteractionResponseType.message_update
    if ctx.values and not is_updated and not ctx.pressed_board:
        with contextlib.suppress(*delivery.DELIVERY_ERRORS):
            await ctx.interaction.followup.edit_message(ctx.message_id)


async def _redraw_boards(ctx: Ctx) -> None:
    await ctx.services.boards.redraw(ctx.touched, ctx.origin)


async def _run_handler(ctx: Ctx, handler: Handler) -> bool:
    """Run a handler, and return False if the user was sent an error."""
    try:
        if ctx.caller.guild_id is None:
            _refuse_outside_a_server(ctx.interaction)
        await handler(ctx)
    except AlreadyApplied:
        log.info("Discord delivered %s again; it counted once", _describe(ctx))
    except Exception as error:
        try:
            reply = style.refusal(error_message(ctx, error))
            if isinstance(error, StalePress):
                with contextlib.suppress(Refusal, sqlite3.Error):  # It must still be answered.
                    reply.rows = await ctx.turn_rows(error.scene_id)
            await ctx.send(reply)
        except delivery.DELIVERY_ERRORS as lost:
            log.warning("Couldn't answer %s: %s", _describe(ctx), lost)
        return False
    return True


def _refuse_outside_a_server(interaction: discord.Interaction) -> None:
    """Discord doesn't offer these here, unless its list is out of date."""
    command = interaction.command
    if command and command.qualified_name.split()[0] not in ANYWHERE:
        raise Refusal(NEEDS_A_SERVER)


def _describe(ctx: Ctx) -> str:
    """Describe the interaction for the log, with nothing that the user typed."""
    interaction = ctx.interaction
    command = interaction.command
    what = f"/{command.qualified_name}" if command else ":".join(ctx.custom_id.split(":")[:2])
    return (
        f"{what} (interaction {interaction.id}, server {interaction.guild_id}, "
        f"channel {ctx.caller.channel_id}, {'saved' if ctx.saved else 'nothing saved'})"
    )


def error_message(ctx: Ctx, error: Exception) -> str:
    if isinstance(error, Refusal):
        return str(error)
    incident = secrets.token_hex(3)
    log.error("Error %s in %s", incident, _describe(ctx), exc_info=error)
    quote = f"If it keeps happening, tell whoever hosts the bot: error `{incident}`."
    if ctx.saved:
        return (
            "That was saved, but I couldn't show it. "
            f"`/sheet`, `/chase show`, `/combat show` and `/recap` have it. {quote}"
        )
    if isinstance(error, sqlite3.OperationalError):
        cause = (
            "the disk is full"
            if "full" in str(error)
            else "the database is busy or can't be written"
        )
        return f"Nothing was changed, because {cause}. Try again in a moment. {quote}"
    return f"Something went wrong, and nothing was changed. Try again. {quote}"
