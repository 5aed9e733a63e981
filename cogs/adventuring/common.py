"""What the cogs of an expedition share."""

from bot.frame.context import Ctx
from bot.play.adventuring import rests
from bot.play.adventuring.rests import RestResult
from bot.views.adventuring.hirelings import pay_buttons
from bot.views.adventuring.procedures import rest_reply
from bot.views.reply import Reply, button_rows


async def finish_rest(ctx: Ctx, rested: RestResult) -> Reply:
    """Rest the batches that remain, and return the one reply for them all."""
    while rested.waiting:
        rested = await ctx.play(rests.rest_next, rested)
    reply = rest_reply(
        rested.kind,
        rested.accounts,
        rested.secret,
        rested.surge_ticket,
        rested.time.lines,
        rested.is_exploring,
    )
    reply.rows = [*reply.rows, *button_rows(pay_buttons(rested.time.debts), across=2)]
    return reply
