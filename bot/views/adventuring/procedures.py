"""The replies to rests and surges."""

from collections.abc import Sequence

from bot.rules.events import Event
from bot.rules.text import safe, width
from bot.views import style
from bot.views.adventuring.buttons import GO_ON
from bot.views.reply import TEXT_LIMIT, Button, File, Reply, button_rows, press_id


def surge_reply(events: Sequence[Event], ticket_id: int) -> Reply:
    reply = style.events_reply(events, colour=style.GOOD)
    if ticket_id:
        reply.rows = [[Button("Surge again", press_id("surge", ticket_id), "success")]]
    return reply


def rest_reply(
    kind: str,
    blocks: Sequence[str],
    secret: bool,
    surge_ticket: int,
    time_lines: Sequence[str] = (),
    go_on: bool = False,
) -> Reply:
    """One block for each character. What won't fit is counted, and all of it attached."""
    title = f"🏕️ {'The party rests' if len(blocks) > 1 else 'Rest'}: {safe(kind)}"
    if time_lines:
        blocks = [style.fit_lines(time_lines, TEXT_LIMIT // 2), *blocks]
    footer = "Surge as often as you like while resting" if surge_ticket else ""
    reply = Reply(
        embed=style.card(title, style.fit_lines(blocks, TEXT_LIMIT, "\n\n"), style.GOOD, footer),
        private=secret,
    )
    if width(whole := "\n\n".join(blocks)) > TEXT_LIMIT:
        reply.files = [File("rest.md", whole.encode())]
    buttons = [Button("Surge", press_id("surge", surge_ticket), "success")] * bool(surge_ticket)
    reply.rows = button_rows(buttons + [GO_ON] * go_on)
    return reply


def party_rest_menu(ticket_id: int, kinds: Sequence[str]) -> Reply:
    buttons = [
        Button(kind.capitalize(), press_id("rest_picked", ticket_id, place), "primary")
        for place, kind in enumerate(kinds[:25])
    ]
    embed = style.card("🏕️ Rest the party", "Which kind of rest?")
    return Reply(embed=embed, rows=button_rows(buttons), private=True)
