"""Posts the message of a pile of loot, and keeps it up to date."""

from collections.abc import Iterable

from bot.frame.context import Ctx
from bot.play.treasure import loot
from bot.views.treasure.loot import loot_reply


async def post(ctx: Ctx, loot_id: int) -> None:
    """Answer with the pile's message, which takes the place of any earlier one."""
    async with ctx.services.boards.lock(loot_id):
        message_id = await ctx.send(loot_reply(await ctx.look(loot.view, loot_id)))
        earlier = await ctx.play(loot.record_message, loot_id, message_id)
    if earlier:
        await ctx.services.boards.channels.delete(earlier.channel_id, earlier.message_id)


async def redraw_after_press(ctx: Ctx, loot_id: int) -> None:
    await ctx.acknowledge()
    async with ctx.services.boards.lock(loot_id):
        await ctx.update(loot_reply(await ctx.look(loot.view, loot_id)))


async def redraw(ctx: Ctx, loot_ids: Iterable[int]) -> None:
    for loot_id in loot_ids:
        async with ctx.services.boards.lock(loot_id):
            if board := await ctx.look(loot.message_of, loot_id):
                reply = loot_reply(await ctx.look(loot.view, loot_id))
                await ctx.services.boards.edit(reply, board)
