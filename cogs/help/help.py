"""/help."""

from typing import Any

from discord.app_commands import Command
from discord.ext.commands import Cog

from bot.client import Boxcars
from bot.frame import commands
from bot.frame.autocompletion import one_of
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.play.rulesets import rules_and_role
from bot.rules.rulesets import catalogue
from bot.rules.text import fold
from bot.views import help
from bot.views.help.pages import HERE, HelpContext, help_reply, name_form
from bot.views.help.privacy import PRIVACY
from bot.views.help.topic_search import ALL_COMMANDS, find_topic

_FIRST_STEPS: dict[str, tuple[str, dict[str, Any]]] = {
    "roll": ("roll", {"dice": "1d20"}),
    "chase": ("chase start", {}),
    "settings": ("campaign settings", {}),
}


class Help(Cog):
    def __init__(self, bot: Boxcars) -> None:
        self.bot = bot

    async def _help_context(self, ctx: Ctx, ruleset: str) -> HelpContext:
        here, is_gm = await ctx.look(rules_and_role) if ctx.caller.guild_id else (None, False)
        listed = (each for each in self.bot.tree.walk_commands() if isinstance(each, Command))
        described = {each.qualified_name: each.description for each in listed}
        return HelpContext(here, ruleset, described, self.bot.privacy, is_gm)

    @command(
        "help",
        "The rules in force here, and the commands that play them",
        complete={
            "topic": one_of(each.key for each in (*help.topics(), PRIVACY, ALL_COMMANDS)),
            "ruleset": one_of(catalogue.BUILT_IN),
        },
        topic="A topic, a command or a word; how to get started if left out",
        ruleset="Read about another ruleset than this channel's",
    )
    async def help_(self, ctx: Ctx, topic: str = "start", ruleset: str | None = None) -> None:
        ctx.private = True
        if ruleset is None and fold(topic) in catalogue.BUILT_IN:
            topic, ruleset = "start", topic
        shelf = await self._help_context(ctx, catalogue.read_key(ruleset) if ruleset else HERE)
        await ctx.send(help_reply(shelf, find_topic(topic, shelf.rules)))

    @route("help_page")
    async def turn_to(self, ctx: Ctx, ruleset: str, topic: str, page: int = 0) -> None:
        shelf = await self._help_context(ctx, ruleset)
        await ctx.update(help_reply(shelf, find_topic(topic, shelf.rules), page))

    @route("help_topic")
    @route("help_more_topics")
    async def topic_picked(self, ctx: Ctx, ruleset: str) -> None:
        await self.turn_to(ctx, ruleset, ctx.values[0])

    @route("help_ruleset")
    async def ruleset_picked(self, ctx: Ctx, topic: str) -> None:
        await self.turn_to(ctx, ctx.values[0], topic)

    @route("help_try")
    async def try_out(self, ctx: Ctx, step: str) -> None:
        if step in _FIRST_STEPS:
            await commands.run(ctx, *_FIRST_STEPS[step])
        else:
            await ctx.ask(name_form())

    @route("help_named")
    async def named(self, ctx: Ctx) -> None:
        await commands.run(ctx, "character create", {"name": ctx.fields["name"]})


async def setup(bot: Boxcars) -> None:
    await bot.add_cog(Help(bot))
