"""/bestiary."""

from typing import Annotated

import discord
from discord.ext.commands import AutoShardedBot, Cog

from bot.frame import previews
from bot.frame.autocompletion import titles_of
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.frame.form_drafts import keeping_draft
from bot.play.bestiary import additions, bestiary
from bot.rules.bestiary import monster_reader, typed_monsters
from bot.rules.bestiary.stat_block import BestiaryEntry, StatBlock
from bot.rules.errors import Refusal
from bot.rules.text import clean_name
from bot.views import style
from bot.views.bestiary import monsters
from bot.views.reply import Form, Input, press_id
from cogs.common import monsters_to_add

_EXAMPLE = "Ogre 4 HD, hi STR, lo INT, club 1d10/1d10"
_MONSTERS = previews.register(
    previews.Kind(
        noun="monsters",
        command="/bestiary add",
        example=_EXAMPLE,
        model=list[StatBlock],
        read=monster_reader.read_monsters,
        describe=monsters.describe,
        save=additions.save,
        saved=lambda added: monsters.kept_reply(added.kept, len(added.skipped), added.rules),
        warnings=additions.warnings,
    )
)


def _form(replace: bool, name: str = "") -> Form:
    inputs = [
        Input("stats", "Stat blocks", hint=_EXAMPLE, long=True),
        Input("name", "Name, if not its first words", name, required=False, most=60),
    ]
    return Form(press_id("bestiary_add", int(replace)), "Add monsters", inputs)


class Bestiary(Cog):
    @command("bestiary list", "The monsters that this campaign knows")
    async def list_(self, ctx: Ctx) -> None:
        ctx.private = True
        await ctx.send(monsters.bestiary_reply(await ctx.look(bestiary.list_entries), 0))

    @route("bestiary_page")
    async def page(self, ctx: Ctx, number: int) -> None:
        await ctx.update(monsters.bestiary_reply(await ctx.look(bestiary.list_entries), number))

    @command("bestiary show", "A monster's figures under the rules in force")
    async def show(
        self,
        ctx: Ctx,
        monster: Annotated[str, "A name, or a stat line to try out", monsters_to_add],
    ) -> None:
        ctx.private = True
        await ctx.send(monsters.entry_reply(*await ctx.look(bestiary.show, monster)))

    @command("bestiary add", "Keep monsters of your own, typed, pasted or from a file (GM)")
    async def add(
        self,
        ctx: Ctx,
        stats: Annotated[
            str | None, f"Like {_EXAMPLE}; leave it out to paste several lines"
        ] = None,
        name: Annotated[str | None, "What to call it, if not the line's first words"] = None,
        replace: Annotated[bool, "Overwrite the one of this name"] = False,
        file: Annotated[discord.Attachment | None, "Up to 500, as text or Markdown"] = None,
    ) -> None:
        name = clean_name(name) if name else ""
        if file and stats:
            raise Refusal("Give `stats` or a `file`, not both.")
        if stats is not None:
            ctx.private = True
            ctx.throttle(0)
            known = await ctx.look(bestiary.blocks_for_editor)
            reading = await ctx.parse(typed_monsters.read_typed, name, stats, known)
            await previews.answer(ctx, _MONSTERS, reading, replace=replace)
            return
        await ctx.look(bestiary.require_editor)
        if file:
            await previews.read_file(ctx, _MONSTERS, name, file, replace=replace)
            return
        await ctx.ask(_form(replace, name))

    @route("bestiary_add")
    async def add_pasted(self, ctx: Ctx, replace: int) -> None:
        stats = ctx.fields["stats"]
        async with keeping_draft(ctx, _form(bool(replace))):
            ctx.throttle()
            await self.add(ctx, stats, ctx.fields.get("name"), bool(replace))

    @command("bestiary remove", "Drop one of the campaign's own monsters (GM)")
    async def remove(
        self, ctx: Ctx, monster: Annotated[str, "Its name", titles_of(BestiaryEntry.KIND)]
    ) -> None:
        ctx.private = True
        await ctx.send(style.notice(await ctx.play(bestiary.remove, monster), private=True))

    @command("bestiary crab", "Roll on the crab table, which makes a crab of any monster")
    async def crab(
        self,
        ctx: Ctx,
        monster: Annotated[
            str | None, "A name or a stat line; only the roll, if left out", monsters_to_add
        ] = None,
        keep: Annotated[bool, "Put the crab in the bestiary (GM)"] = False,
    ) -> None:
        ctx.private = monster is not None
        result = await ctx.play(bestiary.make_crab, monster, keep)
        await ctx.send(monsters.crab_reply(*result, kept=keep))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Bestiary())
