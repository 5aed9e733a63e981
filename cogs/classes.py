"""/class: the built-in classes, and the campaign's own."""

from typing import Annotated

import discord
from discord.ext.commands import AutoShardedBot, Cog

from bot.frame import previews
from bot.frame.autocompletion import names_from, titles_of
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.play.classes import library
from bot.rules.classes import class_reader
from bot.rules.classes.character_class import CharacterClass
from bot.rules.text import clean_name
from bot.views import style
from bot.views.classes import cards

_any_class = names_from(library.names)
_CLASS = previews.register(
    previews.Kind(
        noun="class",
        command="/class add",
        example="Duellist\nStarting equipment: sword\nA: Parry, Feint\nB: Riposte\nParry: …",
        model=CharacterClass,
        read=class_reader.read,
        describe=cards.describe,
        save=library.save,
        saved=lambda saved: cards.class_card(saved[0], said=saved[1].line()),
        warnings=library.warnings,
        always_previews=True,
    )
)


class Classes(Cog):
    @command("class list", "List the classes")
    async def list_all(self, ctx: Ctx) -> None:
        await ctx.send(cards.class_list(await ctx.look(library.names)))

    @route("class_list")
    async def list_page(self, ctx: Ctx, page: int) -> None:
        await ctx.update(cards.class_list(await ctx.look(library.names), page))

    @command("class show", "Read a class, or download it")
    async def show(self, ctx: Ctx, name: Annotated[str, "Which class", _any_class]) -> None:
        await ctx.send(cards.class_card(await ctx.look(library.find, name)))

    @route("class_pick")
    async def pick(self, ctx: Ctx) -> None:
        await ctx.send(cards.class_card(await ctx.look(library.find, ctx.values[0])))

    @route("class_page")
    async def card_page(self, ctx: Ctx, key: str, page: int) -> None:
        await ctx.update(cards.class_card(await ctx.look(library.by_key, key), page))

    @route("class_file")
    async def download(self, ctx: Ctx, key: str) -> None:
        await ctx.send(cards.class_file(await ctx.look(library.by_key, key)))

    @command("class add", "GM: add or rewrite a class, by pasting it or from a file")
    async def add(
        self,
        ctx: Ctx,
        name: Annotated[str | None, "A new name, or a class to edit", _any_class] = None,
        file: Annotated[discord.Attachment | None, "The class as text or Markdown"] = None,
    ) -> None:
        name = clean_name(name, "class's name") if name else ""
        old_text = await ctx.look(library.text_to_edit, name)
        if file:
            await previews.read_file(ctx, _CLASS, name, file)
        else:
            await previews.ask(ctx, _CLASS, "" if old_text else name, old_text)

    @command("class remove", "GM: remove one of the campaign's classes")
    async def remove(
        self, ctx: Ctx, name: Annotated[str, "Which class", titles_of("class")]
    ) -> None:
        await ctx.send(style.events_reply([await ctx.play(library.remove, name)]))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Classes())
