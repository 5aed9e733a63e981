"""Chaces High: /chase start and /odds chase."""

from typing import Annotated

from discord.app_commands import Range
from discord.ext.commands import AutoShardedBot, Cog

from bot.frame import attack_messages, odds_executor
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.frame.games import Game
from bot.play.chases.high import action_round, high_chase, high_odds
from bot.rules.chases.high.state import MOST_RUNNERS, HighChase, Terrain
from bot.views.attacks.attacks import attack_reply
from bot.views.chases.high.board import ROUTE, board
from bot.views.chases.high.odds import odds_reply
from cogs.chases.common import open_npc_form, register_with_next_steps
from cogs.common import PartyRole

register_with_next_steps(
    Game(
        HighChase,
        high_chase.build_view,
        board,
        high_chase.advance_chase,
        high_chase.add_by_name,
        high_chase.choose_for_awaited,
        high_chase.decide,
    )
)
NPCS = "The pursuers or the quarry, like: Sheriff, goblin x3"


class ChacesHigh(Cog):
    @command("chase start", "Chaces High: the party runs along a row of cards")
    async def start(
        self,
        ctx: Ctx,
        row: Annotated[str | None, "Lay the cards yourself, like 8,10,5; dealt if left out"] = None,
        party: PartyRole = "flees",
        terrain: Annotated[Terrain, "Where the complications come from"] = "anywhere",
        hidden: Annotated[bool, "Keep the GM's number secret"] = False,
        npcs: Annotated[str | None, NPCS] = None,
    ) -> None:
        result = await ctx.play(high_chase.start, row, hidden, party == "pursues", terrain, npcs)
        await ctx.show_board(result)

    @route(ROUTE)
    async def pressed(self, ctx: Ctx, scene_id: int, phase: int, action: str) -> None:
        async with attack_messages.redraw_dropped(ctx):  # An escape ends the fight too.
            await ctx.press(high_chase.press, scene_id, phase, action)

    @route("high_strike")
    async def strike(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        await ctx.send(attack_reply(await ctx.play(action_round.strike, scene_id, phase)))

    @route("high_npcs")
    async def ask_for_npcs(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        await open_npc_form(ctx, "high_npcs_typed", scene_id, phase, NPCS)

    @route("high_npcs_typed")
    async def add_npcs(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        await ctx.press(high_chase.add_npcs, scene_id, phase, ctx.fields["npcs"])

    @command(
        "odds chase",
        "How likely the party is to win Chaces High, in this chase or on a planned row",
    )
    async def odds(
        self,
        ctx: Ctx,
        row: Annotated[str | None, "Like 8,10,5; this channel's chase if left out"] = None,
        recorded: Annotated[Range[int, 2, 12] | None, "The GM's number"] = None,
        runners: Annotated[Range[int, 1, MOST_RUNNERS] | None, "How many run"] = None,
        chance: Annotated[
            Range[float, 0.0, 100.0] | None, "Each runner's chance to pass the check, in percent"
        ] = None,
    ) -> None:
        outlook = await ctx.look(high_odds.chase_odds, row, recorded, runners, chance)
        meter = ctx.meter(self.odds)
        await ctx.send(
            await odds_executor.calculate(ctx.caller.user_id, lambda _: odds_reply(outlook), meter)
        )


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(ChacesHigh())
