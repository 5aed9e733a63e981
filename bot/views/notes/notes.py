"""A note's messages, its form, and the list of notes."""

from collections.abc import Sequence

from bot.rules.notes.note import MOST_NOTE_TEXT, Note, NoteTitle
from bot.rules.text import NAME_LENGTH, safe, width
from bot.views import style
from bot.views.pagination import paginate
from bot.views.reply import Button, Form, Input, Option, Reply, Row, Select, press_id

_DESCRIPTION_LIMIT = 4096


def note_replies(
    note: Note, *, rewritten: bool = False, private: bool = False, removable: bool = False
) -> list[Reply]:
    """One message, or more where escaping makes the text too long. A hidden note's are private."""
    remarks = [
        f"Note by {note.author}" if note.author else "Note",
        *["rewritten"] * rewritten,
        *["hidden: only GMs know of it"] * note.hidden,
    ]
    colour = style.QUIET if note.hidden else style.NEUTRAL
    replies = [
        Reply(
            embed=style.card(
                f"📜 {safe(note.name)}{', continued' * bool(at)}", part, colour, " · ".join(remarks)
            ),
            private=private or note.hidden,
        )
        for at, part in enumerate(_escaped_parts(note.text))
    ]
    if removable or note.hidden:
        reveal = Button("Show the table", press_id("note_reveal", note.id), "primary")
        remove = Button("Remove", press_id("note_remove", note.id), "danger")
        replies[-1].rows = [[reveal, remove] if note.hidden else [remove]]
    return replies


def _escaped_parts(text: str) -> list[str]:
    if width(whole := safe(text)) <= _DESCRIPTION_LIMIT:
        return [whole]
    most = _DESCRIPTION_LIMIT // 2  # No character takes more than two, once it is escaped.
    breaks = (text.rfind(gap, most // 2, most) for gap in "\n ")
    cut = next((at for at in breaks if at > 0), most)
    return [safe(text[:cut]), *_escaped_parts(text[cut:].lstrip())]


def form(hidden: bool | None, title: str = "", text: str = "") -> Form:
    return Form(
        press_id("note_form", -1 if hidden is None else int(hidden)),
        "A hidden note" if hidden else "A note for the whole table",
        [
            Input("title", "Title", title, most=NAME_LENGTH),
            Input("text", "Text", text, long=True, most=MOST_NOTE_TEXT),
        ],
    )


def list_reply(titles: Sequence[NoteTitle], page: int = 0) -> Reply:
    if not titles:
        return style.notice("There are no notes yet. `/note add` writes one.", private=True)
    lines = [f"- {safe(each.name)}{' · *hidden*' * each.hidden}" for each in titles]
    shown = paginate(lines, page, joiner="\n")
    options = [Option(each.name, str(each.id), "Hidden" * each.hidden) for each in titles]
    rows: list[Row] = [
        Select(press_id("note_read"), "Read one", options[shown.span]),
        shown.buttons(lambda to: press_id("note_list", to)),
    ]
    embed = style.card("📜 Notes", shown.text, footer=shown.footer)
    return Reply(embed=embed, rows=rows, private=True)
