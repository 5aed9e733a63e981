"""/explore and /stress: the procedures of a dungeon crawl."""

from typing import Annotated, Literal, cast

from discord.ext.commands import AutoShardedBot, Cog

from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.play.adventuring import delves, reactions, stress
from bot.play.adventuring.delves import ExploreResult
from bot.views import style
from bot.views.adventuring.procedures import delve_reply
from bot.views.checks.checks import check_reply
from bot.views.reply import Reply
from cogs.checks.common import sheet_in_play


def _panel(progress: ExploreResult) -> Reply:
    return delve_reply(progress.delve, progress.rules, progress.events, progress.secret)


async def _quirks(ctx: Ctx) -> list[str]:
    return (await sheet_in_play(ctx)).character.standing.quirks


class Delves(Cog):
    @command("explore", "Count rooms, roll the encounter die and burn the light down")
    async def explore(
        self,
        ctx: Ctx,
        action: Annotated[
            Literal["room", "task", "noise", "light", "reaction", "show", "restart"],
            "A careful room if left out; or a long task, a loud noise, a new light, a reaction",
        ] = "room",
        secret: Annotated[bool, "GM: keep the encounter die to yourself"] = False,
        character: Annotated[str | None, "Who lights the torch or makes the reaction check"] = None,
    ) -> None:
        ctx.private = secret
        if action == "reaction":
            await ctx.send(check_reply(await ctx.play(reactions.roll_reaction, character, secret)))
        else:
            await ctx.send(_panel(await ctx.play(delves.explore, action, character, secret)))

    @route("explore")
    async def pressed(self, ctx: Ctx, step: int, secret: int, action: str) -> None:
        chosen = cast("delves.Action", action)
        await ctx.update(_panel(await ctx.play(delves.explore, chosen, None, bool(secret), step)))

    @command("stress", "See, gain or ease stress, or trade it for a quirk")
    async def adjust_stress(
        self,
        ctx: Ctx,
        amount: Annotated[str | None, "A number or dice, like 2 or 1d4; negative eases it"] = None,
        quirk: Annotated[str | None, "Trade all the stress for this lasting quirk"] = None,
        cure: Annotated[str | None, "A quirk to take off the sheet", _quirks] = None,
        character: str | None = None,
    ) -> None:
        events = await ctx.play(stress.adjust, character, amount, quirk, cure)
        await ctx.send(style.events_reply(events))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Delves())
