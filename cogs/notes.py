"""/note and /say."""

from collections.abc import Iterable
from typing import Annotated

from discord.app_commands import Range
from discord.ext.commands import AutoShardedBot, Cog

from bot.frame.autocompletion import names_from
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.frame.form_drafts import keeping_draft
from bot.play.notes import notes, speech
from bot.rules.notes.note import MOST_NOTE_TEXT
from bot.rules.notes.speech import MOST_SPEECH
from bot.rules.text import bold
from bot.views import style
from bot.views.notes import notes as views
from bot.views.notes.speech import speech_reply
from bot.views.reply import Reply

_title = names_from(notes.known_names)
_speaker = names_from(speech.speaker_names)
Title = Annotated[str, "Which note", _title]


class Notes(Cog):
    @command("say", "Speak as your character, or (GM) as anyone", complete={"character": _speaker})
    async def say(
        self,
        ctx: Ctx,
        text: Annotated[Range[str, 1, MOST_SPEECH], "What is said"],
        as_: Annotated[str | None, "Who says it. A GM can give any name", _speaker] = None,
        character: str | None = None,
    ) -> None:
        await ctx.send(speech_reply(await ctx.play(speech.say, text, as_, character)))

    @command("note add", "Write or rewrite a note")
    async def add(
        self,
        ctx: Ctx,
        title: Annotated[str, "A new title, or a note to rewrite", _title],
        text: Annotated[
            Range[str, 1, MOST_NOTE_TEXT] | None, "Leave it out to write paragraphs in a form"
        ] = None,
        hidden: Annotated[bool | None, "GM: only GMs know of it, until you show it"] = None,
    ) -> None:
        if text is not None:
            await _write(ctx, title, text, hidden)
        elif old := await ctx.look(notes.to_rewrite, title, hidden):
            # The form holds a hidden note's text, so it stays hidden under any other title too.
            hidden = True if old.hidden and hidden is None else hidden
            await ctx.ask(views.form(hidden, old.name, old.text))
        else:
            await ctx.ask(views.form(hidden, notes.clean_title(title)))

    @route("note_form")
    async def submit(self, ctx: Ctx, hide: int) -> None:
        hidden = None if hide < 0 else bool(hide)
        async with keeping_draft(ctx, views.form(hidden)):
            await _write(ctx, ctx.fields["title"], ctx.fields["text"], hidden)

    @command("note show", "Post a note. A hidden one is shown to you first")
    async def show(self, ctx: Ctx, title: Title) -> None:
        ctx.private = True
        await _send(ctx, views.note_replies(await ctx.play(notes.show, title)))

    @route("note_reveal")
    async def reveal(self, ctx: Ctx, note_id: int) -> None:
        note = await ctx.play(notes.reveal, note_id)
        await ctx.update(style.notice(f"{bold(note.name)} is public now.", style.QUIET))
        await _send(ctx, views.note_replies(note))

    @command("note list", "The campaign's notes, to read in private")
    async def list_(self, ctx: Ctx) -> None:
        ctx.private = True
        await ctx.send(views.list_reply(await ctx.look(notes.list_titles)))

    @route("note_list")
    async def list_page(self, ctx: Ctx, page: int) -> None:
        await ctx.update(views.list_reply(await ctx.look(notes.list_titles), page))

    @route("note_read")
    async def read(self, ctx: Ctx) -> None:
        note, is_theirs = await ctx.look(notes.read, int(ctx.values[0]))
        await _send(ctx, views.note_replies(note, private=True, removable=is_theirs))

    @command("note remove", "Remove a note")
    async def remove(self, ctx: Ctx, title: Title) -> None:
        ctx.private = True
        removed = await ctx.play(notes.remove, title)
        await ctx.send(style.notice(removed.line(), style.QUIET, private=removed.secret))

    @route("note_remove")
    async def remove_pressed(self, ctx: Ctx, note_id: int) -> None:
        removed = await ctx.play(notes.remove, note_id)
        await ctx.update(style.notice(removed.line(), style.QUIET, private=True))


async def _write(ctx: Ctx, title: str, text: str, hidden: bool | None) -> None:
    ctx.private = True
    note, rewritten = await ctx.play(notes.write, title, text, hidden)
    await _send(ctx, views.note_replies(note, rewritten=rewritten))


async def _send(ctx: Ctx, replies: Iterable[Reply]) -> None:
    for reply in replies:
        await ctx.send(reply)


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Notes())
