"""The replies to rests and exploring."""

from collections.abc import Sequence

from bot.rules.adventuring.delve import Delve, EncounterDieRolled
from bot.rules.events import Event
from bot.rules.rulesets.procedure_rules import ProcedureRules
from bot.rules.text import plural, safe, width
from bot.views import style
from bot.views.reply import TEXT_LIMIT, Button, File, Reply, button_rows, press_id

_LIGHTS = {"bright": "🔥 Bright light", "dim": "🕯️ Dim light", "out": "🌑 No light"}


def surge_reply(events: Sequence[Event], ticket_id: int) -> Reply:
    reply = style.events_reply(events, colour=style.GOOD)
    if ticket_id:
        reply.rows = [[Button("Surge again", press_id("surge", ticket_id), "success")]]
    return reply


def rest_reply(kind: str, blocks: Sequence[str], secret: bool, surge_ticket: int) -> Reply:
    """One block for each character. What won't fit is counted, and all of it attached."""
    title = f"🏕️ {'The party rests' if len(blocks) > 1 else 'Rest'}: {safe(kind)}"
    footer = "Surge as often as you like while resting" if surge_ticket else ""
    reply = Reply(
        embed=style.card(title, style.fit_lines(blocks, TEXT_LIMIT, "\n\n"), style.GOOD, footer),
        private=secret,
    )
    if width(whole := "\n\n".join(blocks)) > TEXT_LIMIT:
        reply.files = [File("rest.md", whole.encode())]
    if surge_ticket:
        reply.rows = [[Button("Surge", press_id("surge", surge_ticket), "success")]]
    return reply


def party_rest_menu(ticket_id: int, kinds: Sequence[str]) -> Reply:
    buttons = [
        Button(kind.capitalize(), press_id("rest_picked", ticket_id, place), "primary")
        for place, kind in enumerate(kinds[:25])
    ]
    embed = style.card("🏕️ Rest the party", "Which kind of rest?")
    return Reply(embed=embed, rows=button_rows(buttons), private=True)


def delve_reply(
    delve: Delve, rules: ProcedureRules, events: Sequence[Event], secret: bool
) -> Reply:
    omens = {event.omen for event in events if isinstance(event, EncounterDieRolled)}
    colour = style.BAD if "encounter" in omens else style.NEUTRAL
    due = f"Next encounter die in {plural(delve.rooms_until_encounter_die(rules), 'careful room')}"
    title = f"🧭 {plural(delve.rooms, 'room')} explored · {_LIGHTS[delve.light]}"
    embed = style.card(title, "\n".join(event.line() for event in events), colour, due)

    def press(action: str) -> str:
        return press_id("explore", delve.step, int(secret), action)

    moves = [
        Button("Next room", press("room"), "primary"),
        Button("Long task", press("task")),
        Button("Loud noise", press("noise")),
    ]
    answers = []
    if delve.light != "bright":
        answers.append(Button("Light a torch", press("light"), emoji="🔥"))
    if "encounter" in omens and not secret:
        answers.append(Button("Reaction", press_id("reaction"), "success"))
    return Reply(embed=embed, rows=[moves, answers] if answers else [moves], private=secret)
