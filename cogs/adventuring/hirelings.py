"""/hireling, and the buttons for hirelings and their wages."""

from typing import Annotated

from discord.app_commands import Range
from discord.ext.commands import AutoShardedBot, Cog

from bot.frame.autocompletion import names_from
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.play.adventuring import hirelings, hiring, wages
from bot.play.sheets import party
from bot.rules.checks.check_request import Ask
from bot.rules.rulesets.hireling_rules import MOST_SLOTS
from bot.views import style
from bot.views.adventuring import hirelings as views
from bot.views.checks.checks import check_reply
from bot.views.sheets.sheet import sheet_reply
from cogs.checks.common import EdgeOption, ModifierOption

_hirelings = names_from(hirelings.names_hired, "character")
_jobs = names_from(hirelings.usual_jobs, "character")


async def _redraw(ctx: Ctx, employer_id: int, picked_id: int = 0) -> None:
    retinue = await ctx.look(hirelings.retinue, employer_id)
    await ctx.update(views.hirelings_reply(retinue, picked_id))


class Hirelings(Cog):
    @command("hireling hire", "Take on a hireling, or a pack animal", name="Their name")
    async def hire(
        self,
        ctx: Ctx,
        name: str,
        job: Annotated[str | None, "Like torchbearer, or mule", _jobs] = None,
        character: str | None = None,
        wage: Annotated[str | None, "For a day, like 5 sp; the usual one if left out"] = None,
        slots: Annotated[Range[int, 0, MOST_SLOTS] | None, "How much they can carry"] = None,
    ) -> None:
        told = await ctx.play(hiring.hire, character, name, job, wage, slots)
        await ctx.send(views.hired_reply(told))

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
        await ctx.send(style.events_reply(await ctx.play(hirelings.dismiss, character, name)))

    @command("hireling list", "A character's hirelings")
    async def list_hirelings(self, ctx: Ctx, character: str | None = None) -> None:
        await ctx.send(views.hirelings_reply(await ctx.play(hirelings.retinue, character)))

    @route("hireling_pick")
    async def picked(self, ctx: Ctx, employer_id: int) -> None:
        await _redraw(ctx, employer_id, int(ctx.values[0]))

    @route("hireling_sheet")
    async def show_sheet(self, ctx: Ctx, hireling_id: int) -> None:
        reply = sheet_reply(await ctx.look(party.readable_sheet, hireling_id))
        reply.private = True
        await ctx.send(reply)

    @route("hireling_morale")
    async def check_morale(self, ctx: Ctx, hireling_id: int) -> None:
        events, held = await ctx.play(hirelings.check_morale, hireling_id)
        await ctx.send(views.morale_reply(events, hireling_id, held))

    @route("hireling_terms")
    async def ask_terms(self, ctx: Ctx, hireling_id: int) -> None:
        await ctx.ask(views.terms_form(await ctx.look(hirelings.own_hireling, hireling_id)))

    @route("hireling_terms_set")
    async def set_terms(self, ctx: Ctx, hireling_id: int) -> None:
        retinue = await ctx.play(hirelings.set_terms, hireling_id, ctx.fields)
        await ctx.update(views.hirelings_reply(retinue, hireling_id))

    @route("hireling_pay")
    async def pay_one(self, ctx: Ctx, employer_id: int, hireling_id: int) -> None:
        events = await ctx.play(wages.pay, employer_id, hireling_id)
        await _redraw(ctx, employer_id, hireling_id)
        await ctx.send(views.wages_reply(events))

    @route("wages_pay")
    async def pay_all(self, ctx: Ctx, employer_id: int) -> None:
        await ctx.send(views.wages_reply(await ctx.play(wages.pay, employer_id)))

    @route("hireling_dismiss")
    async def dismiss_listed(self, ctx: Ctx, employer_id: int, hireling_id: int) -> None:
        events = await ctx.play(hirelings.dismiss_by_id, hireling_id)
        await _redraw(ctx, employer_id)
        await ctx.send(style.events_reply(events))

    @route("hireling_leave")
    async def let_go(self, ctx: Ctx, hireling_id: int) -> None:
        await ctx.send(style.events_reply(await ctx.play(hirelings.dismiss_by_id, hireling_id)))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Hirelings())
