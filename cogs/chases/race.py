"""/chase race, and its buttons."""

from collections.abc import Sequence
from typing import Annotated, Literal

from discord.app_commands import Range
from discord.ext.commands import AutoShardedBot, Cog

from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.frame.games import Game
from bot.play.chases.race import orders, race
from bot.rules.chases.race.state import MOST_FEET, SEGMENT_FEET, Race
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.views.attacks.attacks import attack_reply
from bot.views.chases.race.board import ROUTE, board
from bot.views.chases.race.panel import panel_reply
from cogs.chases.common import open_npc_form, register_with_next_steps

register_with_next_steps(
    Game(
        Race,
        race.build_view,
        board,
        race.advance_race,
        race.add_by_name,
        choose_for_awaited=race.choose_for_awaited,
        decide=race.decide,
    )
)
NPCS = "Like: Raider x2, Hound fast, Mule speed 2"


async def _redraw_panel(ctx: Ctx, scene_id: int, number: int, news: Sequence[Event] = ()) -> None:
    await ctx.update(panel_reply(await ctx.look(orders.panel, scene_id, number), news))


class Races(Cog):
    @command("chase race", "A race to a fixed goal, or a pursuit with a lead")
    async def start(
        self,
        ctx: Ctx,
        distance: Annotated[Range[int, 1, MOST_FEET], "In feet; 1,200 if left out"] = 1200,
        npcs: Annotated[str | None, NPCS] = None,
        lead: Annotated[
            Range[int, 0, MOST_FEET // SEGMENT_FEET],
            "Makes it a pursuit: the quarry's lead, in 30-foot segments",
        ] = 0,
        party: Annotated[
            Literal["flees", "pursues"], "In a pursuit, whether the party is fleeing or pursuing"
        ] = "flees",
    ) -> None:
        await ctx.show_board(await ctx.play(race.start, distance, npcs, lead, party == "flees"))

    @route(ROUTE)
    async def pressed(self, ctx: Ctx, scene_id: int, phase: int, action: str) -> None:
        for made in await ctx.press(race.press, scene_id, phase, action):
            await ctx.send(attack_reply(made))

    @route("race_speed")
    async def speed(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        await ctx.press(race.press, scene_id, phase, ctx.values[0])

    @route("race_npcs")
    async def ask_for_npcs(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        await open_npc_form(ctx, "race_npcs_typed", scene_id, phase, NPCS)

    @route("race_npcs_typed")
    async def add_npcs(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        await ctx.press(race.add_npcs, scene_id, phase, ctx.fields["npcs"])

    @route("race_panel")
    async def open_panel(self, ctx: Ctx, scene_id: int) -> None:
        await ctx.send(panel_reply(await ctx.look(orders.panel, scene_id)))

    @route("race_racer")
    async def pick_racer(self, ctx: Ctx, scene_id: int) -> None:
        await _redraw_panel(ctx, scene_id, int(ctx.values[0]))

    @route("race_order")
    async def give_order(self, ctx: Ctx, scene_id: int, phase: int, number: int, menu: int) -> None:
        try:
            news = await ctx.play(race.order_from_panel, scene_id, phase, number, ctx.values[0])
        except Refusal:
            # Otherwise the menu would go on offering what was refused.
            await _redraw_panel(ctx, scene_id, number)
            raise
        await _redraw_panel(ctx, scene_id, number, news)


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Races())
