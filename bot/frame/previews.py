"""Preview what a reader made of a form or a file, with **Keep** and **Fix it**.

A cog registers a `Kind`, and its command calls `ask`, `read_file`, `read_text` or `answer`.
Their keyword arguments are the command's options: they last through the form, **Fix it** and
**Keep**, and reach `save` and `warnings` as keyword arguments. The routes are in
`cogs/retries.py`. The preview is held in a ticket, so its buttons survive a restart.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Concatenate, Generic, TypeVar

import discord
from pydantic import TypeAdapter

from bot.frame.context import Ctx
from bot.frame.form_drafts import keeping_draft
from bot.play import tickets
from bot.rules.errors import Refusal
from bot.rules.reading.account import Reading, Report
from bot.rules.reading.file_text import decode
from bot.rules.things import TaggedModel
from bot.store.transaction import Tx
from bot.views import previews as views
from bot.views.reply import Reply, press_id

T = TypeVar("T")
R = TypeVar("R")
Option = bool | int | str | None
PREVIEW_DAYS = 3


@dataclass(frozen=True, slots=True)
class Kind(Generic[T, R]):
    """Something that users paste. `T` is what is read, and `R` what saving it returns."""

    noun: str  # such as "class"; posted buttons hold it, so it never changes
    command: str  # that takes it as a file
    example: str  # for the empty form: 100 characters at most
    model: type[T]  # anything that pydantic can store, such as `list[Spell]`
    read: Callable[[str, str], Reading[T]]  # a module's function of a name and a text
    describe: Callable[[T], list[str]]  # blocks of Markdown, each shorter than a page
    save: Callable[Concatenate[Tx, T, ...], R]  # a use case, which checks permissions
    saved: Callable[[R], Reply]
    # Doubts that come from the campaign, such as a name that is taken.
    warnings: Callable[Concatenate[Tx, T, ...], list[str]] = lambda tx, value, **options: []
    always_previews: bool = False  # or else a reading with no doubts is saved at once


class Preview(tickets.SoleTicket):
    TAG = "Preview"

    noun: str
    value: str  # as JSON
    report: Report
    text: str
    name: str
    options: dict[str, Option] = {}


class FormOptions(TaggedModel):
    TAG = "PreviewFormOptions"

    noun: str
    options: dict[str, Option]


_KINDS: dict[str, Kind[Any, Any]] = {}


def register(kind: Kind[T, R]) -> Kind[T, R]:
    _KINDS[kind.noun] = kind
    return kind


async def ask(
    ctx: Ctx, kind: Kind[T, R], name: str = "", text: str = "", **options: Option
) -> None:
    """Open the form. A text that is too long for it is sent as a file to edit."""
    form = views.form(kind.noun, kind.example, name, text)
    if form is None:
        await ctx.send(views.file_to_edit(kind.noun, kind.command, text))
        return
    if options:
        ticket_id = await ctx.play(tickets.issue, FormOptions(noun=kind.noun, options=options))
        form = replace(form, id=press_id("preview_form_with", ticket_id))
    await ctx.ask(form)


async def read_file(
    ctx: Ctx, kind: Kind[T, R], name: str, file: discord.Attachment, **options: Option
) -> None:
    ctx.private = True
    saved = await ctx.read_file(file)
    await answer(ctx, kind, await ctx.parse(_read_bytes, kind.read, name, saved), **options)


def _read_bytes(read: Callable[[str, str], Reading[T]], name: str, saved: bytes) -> Reading[T]:
    return read(name, decode(saved))


async def read_text(ctx: Ctx, kind: Kind[T, R], name: str, text: str, **options: Option) -> None:
    """For a text that was typed in an option, or in a form of the cog's own."""
    await answer(ctx, kind, await ctx.parse(kind.read, name, text), **options)


async def read_form(ctx: Ctx, noun: str, options: Mapping[str, Option]) -> None:
    ctx.private, kind = True, _kind(noun)
    form = replace(views.empty_form(noun, kind.example), id=ctx.custom_id)
    async with keeping_draft(ctx, form):
        reading = await ctx.parse(kind.read, *views.typed(ctx.fields))
        is_saved, reply = await _save_or_preview(ctx, kind, reading, options)
        # A form that **Fix it** opened replaces its preview, whose **Keep** is then out of date.
        if not ctx.on_private_message:
            await ctx.send(reply)
        elif is_saved:
            await ctx.update(views.kept())
            await ctx.send(reply)
        else:
            await ctx.update(reply)


async def read_form_with(ctx: Ctx, ticket_id: int) -> None:
    _, held = await ctx.look(tickets.look_up, ticket_id, FormOptions)
    await read_form(ctx, held.noun, held.options)


async def answer(ctx: Ctx, kind: Kind[T, R], reading: Reading[T], **options: Option) -> None:
    """Save a reading that the cog has made itself, or preview it."""
    _, reply = await _save_or_preview(ctx, kind, reading, options)
    await ctx.send(reply)


async def _save_or_preview(
    ctx: Ctx, kind: Kind[T, R], reading: Reading[T], options: Mapping[str, Option]
) -> tuple[bool, Reply]:
    """Whether it was saved, and the reply."""
    preview = await ctx.look(_preview_if_needed, kind, reading, options)
    if preview is None:
        return True, kind.saved(await ctx.play(kind.save, reading.value, **options))
    ticket_id = await ctx.play(tickets.issue_sole, preview, kind.noun, PREVIEW_DAYS)
    return False, await ctx.look(_page, ticket_id, 0)


# Whatever grows with the text runs on a reader's thread, off the event loop and the writer.
def _preview_if_needed(
    tx: Tx, kind: Kind[T, R], reading: Reading[T], options: Mapping[str, Option]
) -> Preview | None:
    warnings = kind.warnings(tx, reading.value, **options)
    report = replace(reading.report, doubts=[*warnings, *reading.report.doubts])
    if report.is_sure and not kind.always_previews:
        return None
    return Preview(
        noun=kind.noun,
        value=TypeAdapter(kind.model).dump_json(reading.value).decode(),
        report=report,
        text=reading.text,
        name=reading.name,
        options=dict(options),
    )


def _page(tx: Tx, ticket_id: int, page: int) -> Reply:
    preview, value = _held(tx, ticket_id)
    return views.preview(ticket_id, preview.report, _kind(preview.noun).describe(value), page)


async def turn_page(ctx: Ctx, ticket_id: int, page: int) -> None:
    await ctx.update(await ctx.look(_page, ticket_id, page))


async def fix(ctx: Ctx, ticket_id: int) -> None:
    _, preview = await ctx.look(tickets.look_up, ticket_id, Preview)
    await ask(ctx, _kind(preview.noun), preview.name, preview.text, **preview.options)


async def keep(ctx: Ctx, ticket_id: int) -> None:
    preview, value = await ctx.look(_held, ticket_id)
    result = await ctx.play(_keep, ticket_id, value)
    await ctx.update(views.kept())
    await ctx.send(_kind(preview.noun).saved(result))


def _keep(tx: Tx, ticket_id: int, value: Any) -> Any:
    preview = tickets.redeem(tx, ticket_id, Preview)
    return _kind(preview.noun).save(tx, value, **preview.options)


def _held(tx: Tx, ticket_id: int) -> tuple[Preview, Any]:
    _, preview = tickets.look_up(tx, ticket_id, Preview)
    return preview, TypeAdapter(_kind(preview.noun).model).validate_json(preview.value)


def _kind(noun: str) -> Kind[Any, Any]:
    if noun not in _KINDS:
        raise Refusal("That form is too old. Run the command again.")
    return _KINDS[noun]
