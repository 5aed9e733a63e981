"""/sheet, /party and /condition."""

from typing import Annotated

from discord.app_commands import Range
from discord.ext.commands import AutoShardedBot, Cog

from bot.frame.autocompletion import names_from, titles_of
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.play.sheets import conditions, party
from bot.views import style
from bot.views.sheets.party import flag_reply, party_reply
from bot.views.sheets.sheet import sheet_reply, stats_reply

_conditions = names_from(conditions.condition_names, "target")


class Sheets(Cog):
    @command("sheet", "A character's sheet, with buttons that roll")
    async def sheet(self, ctx: Ctx, character: str | None = None) -> None:
        ctx.private = character is not None  # A public deferral would name a hidden foe.
        await ctx.send(sheet_reply(await ctx.look(party.readable_sheet, character)))

    @route("sheet")
    async def sheet_page(self, ctx: Ctx, character_id: int, part: str, page: int) -> None:
        sheet = await ctx.look(party.readable_sheet, character_id)
        await ctx.update(sheet_reply(sheet, page, part))

    @route("sheet_pick")
    async def sheet_picked(self, ctx: Ctx) -> None:
        reply = sheet_reply(await ctx.look(party.readable_sheet, int(ctx.values[0])))
        reply.private = True
        await ctx.send(reply)

    @route("sheet_stats")
    async def sheet_stats(self, ctx: Ctx, character_id: int) -> None:
        await ctx.send(stats_reply(await ctx.look(party.readable_sheet, character_id)))

    @command("party", "Everyone at a glance")
    async def show_party(self, ctx: Ctx) -> None:
        everyone = await ctx.look(party.party_summary)
        await ctx.send(party_reply(everyone))
        if everyone.flagged:
            await ctx.send(flag_reply(everyone))

    @route("party")
    async def party_page(self, ctx: Ctx, page: int) -> None:
        await ctx.update(party_reply(await ctx.look(party.party_summary, page)))

    @route("flags_noted")
    async def flags_noted(self, ctx: Ctx) -> None:
        for ids in await ctx.look(party.flagged_batches):
            await ctx.play(party.clear_flags, ids)
        await ctx.update(style.notice("Noted. The reward is yours to choose.", style.QUIET))

    @command("condition", "Mark or clear a condition")
    async def condition(
        self,
        ctx: Ctx,
        name: Annotated[
            str, "Any condition, like prone or poisoned; all clears every one", _conditions
        ],
        target: Annotated[
            str | None,
            "Who, or several between commas; your own character if left out",
            titles_of("character"),
        ] = None,
        rounds: Annotated[
            Range[int, 1, 1000] | None,
            "How many rounds of a fight it lasts; until cleared if left out",
        ] = None,
        clear: Annotated[bool, "End it"] = False,
        effect: Annotated[
            str | None, "What it does, like -2 attack or disadvantage on checks"
        ] = None,
        duration: Annotated[
            Range[str, 1, 60] | None, "How long in game time, like 30 minutes, 2 turns or 1d6 days"
        ] = None,
    ) -> None:
        events = await ctx.play(
            conditions.set_condition, name, target, rounds, clear, effect, duration
        )
        await ctx.send(style.events_reply(events))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Sheets())
