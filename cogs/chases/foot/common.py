"""Answering a foot chase's presses, which come from its board and from private messages alike."""

import asyncio
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from bot.frame.context import Ctx
from bot.frame.declarations import Handler
from bot.play.chases.foot import turns
from bot.rules.chases.foot.seat import Seat
from bot.rules.errors import Refusal
from bot.views.chases.foot.hand import hand
from bot.views.reply import Reply

P = ParamSpec("P")


def chosen_or(ctx: Ctx, named: str) -> str:
    """What was picked in a select, or else what the button's id named."""
    return next(iter(ctx.values), named)


async def show(ctx: Ctx, draw: Callable[P, Reply], *args: P.args, **named: P.kwargs) -> None:
    """A private message is rewritten in place; a press on the board gets a new one."""
    ctx.private = True
    reply = await asyncio.to_thread(draw, *args, **named)
    await (ctx.update(reply) if ctx.on_private_message else ctx.send(reply))


async def play_seated(
    ctx: Ctx, use_case: Callable[Concatenate[Any, P], Seat], *args: P.args, **named: P.kwargs
) -> None:
    """Play a press, and bring up the presser's hand unasked if play now waits for it."""
    if ctx.on_private_message:
        await show(ctx, hand, await ctx.play(use_case, *args, **named))
    elif (seat := await ctx.press(use_case, *args, **named)).has_private_choice:
        await show(ctx, hand, seat)


def hand_if_stale(handler: Handler) -> Handler:
    """For a route that names a scene and its phase: answer a stale press with the current hand."""

    @wraps(handler)
    async def answer(self: object, ctx: Ctx, scene_id: int, phase: int, *args: object) -> None:
        try:
            await handler(self, ctx, scene_id, phase, *args)
        except Refusal:
            if ctx.saved:
                raise
            is_on_hand = ctx.on_private_message
            seat = await ctx.look(turns.seat_after_stale_press, scene_id, phase, is_on_hand)
            if seat is None:
                raise
            await show(ctx, hand, seat, was_stale=True)

    return answer
