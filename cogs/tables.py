"""/table."""

from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import Annotated

from discord.app_commands import Range
from discord.ext.commands import AutoShardedBot, Cog

from bot.frame import previews
from bot.frame.autocompletion import names_from, one_of
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.frame.form_drafts import keeping_draft
from bot.play.adventuring import sightings
from bot.play.tables import tables
from bot.rules.tables.table import MOST_ROLLS, MOST_SIDES, RandomTable
from bot.rules.tables.table_reader import read_tables
from bot.rules.text import NAME_LENGTH, clean_name
from bot.views import style
from bot.views.adventuring.encounters import table_result_reply
from bot.views.tables import tables as views
from cogs.common import FileOrPaste

_any_table = names_from(tables.all_names)
_own_table = names_from(tables.own_names)
_column = names_from(tables.column_names, "name")
AnyTable = Annotated[str, "Which table", _any_table]


TABLES = previews.register(
    previews.Kind(
        noun="table",
        command="/table add",
        example=views.EXAMPLE,
        model=list[RandomTable],
        read=read_tables,
        describe=views.describe,
        save=tables.add_all,
        saved=views.added_reply,
        warnings=tables.warnings,
    )
)


class Tables(Cog):
    @command("table roll", "Roll on a random table")
    async def roll(
        self,
        ctx: Ctx,
        name: AnyTable,
        times: Annotated[Range[int, 1, MOST_ROLLS], "How many rolls"] = 1,
        secret: Annotated[bool, "Show the result only to you"] = False,
        column: Annotated[str | None, "One column; leave it out for the whole row", _column] = None,
        modifier: Annotated[Range[int, -MOST_SIDES, MOST_SIDES], "Added to the die"] = 0,
    ) -> None:
        ctx.private = True  # A public deferral would show the name of a hidden table.
        rolls = await ctx.play(sightings.roll_table, name, times, secret, column, modifier)
        await ctx.send(table_result_reply(rolls))

    @route("table_roll")
    async def roll_again(
        self, ctx: Ctx, key: int, times: int, secret: int, column: int = 0, modifier: int = 0
    ) -> None:
        rolls = await ctx.play(sightings.roll_table, key, times, bool(secret), column, modifier)
        await ctx.send(table_result_reply(rolls, ctx.caller.name))

    @route("table_pick")
    async def pick(self, ctx: Ctx) -> None:
        await self.roll_again(ctx, int(ctx.values[0]), 1, 0)

    @command("table list", "The built-in tables and the campaign's own")
    async def list_(self, ctx: Ctx) -> None:
        await ctx.send(views.list_reply(*await ctx.look(tables.list_tables)))

    @route("table_list")
    async def list_page(self, ctx: Ctx, page: int) -> None:
        await ctx.update(views.list_reply(*await ctx.look(tables.list_tables), page))

    @command("table show", "Read a whole table")
    async def show(self, ctx: Ctx, name: AnyTable) -> None:
        ctx.private = True
        await ctx.send(views.table_reply(await ctx.look(tables.find_table, name)))

    @route("table_page")
    async def show_page(self, ctx: Ctx, key: int, page: int) -> None:
        await ctx.update(views.table_reply(await ctx.look(tables.by_button_key, key), page))

    @route("table_file")
    async def download(self, ctx: Ctx, key: int) -> None:
        await ctx.send(views.download(await ctx.look(tables.by_button_key, key)))

    @command("table add", "GM: add or rewrite tables, pasted or from a file")
    async def add(
        self,
        ctx: Ctx,
        name: Annotated[str | None, "What to call it"] = None,
        file: FileOrPaste = None,
        replaces: Annotated[
            str | None,
            "A built-in table that this one stands in for",
            one_of(tables.replaceable_names()),
        ] = None,
        hidden: Annotated[bool | None, "Only GMs can see it or roll on it"] = None,
    ) -> None:
        name = clean_name(name, "table's name") if name else None
        old, key = await ctx.look(tables.load_for_editing, name, replaces)
        if file is None:
            await ctx.ask(views.form(key, name or "", old, hidden))
            return
        ctx.private = True
        path = PurePosixPath(file.filename)
        name = name or clean_name(path.stem.replace("_", " ")[:NAME_LENGTH], "table's name")
        read = partial(read_tables, spreadsheet=path.suffix.lower() == ".csv")
        await previews.read_file(
            ctx, replace(TABLES, read=read), name, file, key=key, hidden=hidden
        )

    @route("table_form")
    async def pasted(self, ctx: Ctx, key: str = "", hide: int = -1) -> None:
        ctx.private, fields = True, ctx.fields
        hidden = None if hide < 0 else bool(hide)
        async with keeping_draft(ctx, views.form(key, hidden=hidden)):
            text = "\n".join((fields["entries"], fields.get("more", "")))
            name = clean_name(fields["name"], "table's name") if fields.get("name") else ""
            await previews.read_text(ctx, TABLES, name, text, key=key, hidden=hidden)

    @command("table replace", "GM: have one of the campaign's tables stand in for a built-in one")
    async def replace(
        self,
        ctx: Ctx,
        built_in: Annotated[str, "The built-in table", one_of(tables.replaceable_names())],
        with_: Annotated[
            str | None,
            "The campaign's table; leave it out to go back to the built-in one",
            _own_table,
        ] = None,
    ) -> None:
        await ctx.send(style.events_reply([await ctx.play(tables.replace, built_in, with_)]))

    @command("table remove", "GM: remove one of the campaign's tables")
    async def remove(self, ctx: Ctx, name: Annotated[str, "Which table", _own_table]) -> None:
        ctx.private = True
        removed = await ctx.play(tables.remove, name)
        await ctx.send(style.notice(removed.line(), private=removed.secret))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Tables())
