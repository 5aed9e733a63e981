"""The foot chase: the GM's private controls."""

from collections.abc import Callable

from discord.ext.commands import AutoShardedBot, Cog

from bot.frame.components import route
from bot.frame.context import Ctx
from bot.play.chases.foot import gm
from bot.rules.chases.foot import hands, places, roster, track
from bot.rules.chases.foot.seat import Seat
from bot.rules.chases.foot.state import FootChase, Participant
from bot.rules.events import Event
from bot.views.chases.foot import gm as views
from bot.views.reply import SceneButtons
from cogs.chases.foot.common import chosen_or, show

_RULINGS: dict[str, Callable[[FootChase, Participant], Event]] = {
    "help": lambda chase, who: hands.rule_edge(who, helps=True),
    "hinder": lambda chase, who: hands.rule_edge(who, helps=False),
    "stop": roster.stop,
    "remove": roster.remove,
    "side": roster.change_side,
    "automatic": lambda chase, who: roster.set_automatic(chase, who, True),
    "manual": lambda chase, who: roster.set_automatic(chase, who, False),
    "keep": lambda chase, who: roster.set_keeps_hand(chase, who, True),
    "fresh": lambda chase, who: roster.set_keeps_hand(chase, who, False),
}


async def _show_laying(ctx: Ctx, seat: Seat) -> None:
    await show(ctx, views.track_setup_panel, seat.chase, SceneButtons(seat.chase.id, seat.phase))


class FootChaseGm(Cog):
    @route("foot_gm")
    async def desk(self, ctx: Ctx, scene_id: int) -> None:
        await show(ctx, views.main_panel, await ctx.look(gm.load_as_gm, scene_id))

    @route("foot_gm_set")
    async def set_up(self, ctx: Ctx, scene_id: int, seen: int, setting: str) -> None:
        choice = ctx.values[0]
        seat = await ctx.play(
            gm.apply_change, scene_id, seen, lambda chase, rng: track.set_up(chase, setting, choice)
        )
        await show(ctx, views.main_panel, seat.chase)

    @route("foot_deal")
    async def deal(self, ctx: Ctx, scene_id: int) -> None:
        await _show_laying(ctx, await ctx.play(gm.deal_gm_hand, scene_id))

    @route("foot_lay")
    async def lay(self, ctx: Ctx, scene_id: int, seen: int, code: str) -> None:
        code = chosen_or(ctx, code)
        seat = await ctx.play(
            gm.apply_change, scene_id, seen, lambda chase, rng: track.lay(chase, code)
        )
        await _show_laying(ctx, seat)

    @route("foot_unlay")
    async def take_back(self, ctx: Ctx, scene_id: int, seen: int) -> None:
        seat = await ctx.play(
            gm.apply_change, scene_id, seen, lambda chase, rng: track.take_back(chase)
        )
        await _show_laying(ctx, seat)

    @route("foot_npcs")
    async def ask_for_npcs(self, ctx: Ctx, scene_id: int) -> None:
        await ctx.ask(views.npc_form(await ctx.look(gm.load_as_gm, scene_id)))

    @route("foot_npcs_add")
    async def add_npcs(self, ctx: Ctx, scene_id: int) -> None:
        typed = ctx.fields.get("runners", ""), ctx.fields.get("chasers", "")
        if ctx.on_private_message:
            await show(ctx, views.main_panel, await ctx.play(gm.add_npcs, scene_id, *typed))
        else:
            await ctx.press(gm.add_npcs, scene_id, *typed)

    @route("foot_gm_who")
    async def person(self, ctx: Ctx, scene_id: int) -> None:
        chase = await ctx.look(gm.load_as_gm, scene_id)
        await show(ctx, views.participant_panel, chase, int(ctx.values[0]))

    @route("foot_gm_do")
    async def rule_on_person(
        self, ctx: Ctx, scene_id: int, seen: int, number: int, verb: str
    ) -> None:
        def rule(chase: FootChase, _: object) -> Event:
            who = chase.participant(number)
            if verb == "speed":
                return roster.set_speed(chase, who, int(ctx.values[0]))
            return _RULINGS[verb](chase, who)

        if verb == "back":
            seat = await ctx.play(gm.return_to_chase, scene_id, seen, number)
        else:
            seat = await ctx.play(gm.apply_change, scene_id, seen, rule)
        await show(ctx, views.participant_panel, seat.chase, number)

    @route("foot_gm_section")
    async def section(self, ctx: Ctx, scene_id: int, _row: int) -> None:
        chase = await ctx.look(gm.load_as_gm, scene_id)
        await show(ctx, views.section_panel, chase, int(ctx.values[0]))

    @route("foot_gm_describe")
    async def ask_for_place(self, ctx: Ctx, scene_id: int, key: int) -> None:
        await ctx.ask(views.place_form(await ctx.look(gm.load_as_gm, scene_id), key))

    @route("foot_gm_track")
    async def change_track(self, ctx: Ctx, scene_id: int, seen: int, key: int, verb: str) -> None:
        choice, typed = chosen_or(ctx, ""), ctx.fields
        changes: dict[str, gm.GmChange] = {
            "value": lambda chase, rng: track.spend(chase, key, choice, for_colour=False),
            "colour": lambda chase, rng: track.spend(chase, key, choice, for_colour=True),
            "split": lambda chase, rng: track.split(chase, key, rng),
            "join": lambda chase, rng: track.join_lanes(chase, key, int(choice)),
            "describe": lambda chase, rng: places.describe(
                chase.section(key), typed["name"], typed.get("line", "")
            ),
        }
        seat = await ctx.play(gm.apply_change, scene_id, seen, changes[verb])
        await show(ctx, views.section_panel, seat.chase, key)


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(FootChaseGm())
