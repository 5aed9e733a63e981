"""Keeps the newest public message of a clock up to date."""

import asyncio
from collections.abc import Iterable

from bot.frame.context import Ctx
from bot.play.clocks import clocks
from bot.views.clocks.clocks import clock_reply, gone_reply


async def redraw(ctx: Ctx, clock_ids: Iterable[int]) -> None:
    """The message that was pressed is left to the press's own answer."""
    for clock_id in clock_ids:
        async with ctx.services.boards.lock(clock_id):
            board, clock = await ctx.look(clocks.board_and_clock, clock_id)
            if board is None:
                continue
            if board.message_id != ctx.message_id:
                reply = gone_reply()
                if clock and not clock.hidden:
                    reply = await asyncio.to_thread(clock_reply, clock)
                await ctx.services.boards.edit(reply, board)
            if clock and clock.hidden:  # A later edit would tell the table that it had moved.
                await ctx.play(clocks.set_board, clock_id, 0)
