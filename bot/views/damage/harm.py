"""Replies to damage and healing, with the buttons for a dying character's choices."""

from collections.abc import Iterable, Sequence

from bot.rules.damage.harm_events import Bleeding, Died, HarmEvent, HpChanged, Marked
from bot.rules.events import Event
from bot.rules.text import clip
from bot.views import style
from bot.views.reply import Button, Reply, button_rows, press_id

MOST_BUTTONS = 25


def harm_reply(events: Iterable[Event], title: str = "", colour: int | None = None) -> Reply:
    """Any events may be given; those about HP get a bar, and the dying get their choices."""
    shown = [event for event in events if not event.secret]
    if colour is None:
        healed = any(isinstance(each, HpChanged) and each.healing for each in shown)
        colour = style.GOOD if healed else style.BAD
    embed = style.card(title, style.fit_lines([harm_line(each) for each in shown], 4000), colour)
    several = len({each.character_id for each in shown if isinstance(each, HarmEvent)}) > 1
    return Reply(embed=embed, rows=button_rows(dying_buttons(shown, several)[:MOST_BUTTONS]))


def harm_line(event: Event) -> str:
    if not isinstance(event, HpChanged) or event.hp is None or event.max_hp is None:
        return event.line()
    return f"{event.change()}\n{style.bar(event.hp, event.max_hp)} {event.state()}"


def dying_buttons(events: Sequence[Event], several: bool = False) -> list[Button]:
    """The choices that each victim's latest event leaves open. `several` were struck."""
    latest = {
        each.character_id: each for each in events if isinstance(each, Died | Marked | Bleeding)
    }
    offers = [(event, buttons) for event in latest.values() if (buttons := _buttons_for(event))]
    if len(offers) == 1 and not several:
        return offers[0][1]
    return [with_owner_name(button, event.who) for event, buttons in offers for button in buttons]


def with_owner_name(button: Button, who: str) -> Button:
    """Prefix the label with a name, for a message that has several people's buttons."""
    return Button(f"{clip(who, 24)}: {button.label}", button.id, button.style, button.emoji)


def _buttons_for(event: HarmEvent) -> list[Button]:
    number = event.character_id
    if isinstance(event, Died) and event.farewell:
        return [
            Button("One last action", press_id("farewell", number, "action"), "primary"),
            Button("Crawl off", press_id("farewell", number, "crawl")),
        ]
    if isinstance(event, Marked) and event.tradable:
        return [
            Button(f"Mark {new}, not {old}", press_id("mark", number, old, new))
            for old in event.marks
            for new in event.free
            if old != "injury"
        ]
    if isinstance(event, Bleeding):
        return bleeding_buttons(number, event.rounds, event.fatal_wounds, event.in_fight)
    return []


def bleeding_buttons(character_id: int, rounds: int, wounds: int, in_fight: bool) -> list[Button]:
    tend = Button("Tend wounds", press_id("tend", character_id), "primary", "🩹")
    next_round = Button("Next round", press_id("bleed", character_id, rounds), emoji="🩸")
    return [tend] * bool(wounds) + [next_round] * (not in_fight)
