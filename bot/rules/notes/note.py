"""A note: a handout, or the GM's own."""

from dataclasses import dataclass

from pydantic import Field

from bot.rules import slots
from bot.rules.errors import Refusal, require_within
from bot.rules.events import Event
from bot.rules.hideable import Hideable
from bot.rules.text import NAME_LENGTH, bold, safe
from bot.rules.things import NameRef

MOST_NOTES = 200
MOST_NOTE_TEXT = 4000


class Note(Hideable):
    KIND = "note"
    HIDDEN_SLOT = slots.HIDDEN_NOTE
    MOST = MOST_NOTES

    text: str = Field(min_length=1, max_length=MOST_NOTE_TEXT)
    author: str = Field("", max_length=NAME_LENGTH)  # the owner's name, when they wrote it

    def names(self) -> list[NameRef]:
        return [NameRef(self.author, self.owner_id)]

    @property
    def subject(self) -> str:
        """Starts a logged line. `/forget` drops a line that starts with the user's name."""
        whose = f"{bold(self.author)}'s" if self.author else "The"
        return f"{whose} {'hidden ' * self.hidden}note {bold(self.name)}"


class NoteShown(Event):
    TAG = "NoteShown"

    subject: str
    text: str

    def line(self) -> str:
        quoted = (f"> {safe(line)}".rstrip() for line in self.text.splitlines())
        return "\n".join([f"📜 {self.subject}:", *quoted])


@dataclass(frozen=True, slots=True)
class NoteTitle:
    id: int
    name: str
    hidden: bool


def clean_text(text: str) -> str:
    text = "\n".join(text.splitlines()).strip()
    if not text:
        raise Refusal("The note is empty. Type some text, or leave `text:` out to get a form.")
    require_within(MOST_NOTE_TEXT, len(text), "characters in a note")
    return text
