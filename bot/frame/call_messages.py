"""Keeps the message of a call up to date."""

from collections.abc import Iterable

from bot.frame.context import Ctx
from bot.play.checks import calls
from bot.views.checks.calls import call_reply, withdrawn_reply


async def redraw_after_press(ctx: Ctx, call_id: int) -> None:
    await ctx.acknowledge()
    async with ctx.services.boards.lock(call_id):
        await ctx.update(call_reply(await ctx.look(calls.view, call_id)))


async def redraw_after_undo(ctx: Ctx, call_ids: Iterable[int]) -> None:
    for call_id in call_ids:
        async with ctx.services.boards.lock(call_id):
            board, view = await ctx.look(calls.board_and_view, call_id)
            if board:
                reply = call_reply(view) if view else withdrawn_reply()
                await ctx.services.boards.edit(reply, board)
