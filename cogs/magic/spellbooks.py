"""/spell: what a caster knows, and their magic between casts."""

from typing import Annotated

from discord.app_commands import Range
from discord.ext.commands import AutoShardedBot, Cog

from bot.frame import previews
from bot.frame.autocompletion import option_value
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.frame.form_drafts import keeping_draft
from bot.play.magic import schools, spellbooks
from bot.rules.magic.spell_list import make_spell
from bot.rules.magic.spell_reader import SpellList, read_file, read_list
from bot.rules.magic.spellbook import MOST_DOOMS
from bot.views import style
from bot.views.magic import spellbooks as views
from cogs.common import FileOrPaste, known_spell


async def library_spell(ctx: Ctx) -> list[str]:
    return [spell.name for spell in await ctx.look(schools.library)]


async def sustained_spell(ctx: Ctx) -> list[str]:
    sheet = await ctx.look(spellbooks.readable_sheet, option_value(ctx, "character"))
    return [each.name for each in sheet.character.spellbook.sustained]


_SPELLS = previews.register(
    previews.Kind(
        noun="spells",
        command="/spell paste",
        example=views.SPELL_EXAMPLE,
        model=SpellList,
        read=read_list,
        describe=lambda read: views.describe_spells(read.spells),
        save=spellbooks.add_list,
        saved=lambda saved: views.spells_added_reply(saved[0], saved[1], skipped=saved[2]),
    )
)


class Spellbooks(Cog):
    @command("spell add", "Write a spell in a spellbook, or rewrite one")
    async def add(
        self,
        ctx: Ctx,
        name: Annotated[str, "The spell's name"],
        text: Annotated[str, "What it does. [dice], [sum], [highest] and [lowest] are filled in"],
        range_: Annotated[str | None, "Like 50' or touch"] = None,
        targets: Annotated[str | None, "Like creature, or [dice] objects"] = None,
        duration: Annotated[str | None, "Like [sum] rounds"] = None,
        character: str | None = None,
    ) -> None:
        ctx.throttle(0)
        spell = await ctx.parse(
            make_spell, name, text, range=range_, target=targets, duration=duration
        )
        result = await ctx.play(spellbooks.add_spells, character, [spell])
        await ctx.send(views.spells_added_reply(*result, spell))

    @command("spell paste", "Add many spells at once, as a blog prints them")
    async def paste(
        self,
        ctx: Ctx,
        file: FileOrPaste = None,
        character: str | None = None,
    ) -> None:
        sheet = await ctx.look(spellbooks.caster_sheet, character, allow_hidden=True)
        character_id = sheet.character.id
        if file is None:
            await ctx.ask(views.paste_form(character_id))
        else:
            reading = await ctx.parse(read_file, await ctx.read_file(file))
            await previews.answer(ctx, _SPELLS, reading, character_id=character_id)

    @route("spell_paste")
    async def pasted(self, ctx: Ctx, character_id: int) -> None:
        async with keeping_draft(ctx, views.paste_form(character_id)):
            text = f"{ctx.fields['spells']}\n\n{ctx.fields.get('more', '')}"
            await previews.read_text(ctx, _SPELLS, "", text, character_id=character_id)

    @command("spell learn", "Learn a built-in spell, or a school's")
    async def learn(
        self,
        ctx: Ctx,
        name: Annotated[
            str | None, "Which; one at random, from their school first, if left out", library_spell
        ] = None,
        character: str | None = None,
    ) -> None:
        sheet, spell, events = await ctx.play(spellbooks.learn, character, name)
        await ctx.send(views.spells_added_reply(sheet, events, spell))

    @command("spell library", "Browse the spells that anyone can learn")
    async def library(self, ctx: Ctx) -> None:
        await self.open_shelf(ctx, 0, 0)

    @route("spell_shelf")
    async def open_shelf(self, ctx: Ctx, character_id: int, school_key: int) -> None:
        found = await ctx.look(spellbooks.spells_of_school, school_key)
        await ctx.send(views.library_reply(*found, character_id))

    @route("spell_shelf_page")
    async def shelf_page(self, ctx: Ctx, character_id: int, school_key: int, page: int) -> None:
        found = await ctx.look(spellbooks.spells_of_school, school_key)
        await ctx.update(views.library_reply(*found, character_id, page))

    @route("spell_learn")
    async def learn_picked(self, ctx: Ctx, character_id: int, school_key: int) -> None:
        keys = [int(value) for value in ctx.values]
        done = await ctx.play(spellbooks.learn_picked, character_id or None, school_key, keys)
        await ctx.send(views.spells_added_reply(*done))

    @command("spell list", "Read a spellbook")
    async def list_(self, ctx: Ctx, character: str | None = None) -> None:
        await ctx.send(views.spellbook_reply(await ctx.look(spellbooks.readable_sheet, character)))

    @route("spell_open")
    async def open_book(self, ctx: Ctx, character_id: int) -> None:
        sheet = await ctx.look(spellbooks.readable_sheet, character_id)
        await ctx.send(views.spellbook_reply(sheet))

    @route("spell_book")
    async def book_page(self, ctx: Ctx, character_id: int, page: int) -> None:
        sheet = await ctx.look(spellbooks.readable_sheet, character_id)
        await ctx.update(views.spellbook_reply(sheet, page))

    @command("spell remove", "Take a spell out of a spellbook", {"name": known_spell}, name="Which")
    async def remove(self, ctx: Ctx, name: str, character: str | None = None) -> None:
        event = await ctx.play(spellbooks.remove, character, name)
        await ctx.send(style.notice(event.line(), style.MAGIC, private=event.secret))

    @command("spell end", "End a sustained spell, and free its dice")
    async def end(
        self,
        ctx: Ctx,
        name: Annotated[str | None, "Which, if there are several", sustained_spell] = None,
        character: str | None = None,
    ) -> None:
        event = await ctx.play(spellbooks.end_sustained, character, name)
        await ctx.send(style.events_reply([event], "", style.MAGIC))

    @route("spell_end")
    async def end_pressed(self, ctx: Ctx, character_id: int, cast: int, place: int = 0) -> None:
        event = await ctx.play(spellbooks.end_sustained, character_id, cast)
        await ctx.send(style.events_reply([event], colour=style.MAGIC))

    @command("spell returns", "Change which faces return to a caster's pool, until they sleep")
    async def returns(
        self,
        ctx: Ctx,
        on: Annotated[
            Range[int, 0, 100] | None,
            "The highest face that returns; back to the usual if left out",
        ] = None,
        character: str | None = None,
    ) -> None:
        event = await ctx.play(spellbooks.set_returns, character, on)
        await ctx.send(style.events_reply([event], colour=style.MAGIC))

    @command("spell dooms", "Set how many dooms a caster has met", count="Only a GM can lower it")
    async def dooms(
        self, ctx: Ctx, count: Range[int, 0, MOST_DOOMS], character: str | None = None
    ) -> None:
        event = await ctx.play(spellbooks.set_dooms, character, count)
        await ctx.send(style.events_reply([event], colour=style.MAGIC))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Spellbooks())
