"""XP that has been given, and who can level up."""

from bot.rules.sheets import experience
from bot.rules.text import bold, clip
from bot.rules.treasure.loot_view import XpAward
from bot.views import style
from bot.views.reply import Reply, button_rows
from bot.views.sheets.experience import level_up_button

_MOST_BUTTONS = 10


def award_reply(award: XpAward, title: str = "") -> Reply:
    totals = [
        f"- {bold(sheet.name)}: {experience.xp_line(sheet) or f'XP **{sheet.character.xp:,}**'}"
        for sheet in award.sheets
    ]
    due = list(filter(experience.is_due_a_level, award.sheets))
    buttons = [
        level_up_button(sheet, "Level up" + f" {clip(sheet.name, 20)}" * (len(due) > 1))
        for sheet in due[:_MOST_BUTTONS]
    ]
    text = f"{style.fit_lines(award.lines, 1500)}\n{style.fit_lines(totals, 2500)}".strip()
    footer = "Each sheet has its own Level up." if len(due) > _MOST_BUTTONS else ""
    return Reply(embed=style.card(title, text, style.GOOD, footer), rows=button_rows(buttons, 2))
