"""Options, autocomplete and replies that several cogs share."""

from collections.abc import Sequence
from typing import Annotated, Literal

import discord

from bot.frame.autocompletion import option_value, titles_of
from bot.frame.context import Ctx
from bot.play.bestiary import bestiary
from bot.play.damage import targeting
from bot.play.magic import spellbooks
from bot.rules.bestiary import monster_lookup
from bot.rules.events import Event
from bot.views.damage.harm import harm_reply

FileOrPaste = Annotated[discord.Attachment | None, "A text or CSV file; leave it out to paste"]
PartyRole = Annotated[Literal["flees", "pursues"], "Whether the party is fleeing or pursuing"]


async def target_lists(ctx: Ctx) -> list[str]:
    """Completes the last name of a list."""
    titles = await ctx.look(targeting.suggested_names)
    earlier, comma, last = (option_value(ctx, "target") or "").rpartition(",")
    start = earlier + comma + " " * last.startswith(" ")
    taken = {name.strip() for name in earlier.split(",")}
    return titles + [start + title for title in titles if comma and title not in taken]


async def monsters_to_add(ctx: Ctx) -> list[str]:
    return [*await ctx.look(bestiary.names), *monster_lookup.mooks_and_bosses()]


async def anything_to_add(ctx: Ctx) -> list[str]:
    return [*await monsters_to_add(ctx), *await titles_of("character", "vehicle")(ctx)]


async def known_spell(ctx: Ctx) -> list[str]:
    sheet = await ctx.look(spellbooks.readable_sheet, option_value(ctx, "character"))
    return [spell.name for spell in sheet.character.spellbook.spells]


async def announce(ctx: Ctx, events: Sequence[Event]) -> None:
    if events:
        await ctx.send(harm_reply(events))
