"""The buttons that load and run the built-in adventure."""

from typing import Any

from discord.ext.commands import AutoShardedBot, Cog

from bot.frame import commands
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.play.campaigns import adventure
from bot.play.campaigns.adventure import ADVENTURE
from bot.rules.text import bold
from bot.views import style
from bot.views.campaigns.adventure import card_reply, offer_reply
from cogs.campaigns.common import layout_with

_STEPS: dict[str, tuple[str, dict[str, Any]]] = {
    "explore": ("explore", {"table": ADVENTURE["title"]}),
    "notes": ("note list", {}),
    "clock": ("clock", {"name": ADVENTURE["clock"]["name"]}),
    "chase": ("chase start", ADVENTURE["chase"]),
}


class Adventure(Cog):
    @route("adventure")
    async def offer(self, ctx: Ctx) -> None:
        view = card_reply if await ctx.look(adventure.is_loaded) else offer_reply
        await ctx.send(view(ADVENTURE))

    @route("adventure_load")
    async def load(self, ctx: Ctx, where: str) -> None:
        place = ctx.caller.channel_id if where == "here" else int(ctx.values[0])
        name = await ctx.play(adventure.create_campaign, place, await layout_with(ctx, [place]))
        said = f"{bold(name)} is ready in <#{place}>. There, `/help` leads back to its card."
        await ctx.update(style.notice(said, style.GOOD))
        if place == ctx.caller.channel_id:
            await ctx.send(card_reply(ADVENTURE))
        else:
            await ctx.services.boards.channels.post(place, card_reply(ADVENTURE))

    @route("adventure_step")
    async def step(self, ctx: Ctx, name: str) -> None:
        await ctx.look(adventure.require_loaded)
        path, options = _STEPS[name]
        await commands.run(ctx, path, dict(options))
        if name == "chase" and (left_out := await ctx.play(adventure.bring_party_to_chase)):
            await ctx.send(style.notice(left_out, private=True))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Adventure())
