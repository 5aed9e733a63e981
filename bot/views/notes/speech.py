"""The reply to /say."""

from bot.rules.notes.speech import Speech
from bot.rules.sheets.sheet_input import without_expiry
from bot.rules.text import safe
from bot.views import style
from bot.views.reply import Reply

_BLUE = 0x4FA3D1  # No roll has this colour.


def speech_reply(speech: Speech) -> Reply:
    """The title marks it as speech and the footer says whose, whatever the words and the name."""
    title, footer = f"💬 {safe(speech.who)} says", f"{speech.role}: {speech.by}"
    embed = style.card(title, f"“{safe(speech.text)}”", _BLUE, footer)
    if speech.portrait:
        embed.set_thumbnail(url=without_expiry(speech.portrait))
    return Reply(embed=embed)
