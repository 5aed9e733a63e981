"""A character's hirelings, and the buttons that manage them."""

from collections.abc import Iterable, Sequence

from bot.rules.adventuring.hirelings import Retinue, terms_of, terms_words
from bot.rules.adventuring.wages import WagesOwed
from bot.rules.events import Event
from bot.rules.sheets import coins
from bot.rules.sheets.sheet import Sheet, SheetUpdate
from bot.rules.text import NAME_LENGTH, bold, clip, safe
from bot.views import style
from bot.views.pagination import paginate
from bot.views.reply import MOST_OPTIONS, Button, Form, Input, Option, Reply, Row, Select, press_id
from bot.views.sheets import sheet_lines as words

_PAGE_SIZE = 10


def hirelings_reply(retinue: Retinue, picked_id: int = 0) -> Reply:
    """The buttons are for the one picked, or the first."""
    employer, hired = retinue.employer, retinue.hirelings[:MOST_OPTIONS]
    lines = [f"- {each.words()}" for each in employer.character.standing.hirelings]
    if not hired:
        none = f"{bold(employer.name)} has none. Take one on with `/hireling hire`."
        footer = "They keep out of danger unless commanded" if lines else ""
        embed = style.card("Hirelings", "\n".join(lines) or none, footer=footer)
        return Reply(embed=embed.set_author(name=employer.name))
    place = next((at for at, each in enumerate(hired) if each.character.id == picked_id), 0)
    picked, several = hired[place], len(hired) > 1
    blocks = [_block(each, is_picked=several and each is picked) for each in hired]
    page = paginate(blocks, place // _PAGE_SIZE, _PAGE_SIZE)
    embed = style.card("Hirelings", page.text, footer=page.footer).set_author(name=employer.name)
    if lines:
        embed.add_field(name="With no sheet", value=style.fit_lines(lines), inline=False)
    options = [
        Option(each.name, str(each.character.id), terms_of(each).job, each is picked)
        for each in hired
    ]
    menu = Select(press_id("hireling_pick", employer.character.id), "Which hireling", options)
    return Reply(embed=embed, rows=[*[menu] * several, *_buttons(picked)])


def hired_reply(told: SheetUpdate) -> Reply:
    sheet = told.sheet
    if not sheet.character.hireling:
        return style.notice("\n".join(told.lines))
    facts = f"{_numbers(sheet)} · morale **{terms_of(sheet).morale}**"
    reply = style.notice("\n".join([*told.lines, facts]))
    reply.rows = [[_sheet_button(sheet), _terms_button(sheet)]]
    return reply


def wages_reply(events: Sequence[Event]) -> Reply:
    reply = style.events_reply(events)
    reply.rows = [buttons] if (buttons := pay_buttons(events)) else []
    return reply


def pay_buttons(events: Iterable[Event]) -> list[Button]:
    """One row at most, for a reply whose events may say that wages are owed."""
    debts = {each.employer_id: each for each in events if isinstance(each, WagesOwed)}
    return [
        Button(
            f"Pay: {clip(each.who, 16)}" if len(debts) > 1 else "Pay",
            press_id("wages_pay", each.employer_id),
            "success",
        )
        for each in debts.values()
    ][:5]


def morale_reply(events: Sequence[Event], hireling_id: int, held: bool) -> Reply:
    reply = style.events_reply(events, colour=style.GOOD if held else style.BAD)
    if not held:
        reply.rows = [[Button("They leave", press_id("hireling_leave", hireling_id), "danger")]]
    return reply


def terms_form(sheet: Sheet) -> Form:
    terms = terms_of(sheet)
    wage = coins.format_value(terms.wage, sheet.rules)
    inputs = [
        Input("job", "Job", terms.job, required=False, most=NAME_LENGTH),
        Input("wage", "Wage for a day", wage, required=False, most=400),
        Input("morale", "Morale, from 2 to 12", str(terms.morale), most=2),
    ]
    if sheet.slots is not None:
        inputs.append(Input("slots", "Slots", str(sheet.slots), most=10))
    return Form(press_id("hireling_terms_set", sheet.character.id), clip(sheet.name, 45), inputs)


def _block(sheet: Sheet, is_picked: bool) -> str:
    job, is_dead = terms_of(sheet).job, sheet.character.body.dead
    heading = "▶️ " * is_picked + "💀 " * is_dead + bold(clip(sheet.name, 40))
    heading += f" · {safe(clip(job, 30))}" if job else ""
    if is_dead:
        return f"{heading}\nDead. Their things wait to be taken."
    return f"{heading}\n{_numbers(sheet)}\n{terms_words(sheet)}"


def _numbers(sheet: Sheet) -> str:
    return " · ".join(filter(None, [words.health(sheet), words.slots(sheet)]))


def _sheet_button(sheet: Sheet) -> Button:
    return Button("Sheet", press_id("hireling_sheet", sheet.character.id))


def _terms_button(sheet: Sheet) -> Button:
    return Button("Terms", press_id("hireling_terms", sheet.character.id))


def _buttons(sheet: Sheet) -> list[Row]:
    number, terms = sheet.character.id, terms_of(sheet)
    dismissal = press_id("hireling_dismiss", terms.employer_id, number)
    if sheet.character.body.dead:
        return [[_sheet_button(sheet), Button("Take their things", dismissal, "primary")]]
    payment = press_id("hireling_pay", terms.employer_id, number)
    return [
        [
            _sheet_button(sheet),
            Button("Morale", press_id("hireling_morale", number)),
            _terms_button(sheet),
        ],
        [
            Button("Pay", payment, "success" if terms.owed else "secondary"),
            Button("Dismiss", dismissal, "danger"),
        ],
    ]
