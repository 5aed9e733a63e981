"""What the campaigns' cogs share."""

from collections.abc import Sequence

from bot.frame.channel_parents import parents_of
from bot.frame.context import Ctx
from bot.play.campaigns import campaigns


async def layout_with(ctx: Ctx, places: Sequence[int]) -> campaigns.ChannelLayout:
    return await parents_of(ctx, [*places, *await ctx.look(campaigns.scene_channels)])
