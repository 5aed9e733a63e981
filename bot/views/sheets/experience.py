"""The button that takes a level which XP has earned."""

from bot.rules.sheets.sheet import Sheet
from bot.views.reply import Button, press_id


def level_up_button(sheet: Sheet, label: str = "Level up") -> Button:
    """It names the level that it was made at, so that a second press gains nothing."""
    character = sheet.character
    return Button(label, press_id("level_up", character.id, character.level), "success", "⬆️")
