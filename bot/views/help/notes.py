"""Speech and notes."""

from bot.rules.notes.note import MOST_NOTE_TEXT
from bot.rules.rulesets.ruleset import Ruleset
from bot.views.help import Topic


def _lines(rules: Ruleset) -> list[str]:
    return [
        "`/say` posts as your character, with the portrait. A GM can speak as any monster or "
        "name. The post always says who typed it.",
        f"A note is a title and up to {MOST_NOTE_TEXT:,} characters. Anyone can write one, and its "
        "writer or a GM can rewrite or remove it.",
        "Only GMs know of a `hidden:` note, until one presses **Show the table**.",
        "Speech and shown notes are in the log that `/recap` attaches.",
    ]


TOPIC = Topic(
    "notes", "Talk and notes", _lines, ("say", "note add", "note show", "note list", "note remove")
)
