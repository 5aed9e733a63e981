"""/undo, /recap and /luck."""

import asyncio
from typing import Annotated

import discord
from discord.app_commands import Range
from discord.ext.commands import AutoShardedBot, Cog

from bot.frame import attack_messages, call_messages, clock_messages, loot_messages, stash_message
from bot.frame.channel_parents import parents_of
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.play.history import recap, undo
from bot.rules.errors import Refusal
from bot.views import style
from bot.views.history.luck import luck_reply
from bot.views.history.recap import recap_reply
from bot.views.history.undo import offer_reply, undone_reply


class History(Cog):
    @command("undo", "Take back the latest change, or one of the last ten")
    async def offer_undo(self, ctx: Ctx) -> None:
        ctx.private = True
        await ctx.send(offer_reply(await ctx.look(undo.list_undoable)))

    @route("undo_pick")
    async def pick(self, ctx: Ctx) -> None:
        await ctx.update(offer_reply(await ctx.look(undo.list_undoable), int(ctx.values[0])))

    @route("undo")
    async def confirm(self, ctx: Ctx, entry_id: int) -> None:
        layout = await parents_of(ctx, await ctx.look(undo.affected_channels, entry_id))
        undone = await ctx.play(undo.undo, entry_id, layout)
        try:
            following = offer_reply(await ctx.look(undo.list_undoable))
        except Refusal as nothing_left:
            following = style.notice(str(nothing_left), style.QUIET)
        await ctx.update(following)
        await ctx.send(undone_reply(undone))
        await call_messages.redraw_after_undo(ctx, undone.call_ids)
        await attack_messages.redraw(ctx, undone.attack_ids)
        await clock_messages.redraw(ctx, undone.clock_ids)
        await loot_messages.redraw(ctx, undone.loot_ids)
        await stash_message.redraw(ctx)

    @command("recap", "This channel's story so far, with the full log")
    async def show_recap(
        self,
        ctx: Ctx,
        hours: Annotated[
            Range[int, 1, 100_000] | None,
            "How far back to look; the latest stretch of play if left out",
        ] = None,
    ) -> None:
        ctx.throttle()
        # Writing a long log is half of the work, so it too takes the server's turn and is metered.
        await ctx.send(await ctx.look(lambda tx: recap_reply(recap.recap(tx, hours))))

    @command("luck", "How a player's d20s and d6s have really fallen", player="You, if left out")
    async def luck(self, ctx: Ctx, player: discord.User | None = None) -> None:
        ctx.throttle()
        whose = player or ctx.interaction.user
        dice = await ctx.look(recap.luck, whose.id)
        await ctx.send(await asyncio.to_thread(luck_reply, whose.display_name, dice))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(History())
