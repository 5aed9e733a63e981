"""Posts the stash, and keeps its latest message up to date."""

from bot.frame.context import Ctx
from bot.play.treasure import stash
from bot.rules.sheets.sheet import SheetUpdate
from bot.rules.treasure.stash import StashContents
from bot.views.treasure.stash import stash_reply


async def post(
    ctx: Ctx, contents: StashContents, page: int = 0, told: SheetUpdate | None = None
) -> None:
    """One that acts as a named character isn't recorded, since a redraw would lose the name."""
    message_id = await ctx.send(stash_reply(contents, page, told))
    if told:
        await redraw(ctx)
    if not contents.acting_as:
        await ctx.play(stash.record_message, message_id)


async def redraw(ctx: Ctx) -> None:
    if board := await ctx.look(stash.message):
        await ctx.services.boards.edit(stash_reply(await ctx.look(stash.contents)), board)
