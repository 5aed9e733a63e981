"""/rest and /surge."""

from typing import Annotated

from discord.ext.commands import AutoShardedBot, Cog

from bot.frame.autocompletion import names_from
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.play.adventuring import rests, surges
from bot.rules.errors import Refusal
from bot.views import style
from bot.views.adventuring.procedures import party_rest_menu, surge_reply
from cogs.adventuring.common import finish_rest

_kinds = names_from(rests.kinds_offered, "character")


class Rests(Cog):
    @command("rest", "Rest, to get back HP and magic dice")
    async def rest(
        self,
        ctx: Ctx,
        kind: Annotated[str, "sleep, or another of the ruleset's rests", _kinds],
        party: Annotated[bool, "GM: rest everyone at once"] = False,
        character: str | None = None,
    ) -> None:
        if not party:
            await ctx.send(await finish_rest(ctx, await ctx.play(rests.rest, character, kind)))
        elif character:
            raise Refusal("Give `party` or `character`, but not both.")
        else:
            await ctx.send(await finish_rest(ctx, await ctx.play(rests.rest_party, kind)))

    @route("rest_party")
    async def ask_which_rest(self, ctx: Ctx) -> None:
        await ctx.send(party_rest_menu(*await ctx.play(rests.offer_party_rest)))

    @route("rest_picked")
    async def rest_picked(self, ctx: Ctx, ticket_id: int, place: int) -> None:
        reply = await finish_rest(ctx, await ctx.play(rests.rest_party_picked, ticket_id, place))
        await ctx.update(style.notice("The party has rested.", style.QUIET))
        await ctx.send(reply)

    @command("surge", "Heal a hit die + your level: limited in a fight, free while resting")
    async def surge(self, ctx: Ctx, character: str | None = None) -> None:
        surged = await ctx.play(surges.surge, character)
        await ctx.send(surge_reply(surged.events, surged.ticket_id))

    @route("surge")
    async def surge_pressed(self, ctx: Ctx, ticket_id: int) -> None:
        surged = await ctx.play(surges.surge_pressed, ticket_id)
        await ctx.send(surge_reply(surged.events, surged.ticket_id))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Rests())
