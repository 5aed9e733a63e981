"""/loot, and the buttons that lay loot on the floor and pick it up."""

from typing import Annotated

from discord.ext.commands import AutoShardedBot, Cog

from bot.frame import loot_messages, stash_message
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.frame.form_drafts import keeping_draft
from bot.play.treasure import loot, loot_sharing
from bot.rules.treasure.loot_reader import EXAMPLE, UnreadableLoot
from bot.views import style
from bot.views.sheets.sheet_lines import encumbrance
from bot.views.treasure import loot as views


async def _lay(ctx: Ctx, text: str | None, ticket_id: int = 0) -> None:
    try:
        loot_id = await ctx.play(loot.lay, text, ticket_id)
    except UnreadableLoot as problem:
        ticket_id = ticket_id or await ctx.play(loot.keep_text, text or "")
        await ctx.send(views.unreadable_reply(str(problem), ticket_id))
    else:
        await loot_messages.post(ctx, loot_id)


class LootCommands(Cog):
    @command("loot", "GM: lay treasure on the floor, for the party to share")
    async def lay_typed(self, ctx: Ctx, what: Annotated[str, f"Like {EXAMPLE}"]) -> None:
        await _lay(ctx, what)

    @route("as_loot")
    async def lay_offered(self, ctx: Ctx, ticket_id: int) -> None:
        await _lay(ctx, None, ticket_id)

    @route("find_loot")
    async def find(self, ctx: Ctx) -> None:
        menu = await ctx.look(loot.menu)
        if menu.carried or menu.tables or menu.piles:
            await ctx.send(views.menu_reply(menu))
        else:
            await ctx.ask(views.loot_form())

    @route("loot_form")
    async def open_form(self, ctx: Ctx, ticket_id: int) -> None:
        await ctx.ask(views.loot_form(ticket_id, await ctx.look(loot.offered_text, ticket_id)))

    @route("loot_typed")
    async def lay_from_form(self, ctx: Ctx, ticket_id: int) -> None:
        async with keeping_draft(ctx, views.loot_form(ticket_id)):
            await loot_messages.post(ctx, await ctx.play(loot.lay, ctx.fields["what"], ticket_id))

    @route("loot_table")
    async def roll_table(self, ctx: Ctx) -> None:
        result = await ctx.play(loot.roll_table, int(ctx.values[0]))
        if isinstance(result, int):
            await ctx.update(style.notice("It is on the floor.", style.QUIET))
            await loot_messages.post(ctx, result)
        else:
            await ctx.update(views.rolled_reply(result))

    @route("loot_show")
    async def show_again(self, ctx: Ctx) -> None:
        await loot_messages.post(ctx, (await ctx.look(loot.load, int(ctx.values[0]))).id)

    @route("loot_split")
    async def split(self, ctx: Ctx, loot_id: int) -> None:
        await ctx.play(loot_sharing.split, loot_id)
        await loot_messages.redraw_after_press(ctx, loot_id)
        await stash_message.redraw(ctx)

    @route("loot_stash")
    async def stash(self, ctx: Ctx, loot_id: int) -> None:
        await ctx.play(loot_sharing.stash_rest, loot_id)
        await loot_messages.redraw_after_press(ctx, loot_id)
        await stash_message.redraw(ctx)

    @route("loot_take")
    async def take(self, ctx: Ctx, loot_id: int) -> None:
        if party := await ctx.look(loot_sharing.takers_to_offer):
            names = {each.id: each.name for each in party}
            await ctx.send(views.taker_question(loot_id, ctx.values[0], names))
            return
        key, how_many = ctx.values[0].split(":")
        taken = await ctx.play(loot_sharing.take, loot_id, int(key), how_many == views.ONE)
        await loot_messages.redraw_after_press(ctx, loot_id)
        if burdened := encumbrance(taken.sheet):
            await ctx.send(style.notice("\n".join([*taken.lines, *burdened]), private=True))

    @route("loot_give")
    async def take_for(self, ctx: Ctx, loot_id: int, key: int, how_many: str) -> None:
        only_one, who = how_many == views.ONE, int(ctx.values[0])
        taken = await ctx.play(loot_sharing.take, loot_id, key, only_one, who)
        await ctx.update(style.notice("\n".join([*taken.lines, *encumbrance(taken.sheet)])))
        await loot_messages.redraw(ctx, [loot_id])


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(LootCommands())
