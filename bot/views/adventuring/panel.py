"""The exploring panel."""

from bot.rules.adventuring import encounter_die, light
from bot.rules.adventuring.game_time import format_duration, format_time
from bot.rules.adventuring.panel import Panel
from bot.rules.text import bold, plural, safe
from bot.views import style
from bot.views.adventuring.buttons import ENCOUNTER, FIND_LOOT, GO_HOME
from bot.views.adventuring.hirelings import pay_buttons
from bot.views.reply import Button, Reply, Row, Style, press_id

_LIGHTS = {"bright": "🔥 Bright light", "dim": "🕯️ Dim light", "out": "🌑 No light"}
_MOST_EVENT_TEXT = 3000


def panel_reply(panel: Panel) -> Reply:
    delve, rules = panel.delve, panel.rules
    happened = style.fit_lines([event.line() for event in panel.events], _MOST_EVENT_TEXT)
    footer = [f"Encounters: {panel.table_name}"] if panel.table_name else []
    if rules.time.enabled:
        title = f"🧭 {format_time(panel.time.minutes)}"
        happened = "\n".join([happened, "", *_status(panel)]).strip()
    else:
        title = f"🧭 {plural(delve.rooms, 'room')} explored · {_LIGHTS[delve.light]}"
        rooms = plural(delve.rooms_until_encounter_die(rules.procedures), "careful room")
        footer.insert(0, f"Next encounter die in {rooms}")
    colour = style.BAD if panel.is_encounter else style.NEUTRAL
    embed = style.card(title, happened, colour, " · ".join(footer))
    return Reply(embed=embed, rows=_rows(panel), private=panel.secret)


def hidden_table_reply(name: str) -> Reply:
    text = f"Encounters here come from {bold(name)}. It is hidden, so the panel won't name it."
    return style.notice(text, style.QUIET, private=True)


def _status(panel: Panel) -> list[str]:
    delve, rules, now = panel.delve, panel.rules, panel.time.minutes
    if delve.scale == "wilderness":
        watches, safe_watches = panel.time.watches, rules.time.safe_watches
        hexes = f"{delve.hexes:,} {'hex' if delve.hexes == 1 else 'hexes'}"
        lines = [f"🗺️ {hexes} · watches since sleep: {watches}", _light(panel)]
        if watches > safe_watches:
            lines.append("🌙 No rest tonight")
        elif watches == safe_watches:
            lines.append("🌙 One more costs the night's rest")
        lines.append("🎲 Encounter die at each watch")
    else:
        wait = delve.minutes_until_encounter_die(now, encounter_die.interval(rules))
        due = f"in {format_duration(wait)}" if wait else "with the next turn"
        lines = [
            f"🚪 {plural(delve.rooms, 'room')} explored",
            _light(panel),
            f"🎲 Encounter die {due}",
        ]
    if panel.next_ending:
        ends_at, what = panel.next_ending
        lines.append(f"⏳ In {format_duration(max(0, ends_at - now))}: {what}")
    return lines


def _light(panel: Panel) -> str:
    delve, rules, now = panel.delve, panel.rules, panel.time.minutes
    if light.is_daylight(delve, rules, now):
        return "☀️ Daylight"
    level, left = _LIGHTS[light.brightness(delve, rules, now)], light.minutes_left(delve, now)
    if not (light.is_timed(rules) and delve.flame and left):
        return level
    holder = f" ({safe(panel.holder_name)})" if panel.holder_name else ""
    return f"{level.split()[0]} {delve.flame.source.title()}{holder}: {format_duration(left)} left"


def _rows(panel: Panel) -> list[Row]:
    delve, rules, now = panel.delve, panel.rules, panel.time.minutes

    is_expedition = rules.time.enabled or bool(delve.table_id)
    which = [delve.id] * is_expedition  # so that going home retires these buttons

    def button(
        label: str, action: str, look: Style = "secondary", emoji: str | None = None
    ) -> Button:
        return Button(
            label, press_id("explore", delve.step, int(panel.secret), action, *which), look, emoji
        )

    room, noise = button("Next room", "room", "primary"), button("Loud noise", "noise")
    if not rules.time.enabled:
        rows = [[room, button("Long task", "task"), noise]]
    else:
        moves = [room, button("Search", "search")]
        if delve.scale == "wilderness":
            moves = [button("Walk", "walk", "primary"), button("Ride", "ride", "primary"), moves[1]]
        rows = [moves, [button("Lunch", "lunch"), button("Sleep", "sleep"), noise]]
    answers = [] if panel.secret else pay_buttons(panel.events)[:3]
    if light.brightness(delve, rules, now) != "bright" and not light.is_daylight(delve, rules, now):
        action = "torch" if light.is_timed(rules) else "light"
        if is_expedition:
            rows.append([button("Light a torch", action), button("Light a lantern", "lantern")])
        else:
            answers.append(button("Light a torch", action, emoji="🔥"))
    if panel.has_waiting_encounter:
        answers += [] if is_expedition else [ENCOUNTER]
    elif panel.is_encounter and not (panel.secret or delve.table_id):
        answers.append(Button("Reaction", press_id("reaction"), "success"))
    # Plain, so that they fit one line of a phone, and red means that something is here.
    for_gms = [
        Button(each.label, each.id, each.style if is_due else "secondary")
        for each, is_due in ((ENCOUNTER, panel.is_encounter), (FIND_LOOT, False), (GO_HOME, False))
    ]
    return [row for row in (*rows, answers, for_gms * is_expedition) if row]
