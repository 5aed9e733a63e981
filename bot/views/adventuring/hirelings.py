"""A list of hirelings."""

from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold
from bot.views import style
from bot.views.reply import Reply


def hirelings_reply(sheet: Sheet) -> Reply:
    lines = [f"- {each.words()}" for each in sheet.character.standing.hirelings]
    text = "\n".join(lines) or f"{bold(sheet.name)} has none. Take one on with `/hireling hire`."
    footer = "They keep out of danger unless commanded" if lines else ""
    return Reply(embed=style.card("Hirelings", text, footer=footer).set_author(name=sheet.name))
