"""A clock's message, and the news that it has filled."""

from bot.rules.clocks.clock import Clock, ClockChange
from bot.rules.text import safe
from bot.views import style
from bot.views.clocks.picture import picture, remaining
from bot.views.reply import Button, Reply, press_id


def clock_reply(clock: Clock, was: str = "") -> Reply:
    text = f"**{clock.progress}** · {remaining(clock)}" + (f" · was {was}" if was else "")
    colour = style.BAD if clock.is_full else style.QUIET if clock.hidden else style.NEUTRAL
    footer = "Hidden: only GMs know of it." if clock.hidden else ""
    embed = style.card(f"🕒 {safe(clock.name)}", text, colour, footer)
    alt = f"The clock {clock.name}: {clock.progress} segments filled. {remaining(clock)}."
    files = style.attach_picture(embed, "clock.png", picture(clock), alt)
    up, down = (press_id("clock_tick", clock.id, clock.ticks, step) for step in (1, -1))
    buttons = [
        Button("+1", up, "primary", disabled=clock.is_full),
        Button("−1", down, disabled=not clock.ticks),
        *[Button("Reveal", press_id("clock_reveal", clock.id))] * clock.hidden,
        Button("Remove", press_id("clock_remove", clock.id), "danger"),
    ]
    return Reply(embed=embed, rows=[buttons], files=files, private=clock.hidden)


def filled_reply(change: ClockChange) -> Reply:
    text = f"⏰ {change.clock.subject} is full. {style.mentions(change.gm_ids)}".strip()
    return Reply(text, private=change.clock.hidden, pings=change.gm_ids)


def gone_reply() -> Reply:
    """For one that was removed, undone or hidden, which the table can't tell apart."""
    return style.notice("This clock is no longer here.", style.QUIET)
