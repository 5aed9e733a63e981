"""Writing, showing and removing notes. Only the text that the table has seen is logged."""

from bot.play import access, hideable
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.notes.note import Note, NoteShown, NoteTitle, clean_text
from bot.rules.text import NAME_LENGTH, bold, clean_name, clip, fold
from bot.store.transaction import Tx

_HINT = "`/note list` shows them all."


def add(tx: Tx, title: str, text: str, hidden: bool = False) -> Note:
    """Store a new note as the campaign's. It checks no permission and logs nothing."""
    return hideable.add(tx, Note(name=clean_title(title), text=clean_text(text), hidden=hidden))


def clean_title(title: str) -> str:
    return clean_name(title, "note's title")


def known_names(tx: Tx) -> list[str]:
    return hideable.known_names(tx, Note)


def list_titles(tx: Tx) -> list[NoteTitle]:
    """Those that the caller may know of, in alphabetical order."""
    found = [
        NoteTitle(number, title, hidden)
        for hidden in ((False, True) if tx.is_gm else (False,))
        for number, title in hideable.titles(tx, Note, hidden).items()
    ]
    return sorted(found, key=lambda each: fold(each.name))


def to_rewrite(tx: Tx, title: str, hidden: bool | None) -> Note | None:
    """The note that writing under this title would replace."""
    note = hideable.named(tx, Note, clean_title(title), hidden)
    if note:
        hideable.require_may_change(tx, note)
    return note


def write(tx: Tx, title: str, text: str, hidden: bool | None) -> tuple[Note, bool]:
    """The note, and whether it replaced one. Without `hidden`, a hidden one stays hidden."""
    old = to_rewrite(tx, title, hidden)
    note = old or add(tx, title, text, bool(hidden))
    hideable.set_hidden(tx, note, note.hidden if hidden is None else hidden)
    note.text = clean_text(text)
    note.owner_id, note.author = tx.caller.user_id, clip(tx.caller.name, NAME_LENGTH)
    if note.hidden:
        tx.note(f"{note.subject} is {'rewritten' if old else 'added'}.", secret=True)
    return _log_if_public(tx, note), old is not None


def show(tx: Tx, title: str) -> Note:
    return _log_if_public(tx, hideable.find(tx, Note, title, _HINT))


def read(tx: Tx, note_id: int) -> tuple[Note, bool]:
    """The note, and whether the caller may change it."""
    note = hideable.get(tx, Note, note_id)
    return note, hideable.may_change(tx, note)


def reveal(tx: Tx, note_id: int) -> Note:
    access.require_gm(tx, "show a hidden note")
    note = hideable.get(tx, Note, note_id)
    if not note.hidden:
        raise Refusal(f"{bold(note.name)} has been shown already. `/note show` posts it again.")
    hideable.set_hidden(tx, note, hidden=False)
    return _log_if_public(tx, note)


def remove(tx: Tx, which: str | int) -> Event:
    """`which` is a title as typed, or an id from a button."""
    if isinstance(which, str):
        note = hideable.find(tx, Note, which, _HINT)
    else:
        note = hideable.get(tx, Note, which)
    hideable.require_may_change(tx, note)
    tx.delete(note)
    return tx.note(f"{note.subject} is removed.", note.hidden)


def _log_if_public(tx: Tx, note: Note) -> Note:
    if not note.hidden:
        tx.log(NoteShown(subject=note.subject, text=note.text))
    return note
