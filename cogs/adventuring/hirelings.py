"""/hireling."""

from typing import Annotated

from discord.ext.commands import AutoShardedBot, Cog

from bot.frame.commands import command
from bot.frame.context import Ctx
from bot.play.adventuring import hirelings
from bot.rules.checks.check_request import Ask
from bot.views import style
from bot.views.adventuring.hirelings import hirelings_reply
from bot.views.checks.checks import check_reply
from cogs.checks.common import EdgeOption, ModifierOption, sheet_in_play


async def _hirelings(ctx: Ctx) -> list[str]:
    return [each.name for each in (await sheet_in_play(ctx)).character.standing.hirelings]


class Hirelings(Cog):
    @command("hireling hire", "Take on a hireling", name="Their name", job="Like torchbearer")
    async def hire(
        self, ctx: Ctx, name: str, job: str | None = None, character: str | None = None
    ) -> None:
        await ctx.send(style.events_reply([await ctx.play(hirelings.hire, character, name, job)]))

    @command("hireling command", "Spend an action, and check CHA, to send a hireling into danger")
    async def give_order(
        self,
        ctx: Ctx,
        name: Annotated[str | None, "Which hireling, if there are several", _hirelings] = None,
        order: Annotated[str | None, "What they are told to do"] = None,
        edge: EdgeOption = None,
        modifier: ModifierOption = None,
        character: str | None = None,
    ) -> None:
        ask = Ask("cha").tilted(edge, modifier)
        await ctx.send(check_reply(await ctx.play(hirelings.command, character, name, order, ask)))

    @command("hireling dismiss", "Part with a hireling")
    async def dismiss(
        self,
        ctx: Ctx,
        name: Annotated[str, "Which hireling", _hirelings],
        character: str | None = None,
    ) -> None:
        await ctx.send(style.events_reply([await ctx.play(hirelings.dismiss, character, name)]))

    @command("hireling list", "A character's hirelings")
    async def list_hirelings(self, ctx: Ctx, character: str | None = None) -> None:
        await ctx.send(hirelings_reply(await ctx.look(hirelings.employer_sheet, character)))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Hirelings())
