"""The buttons of an encounter."""

from discord.ext.commands import AutoShardedBot, Cog

from bot.frame.components import route
from bot.frame.context import Ctx
from bot.play.adventuring import reactions
from bot.views.checks.checks import check_reply


class Encounters(Cog):
    @route("reaction")
    async def reaction(self, ctx: Ctx) -> None:
        await ctx.send(check_reply(await ctx.play(reactions.roll_reaction, None)))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Encounters())
