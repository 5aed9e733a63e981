"""/clock."""

import asyncio
from typing import Annotated

from discord.app_commands import Range
from discord.ext.commands import AutoShardedBot, Cog

from bot.frame import clock_messages
from bot.frame.autocompletion import names_from
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.play.clocks import clocks
from bot.rules.clocks.clock import LEAST_SEGMENTS, MOST_SEGMENTS, USUAL_SEGMENTS, ClockChange
from bot.views import style
from bot.views.clocks import clocks as views


class Clocks(Cog):
    @command("clock", "Make, move or show a progress clock")
    async def clock(
        self,
        ctx: Ctx,
        name: Annotated[str, "A new clock, or one that is there", names_from(clocks.known_names)],
        size: Annotated[
            Range[int, LEAST_SEGMENTS, MOST_SEGMENTS] | None,
            f"How many segments; a new clock has {USUAL_SEGMENTS} if left out",
        ] = None,
        ticks: Annotated[
            Range[int, 0, MOST_SEGMENTS] | None, "How many segments are filled, in all"
        ] = None,
        hidden: Annotated[bool | None, "GM: only GMs know of it"] = None,
    ) -> None:
        ctx.private = True
        change = await ctx.play(clocks.make_or_move, name, size, ticks, hidden)
        await _post(ctx, change)

    @route("clock_tick")
    async def tick(self, ctx: Ctx, clock_id: int, shown: int, step: int) -> None:
        change = await ctx.play(clocks.tick, clock_id, shown, step)
        await ctx.acknowledge()
        async with ctx.services.boards.lock(clock_id):
            clock = await ctx.look(clocks.get, clock_id)
            reply = await asyncio.to_thread(views.clock_reply, clock)
            await (ctx.update if _may_rewrite(ctx, clock.hidden) else ctx.send)(reply)
        if change is None:
            text = f"That button was out of date, so nothing moved. It is at {clock.progress}."
            await ctx.send(style.refusal(text))
            return
        if change.filled:
            await ctx.send(views.filled_reply(change))
        await clock_messages.redraw(ctx, [clock_id])

    @route("clock_reveal")
    async def reveal(self, ctx: Ctx, clock_id: int) -> None:
        change = await ctx.play(clocks.reveal, clock_id)
        await ctx.update(style.notice(f"{change.clock.subject} is revealed.", style.QUIET))
        await _post(ctx, change)

    @route("clock_remove")
    async def remove(self, ctx: Ctx, clock_id: int) -> None:
        removed = await ctx.play(clocks.remove, clock_id)
        reply = style.notice(removed.line(), style.QUIET, private=removed.secret)
        await ctx.acknowledge()
        async with ctx.services.boards.lock(clock_id):
            await (ctx.update if _may_rewrite(ctx, removed.secret) else ctx.send)(reply)
        await clock_messages.redraw(ctx, [clock_id])


def _may_rewrite(ctx: Ctx, hidden: bool) -> bool:
    """A clock that has been hidden may still have old public messages."""
    return not hidden or ctx.on_private_message


async def _post(ctx: Ctx, change: ClockChange) -> None:
    clock = change.clock
    message_id = await ctx.send(await asyncio.to_thread(views.clock_reply, clock, change.was))
    if change.filled:
        await ctx.send(views.filled_reply(change))
    await clock_messages.redraw(ctx, [clock.id])
    if not clock.hidden:
        await ctx.play(clocks.set_board, clock.id, message_id)


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Clocks())
