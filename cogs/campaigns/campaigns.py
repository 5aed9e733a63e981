"""/campaign create, settings, channels, area and scenes."""

from typing import Annotated

import discord
from discord.app_commands import AppCommandChannel, Range, Transform, Transformer
from discord.ext.commands import AutoShardedBot, Cog

from bot.frame.autocompletion import names_from, one_of
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.frame.payloads import BINDABLE_CHANNELS
from bot.play import deadlines
from bot.play.campaigns import campaign_settings, campaigns
from bot.play.rulesets import area_here
from bot.rules.campaigns.campaign import MOST_TARGET
from bot.rules.rulesets.catalogue import BUILT_IN
from bot.rules.text import bold
from bot.views import style
from bot.views.campaigns import campaigns as views
from bot.views.campaigns.campaign_settings import panel, rename_form
from cogs.campaigns.common import layout_with

_campaign_names = names_from(campaigns.all_names)
WhichCampaign = Annotated[str | None, "Which campaign; this channel's if left out", _campaign_names]


class Bindable(Transformer[discord.Client]):
    """A channel or category, as the settings panel offers them."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return BINDABLE_CHANNELS

    async def transform(self, interaction: discord.Interaction, value: AppCommandChannel, /) -> int:
        return value.id


async def _open(ctx: Ctx, campaign: str | None, tab: str) -> None:
    ctx.private = True
    campaign_id = await ctx.look(campaigns.id_named, campaign)
    # A write, so that a new server's campaign is founded and the panel can name it.
    await ctx.send(panel(await ctx.play(campaign_settings.load_panel, campaign_id), tab))


class Campaigns(Cog):
    @command(
        "campaign create", "Start another game on this server, with its own channels and characters"
    )
    async def create(
        self,
        ctx: Ctx,
        name: Annotated[str, "The campaign's name"],
        channel: Annotated[
            Transform[int, Bindable] | None,
            "The channel or category where it is played; this channel if left out",
        ] = None,
        ruleset: Annotated[str | None, "Variant, if left out", one_of(BUILT_IN)] = None,
    ) -> None:
        ctx.private = True
        in_thread = isinstance(ctx.interaction.channel, discord.Thread)
        place = channel or ctx.caller.places[in_thread]
        campaign_id = await ctx.play(
            campaigns.create, name, place, ruleset, await layout_with(ctx, [place])
        )
        said = (
            f"{bold(name.strip())} is played in <#{place}>, and starts empty. "
            "Any characters made there before stay with their old campaign."
        )
        await ctx.send(panel(await ctx.look(campaign_settings.load_panel, campaign_id, said)))

    @command("campaign settings", "Pick the ruleset, its options and who is GM")
    async def settings(self, ctx: Ctx, campaign: WhichCampaign = None) -> None:
        await _open(ctx, campaign, "rules")

    @command("campaign channels", "Pick the channels and categories where a campaign is played")
    async def channels(self, ctx: Ctx, campaign: WhichCampaign = None) -> None:
        await _open(ctx, campaign, "channels")

    @route("campaign_tab")
    async def show_tab(
        self, ctx: Ctx, campaign_id: int, tab: str, page: int = 0, said: str = ""
    ) -> None:
        found = await ctx.look(campaign_settings.load_panel, campaign_id, said)
        await ctx.update(panel(found, tab, page))

    @route("campaign_ruleset")
    async def ruleset_picked(self, ctx: Ctx, campaign_id: int) -> None:
        said = await ctx.play(campaign_settings.pick_ruleset, campaign_id, ctx.values[0])
        await self.show_tab(ctx, campaign_id, "rules", said=said)

    @route("campaign_choose")
    async def choice_picked(self, ctx: Ctx, campaign_id: int, page: int, select: int) -> None:
        key, _, choice = ctx.values[0].partition(":")
        said = await ctx.play(campaign_settings.choose_setting, campaign_id, key, choice)
        await self.show_tab(ctx, campaign_id, "rules", page, said)

    @route("campaign_gms")
    async def gms_picked(self, ctx: Ctx, campaign_id: int, of: str) -> None:
        picked = [int(each) for each in ctx.values]
        said = await ctx.play(campaign_settings.set_gms, campaign_id, of == "roles", picked)
        await self.show_tab(ctx, campaign_id, "gms", said=said)

    @route("campaign_mentions")
    async def mentions_picked(self, ctx: Ctx, campaign_id: int) -> None:
        said = await ctx.play(
            campaign_settings.set_turn_mentions, campaign_id, ctx.values == ["on"]
        )
        await self.show_tab(ctx, campaign_id, "gms", said=said)

    @route("campaign_bind")
    async def channels_picked(self, ctx: Ctx, campaign_id: int) -> None:
        places = [int(each) for each in ctx.values]
        said = await ctx.play(campaigns.bind, campaign_id, places, await layout_with(ctx, places))
        await self.show_tab(ctx, campaign_id, "channels", said=said)

    @route("campaign_rename")
    async def ask_name(self, ctx: Ctx, campaign_id: int) -> None:
        await ctx.ask(rename_form(await ctx.look(campaign_settings.load_panel, campaign_id)))

    @route("campaign_renamed")
    async def renamed(self, ctx: Ctx, campaign_id: int) -> None:
        said = await ctx.play(campaigns.rename, campaign_id, ctx.fields["name"])
        await self.show_tab(ctx, campaign_id, "channels", said=said)

    @command(
        "campaign area", "Give this channel's place one target number for every check and attack"
    )
    async def area(
        self,
        ctx: Ctx,
        name: Annotated[str | None, "The place, like The glass desert"] = None,
        target: Annotated[Range[int, 1, MOST_TARGET] | None, "Its target number, like 14"] = None,
        clear: Annotated[bool, "Go back to the usual targets"] = False,
    ) -> None:
        if clear:
            await self.leave_area(ctx)
        elif name is None and target is None:
            await ctx.send(views.area_reply(await ctx.look(area_here)))
        else:
            await ctx.send(views.area_set_reply(await ctx.play(campaigns.set_area, name, target)))

    @route("campaign_area_clear")
    async def leave_area(self, ctx: Ctx) -> None:
        await ctx.send(style.events_reply(await ctx.play(campaigns.clear_area)))

    @command("campaign deadline", "Set how long a chase or a fight waits for a player")
    async def deadline(
        self,
        ctx: Ctx,
        time: Annotated[str | None, "Like 10m, 36h or 2d, or off; leave it out to see it"] = None,
    ) -> None:
        if time is None:
            await ctx.send(style.notice(await ctx.look(deadlines.describe), private=True))
        else:
            await ctx.send(style.notice(await ctx.play(deadlines.set_deadline, time)))

    @command("campaign scenes", "List the open chases and fights, and move one to this channel")
    async def scenes(self, ctx: Ctx) -> None:
        await ctx.send(views.scene_list(await ctx.look(campaigns.open_scenes), 0))

    @route("campaign_scenes")
    async def scenes_page(self, ctx: Ctx, page: int) -> None:
        await ctx.update(views.scene_list(await ctx.look(campaigns.open_scenes), page))

    @route("campaign_fetch")
    async def scene_picked(self, ctx: Ctx) -> None:
        await ctx.show_board(await ctx.play(campaigns.move_scene_here, int(ctx.values[0])))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Campaigns())
