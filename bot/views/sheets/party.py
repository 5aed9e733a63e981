"""Lists of characters: the whole party, and one player's own."""

import discord

from bot.rules.sheets.listing import Party, SheetPage
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, clip, plural, safe
from bot.views import style
from bot.views.pagination import Page
from bot.views.reply import Button, Option, Reply, Row, Select, press_id
from bot.views.sheets import sheet_lines as words


def party_reply(party: Party) -> Reply:
    shown, pager = party.page.sheets, Page(party.page.number, party.page.count)
    embed = style.card(f"The party · {safe(party.name)}", footer=pager.footer)
    benched = {each.character.id for each in shown} - party.in_play
    for sheet in shown:
        if sheet.character.id not in benched:
            _add_summary(embed, sheet, party)
    if resting := [_brief(each, party) for each in shown if each.character.id in benched]:
        for at in range(0, len(resting), 3):
            heading = "\u200b" if at else "Not in play"
            embed.add_field(name=heading, value="\n".join(resting[at : at + 3]), inline=False)
    options = _sheet_options(party.page)
    buttons = pager.buttons(lambda to: press_id("party", to))
    buttons.append(Button("Rest everyone (GM)", press_id("rest_party"), emoji="🏕️"))
    return Reply(
        embed=embed, rows=[Select(press_id("sheet_pick"), "Open a sheet", options), buttons]
    )


def flag_reply(party: Party) -> Reply:
    """Tell the GM, privately, who kept low scores."""
    named = style.fit_lines([bold(name) for name in party.flagged], 3000, ", ")
    text = f"🚩 Playing on with six low scores: {named}. You may grant a secret reward for that."
    rows = [[Button("Noted", press_id("flags_noted"))]]
    return Reply(embed=style.card(text=text), rows=rows, private=True)


def roster_reply(page: SheetPage, active_id: int, user_id: int, own: bool) -> Reply:
    if not page.sheets:
        whose = "You have" if own else "That player has"
        return style.notice(
            f"{whose} no character here. `/character create` makes one.", private=True
        )
    shown, pager = page.sheets, Page(page.number, page.count)
    lines = [f"Characters of {_person(page, user_id)}"]
    for sheet in shown:
        character = sheet.character
        facts = [safe(words.level_and_class(sheet)), safe(sheet.rules.name), words.health(sheet)]
        if character.lent_to:
            owner, borrower = _person(page, character.owner_id), _person(page, character.lent_to)
            facts += [f"lent to {borrower}" if character.owner_id == user_id else f"from {owner}"]
        name = _mark(sheet) + bold(sheet.name)
        heading = f"▶️ {name} · active" if character.id == active_id else name
        lines.append(f"{heading}\n{' · '.join(facts)}")
    options = _sheet_options(page)
    rows: list[Row] = [Select(press_id("character_switch"), "Play as…", options)] if own else []
    rows.append(pager.buttons(lambda to: press_id("roster", user_id, to)))
    embed = style.card(text="\n\n".join(lines), footer=pager.footer)
    return Reply(embed=embed, rows=rows, private=True)


def _add_summary(embed: discord.Embed, sheet: Sheet, party: Party) -> None:
    character, page = sheet.character, party.page
    numbers = [words.defence(sheet), words.magic(sheet), words.slots(sheet)]
    standing = character.standing
    numbers += [f"**{standing.stress}** stress"] if standing.stress else []
    numbers += [f"**{standing.hero_points}** hero"] if standing.hero_points else []
    numbers += ["⚠️ encumbered"] if sheet.is_encumbered else []
    lines = [
        words.health_bar(sheet),
        " · ".join(filter(None, [*numbers, _player(sheet, page)])),
        *words.condition_lines(sheet),
        *character.body.lines(),
        *map(_hireling_line, party.hirelings.get(character.id, ())),
    ]
    heading = f"{_mark(sheet)}{safe(sheet.name)} · {safe(words.level_and_class(sheet))}"
    heading = clip(heading, 256)
    value = style.fit_lines([line for line in lines if line], 360)
    embed.add_field(name=heading, value=value, inline=False)


def _hireling_line(sheet: Sheet) -> str:
    parts = [safe(clip(sheet.name, 30)), words.health(sheet), words.slots(sheet)]
    return "↳ " + " · ".join(filter(None, parts))


def _brief(sheet: Sheet, party: Party) -> str:
    parts = [_mark(sheet) + bold(sheet.name), words.health(sheet), _player(sheet, party.page)]
    if hired := party.hirelings.get(sheet.character.id):
        parts.append(plural(len(hired), "hireling"))
    return " · ".join(filter(None, parts))


def _player(sheet: Sheet, page: SheetPage) -> str:
    return safe(clip(page.players.get(sheet.character.player_id, ""), 20))


def _person(page: SheetPage, user_id: int) -> str:
    return safe(page.players.get(user_id) or "another player")


def _sheet_options(page: SheetPage) -> list[Option]:
    return [Option(s.name, str(s.character.id), words.level_and_class(s)) for s in page.sheets]


def _mark(sheet: Sheet) -> str:
    return "💀 " if sheet.character.body.dead else ""
