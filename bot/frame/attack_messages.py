"""Posts the messages of attacks, and keeps them up to date."""

import contextlib
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.frame.context import Ctx
from bot.frame.services import Services
from bot.play.attacks import messages
from bot.rules.attacks.attack_view import AttackView
from bot.rules.campaigns.campaign import Caller
from bot.store.transaction import Tx
from bot.views import style
from bot.views.attacks.attack_group import message_reply

T = TypeVar("T")


async def post(ctx: Ctx, views: Sequence[AttackView]) -> None:
    """Answer with the message of attacks that have just been made."""
    message_id = await ctx.send(message_reply(views))
    await ctx.play(messages.record, views[0].attack.message_key, message_id)


async def post_again(ctx: Ctx, shown: AttackView) -> None:
    """Answer with an attack's message as it now is. A group's takes the old one's place."""
    attack, is_group = shown.attack, bool(shown.attack.group_id)
    async with ctx.services.boards.lock(attack.message_key):
        views = (await ctx.look(messages.boards_and_views, attack.id))[1] if is_group else [shown]
        reply = replace(message_reply(views), pings=())
        message_id = await ctx.send(reply)
        earlier = await ctx.play(messages.record, attack.message_key, message_id, is_group)
        if not is_group:
            await ctx.services.boards.edit(reply, *earlier)
        for board in earlier if is_group else ():
            await ctx.services.boards.channels.delete(board.channel_id, board.message_id)


async def redraw_after_press(ctx: Ctx, attack_id: int) -> None:
    await ctx.acknowledge()
    async with ctx.services.boards.lock(await ctx.look(messages.key_of, attack_id)):
        boards, views = await ctx.look(messages.boards_and_views, attack_id)
        await ctx.update(reply := message_reply(views))
        others = [each for each in boards if each.message_id != ctx.message_id]
        await ctx.services.boards.edit(reply, *others)


async def redraw(ctx: Ctx, attack_ids: Iterable[int]) -> None:
    """Edit their messages in place, wherever they are."""
    by_message = {await ctx.look(messages.key_of, number): number for number in attack_ids}
    for key, attack_id in by_message.items():
        async with ctx.services.boards.lock(key):
            boards, views = await ctx.look(messages.boards_and_views, attack_id)
            await ctx.services.boards.edit(message_reply(views), *boards)
            if boards and not views:
                await ctx.play(messages.discard, key)


@contextlib.asynccontextmanager
async def redraw_dropped(ctx: Ctx) -> AsyncIterator[None]:
    """Wraps the end of a fight, which drops the attacks that wait for a defence."""
    waiting = await ctx.look(messages.waiting)
    yield
    dropped = style.notice("The fight ended before the defence was rolled.", style.QUIET)
    for key, attack_ids in waiting.items():
        async with ctx.services.boards.lock(key):
            boards, views = await ctx.look(messages.remaining, key, attack_ids)
            if len(views) < len(attack_ids):
                await ctx.services.boards.edit(message_reply(views) if views else dropped, *boards)


async def redraw_after_deadline(
    services: Services, caller: Caller, campaign_id: int, attack_ids: Iterable[int]
) -> None:
    """Edit their messages in place, with no interaction to answer."""

    async def look(read: Callable[[Tx, int], T], attack_id: int) -> T:
        def in_campaign(tx: Tx) -> T:
            tx.enter(campaign_id)
            return read(tx, attack_id)

        return await services.database.read(caller, in_campaign)

    by_message = {await look(messages.key_of, number): number for number in attack_ids}
    for key, attack_id in by_message.items():
        async with services.boards.lock(key):
            boards, views = await look(messages.boards_and_views, attack_id)
            await services.boards.edit(message_reply(views), *boards)
