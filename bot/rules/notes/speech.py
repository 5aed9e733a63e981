"""Words spoken in character."""

from bot.rules.events import Event
from bot.rules.text import bold, safe

MOST_SPEECH = 2000


class Speech(Event):
    TAG = "Speech"

    who: str
    text: str
    by: str  # the user who typed it
    by_gm: bool
    portrait: str = ""

    @property
    def role(self) -> str:
        return "GM" if self.by_gm else "Player"

    def line(self) -> str:
        return f"💬 {bold(self.who)} ({self.role}: {bold(self.by)}) says: “{safe(self.text)}”"
