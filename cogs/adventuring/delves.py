"""/explore and /stress: the procedures of a dungeon crawl."""

from typing import Annotated, Literal, cast

from discord.ext.commands import AutoShardedBot, Cog

from bot.frame.autocompletion import names_from
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.play.adventuring import exploring, reactions, stress
from bot.play.adventuring.exploring import ExploreResult
from bot.play.tables import tables
from bot.rules.adventuring.delve import Scale
from bot.rules.errors import Refusal
from bot.views import style
from bot.views.adventuring.encounters import private_reply, reaction_reply
from bot.views.adventuring.hirelings import wages_reply
from bot.views.adventuring.panel import hidden_table_reply, panel_reply
from cogs.adventuring.common import finish_rest
from cogs.checks.common import sheet_in_play

_tables = names_from(tables.own_names)


async def _follow_up(ctx: Ctx, moved: ExploreResult) -> None:
    """What a move brings besides its panel."""
    if moved.rested:
        await ctx.send(await finish_rest(ctx, moved.rested))
    if moved.announced:
        await ctx.send(wages_reply(moved.announced))
    if moved.encounter:
        await ctx.send(private_reply(moved.encounter))


async def _quirks(ctx: Ctx) -> list[str]:
    return (await sheet_in_play(ctx)).character.standing.quirks


class Delves(Cog):
    @command("explore", "Explore a dungeon or the wilderness: time, light and encounters")
    async def explore(
        self,
        ctx: Ctx,
        table: Annotated[str | None, "GM: this place's encounter table", _tables] = None,
        scale: Annotated[Scale | None, "GM: turns in a dungeon, or watches in the wild"] = None,
        action: Annotated[
            Literal["room", "task", "noise", "light", "reaction", "show", "restart"] | None,
            "A careful room if left out; or a long task, a loud noise, a new light, a reaction",
        ] = None,
        secret: Annotated[bool, "GM: keep the encounter die to yourself"] = False,
        character: Annotated[str | None, "Who lights the torch or leads for a reaction"] = None,
    ) -> None:
        ctx.private = secret or bool(table)
        if action == "reaction":
            if table or scale:
                raise Refusal("Give `table` and `scale` first, and then `action:reaction` alone.")
            await ctx.send(reaction_reply(await ctx.play(reactions.roll, character, secret)))
            return
        moved = await ctx.play(exploring.explore, action, character, secret, None, table, scale)
        if moved.hidden_table:  # Anyone can read the options of a command from its first answer.
            await ctx.send(hidden_table_reply(moved.hidden_table))
        await ctx.send(panel_reply(moved.panel))
        await _follow_up(ctx, moved)

    @route("explore")
    async def pressed(
        self, ctx: Ctx, step: int, secret: int, action: str, delve_id: int = 0
    ) -> None:
        chosen = cast("exploring.Action", action)
        moved = await ctx.play(exploring.press, chosen, bool(secret), step, delve_id)
        await ctx.update(panel_reply(moved.panel))
        await _follow_up(ctx, moved)

    @route("go_on")
    async def go_on(self, ctx: Ctx) -> None:
        await ctx.send(panel_reply(await ctx.play(exploring.go_on)))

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
