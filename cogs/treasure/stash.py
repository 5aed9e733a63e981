"""/stash: what the party owns together.

In each route `who` is the character that the message acts as, or 0 for the presser's own.
"""

from discord.ext.commands import AutoShardedBot, Cog

from bot.frame import stash_message
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.frame.form_drafts import keeping_draft
from bot.play.treasure import stash
from bot.rules.errors import Refusal
from bot.views.reply import Form
from bot.views.treasure.stash import move_form, own_items_reply, stash_reply


class PartyStash(Cog):
    @command("stash", "What the party owns together: put in and take out coins and items")
    async def show(self, ctx: Ctx, character: str | None = None) -> None:
        await stash_message.post(ctx, await ctx.look(stash.contents, character))

    @route("stash")
    async def turn(self, ctx: Ctx, who: int, page: int) -> None:
        await ctx.update(stash_reply(await ctx.look(stash.contents, who), page))

    @route("stash_take")
    async def take(self, ctx: Ctx, who: int, page: int) -> None:
        try:
            told, contents = await ctx.play(stash.move_picked, who, True, _keys(ctx))
        except Refusal:
            await self.turn(ctx, who, page)  # Somebody else may have taken it.
            raise
        await ctx.update(stash_reply(contents, page, told))

    @route("stash_items")
    async def list_own(self, ctx: Ctx, who: int, page: int, is_paging: int) -> None:
        reply = own_items_reply(await ctx.look(stash.member, who), who, page)
        await (ctx.update if is_paging else ctx.send)(reply)

    @route("stash_put")
    async def put(self, ctx: Ctx, who: int, character_id: int, page: int) -> None:
        told, _ = await ctx.play(stash.move_picked, character_id, False, _keys(ctx))
        await ctx.update(own_items_reply(told.sheet, who, page))
        await stash_message.post(ctx, await ctx.look(stash.contents, who), told=told)

    @route("stash_form")
    async def ask(self, ctx: Ctx, who: int, page: int, is_taking: int) -> None:
        await ctx.ask(await _form(ctx, who, page, is_taking))

    @route("stash_move")
    async def move(self, ctx: Ctx, who: int, page: int, is_taking: int) -> None:
        money, items = (ctx.fields.get(box, "").strip() for box in ("coins", "items"))
        async with keeping_draft(ctx, await _form(ctx, who, page, is_taking)):
            told, contents = await ctx.play(stash.move_typed, who, bool(is_taking), money, items)
            # A form that was opened again by Fix it belongs to a private message.
            if ctx.on_private_message:
                await stash_message.post(ctx, contents, page, told)
            else:
                await ctx.update(stash_reply(contents, page, told))


async def _form(ctx: Ctx, who: int, page: int, is_taking: int) -> Form:
    sheet = await ctx.look(stash.member, who)
    return move_form(await ctx.look(stash.contents, who), sheet, page, bool(is_taking))


def _keys(ctx: Ctx) -> list[int]:
    return [int(value) for value in ctx.values]


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(PartyStash())
