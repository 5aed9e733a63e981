"""/xp, and the buttons that go home and level up."""

from typing import Annotated

from discord.app_commands import Range
from discord.ext.commands import AutoShardedBot, Cog

from bot.frame import loot_messages
from bot.frame.autocompletion import titles_of
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.play.treasure import experience, loot
from bot.views.treasure.experience import award_reply
from cogs.sheets.common import level_reply


class Experience(Cog):
    @command("xp", "GM: give experience to one character, or to each of the party")
    async def give(
        self,
        ctx: Ctx,
        amount: Annotated[
            Range[int, -1_000_000, 1_000_000], "How much each gets; a negative one takes it back"
        ],
        target: Annotated[
            str | None, "Who; the whole party if left out", titles_of("character")
        ] = None,
    ) -> None:
        await ctx.send(award_reply(await ctx.play(experience.give, amount, target)))

    @route("go_home")
    async def go_home(self, ctx: Ctx) -> None:
        await ctx.send(award_reply(await ctx.play(experience.go_home), "🏠 Home"))
        await loot_messages.redraw(ctx, [each.id for each in await ctx.look(loot.piles)][-1:])

    @route("level_up")
    async def level_up(self, ctx: Ctx, character_id: int, from_level: int) -> None:
        told = await ctx.play(experience.level_up, character_id, from_level)
        await ctx.send(await level_reply(ctx, told))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Experience())
