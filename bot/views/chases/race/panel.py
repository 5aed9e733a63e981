"""A racer's private menu of tricks and options."""

from collections.abc import Sequence

from bot.rules.chases.race import tricks
from bot.rules.chases.race.panel import Panel
from bot.rules.chases.race.state import MOST_PUSHED, Race, Racer
from bot.rules.events import Event
from bot.rules.text import clip
from bot.views import style
from bot.views.chases.race.board import racer_line, side_name, speed_options
from bot.views.chases.race.picture import headline
from bot.views.drawing.tokens import letter_of
from bot.views.reply import MOST_ROWS, Button, Option, Reply, Row, SceneButtons, Select, press_id

_EXPERIENCE = ("none", "some", "a veteran's")
_PUSH_NOTE = "A situation roll a segment; each failure tires you, and a third collapses you"


def panel_reply(panel: Panel | None, news: Sequence[Event] = ()) -> Reply:
    """`news` is what the last order did."""
    said = clip("\n".join(each.line() for each in news), 1500)
    if panel is None:
        text = f"{said}\n\nThere is nothing left to do in that race.".strip()
        return style.notice(text, style.QUIET, private=True)
    race, racer = panel.race, panel.racer
    is_running = race.round > 0 and racer.can_run
    menus = {
        "Push or play a trick": _tricks(race, racer) if is_running else [],
        "Stop and shoot at": _targets(race, racer) if is_running else [],
        "Play for them, or make a call": _gm_orders(race, racer)
        if is_running and panel.is_gm
        else [],
        "Speed and other options": _options(panel),
    }
    keys = SceneButtons(race.id, panel.phase)
    rows: list[Row] = [
        Select(keys.id("race_order", racer.number, place), name, options)
        for place, (name, options) in enumerate(menus.items())
        if options
    ]
    if len(panel.offered) > 1:
        racers = [
            Option(
                f"{letter_of(each.number)} · {each.name}", str(each.number), chosen=each is racer
            )
            for each in panel.offered
        ]
        rows.insert(0, Select(press_id("race_racer", race.id), "Racer", racers))
    if is_running and racer.thing_id and len(rows) < MOST_ROWS:
        rows.append([Button("Attack", press_id("attack_menu", race.id, racer.thing_id))])
    text = f"{said}\n\n{racer_line(race, racer)}".strip()
    title = f"🏁 {side_name(race, racer.is_quarry)} · {headline(race)}"
    return Reply(embed=style.card(title, text), rows=rows, private=True)


def _tricks(race: Race, racer: Racer) -> list[Option]:
    pushes = [
        Option(f"Push +{extra} on the next move", f"push {extra}", _PUSH_NOTE)
        if extra
        else Option("Don't push", "push 0")
        for extra in range(MOST_PUSHED + 1)
        if extra != racer.push
    ]
    trips = [
        Option(f"Trip {each.name}", f"trip {each.number}", "Both roll; each who fails loses a move")
        for each in tricks.within_reach(race, racer)
    ]
    oil = Option("Drop oil", "oil", "Each who crosses it later rolls with DEX, or loses a move")
    return [*pushes, oil, Option("Stop to do something", "stop", "Costs a move"), *trips]


def _targets(race: Race, racer: Racer) -> list[Option]:
    note = "Costs a move; they dodge, or risk the hit"
    return [Option(each.name, f"shoot {each.number}", note) for each in race.rivals(racer)]


def _gm_orders(race: Race, racer: Racer) -> list[Option]:
    paces = [Option(pace.capitalize(), pace) for pace in racer.paces if pace != racer.pace]
    return [
        *([] if race.beat else paces),
        *([Option("Run on", "on")] if racer.is_deciding else []),
        *([Option("Dodge", "dodge"), Option("Risk the hit", "risk")] if racer.arrows else []),
        Option("Call for a situation roll", "roll", "For dropped treasure, or any other trick"),
        Option("Call for one with DEX", "roll 1", "A failure loses a move"),
        Option("Take a move away", "delay"),
        Option("Arrows fly at them", "arrows", "They dodge, or risk the hit"),
    ]


def _options(panel: Panel) -> list[Option]:
    race, racer = panel.race, panel.racer
    options = speed_options(racer.speed)
    options += [
        Option(f"Racing experience: {word}", f"experience {level}", "The last tie-break")
        for level, word in enumerate(_EXPERIENCE)
        if level != racer.experience
    ]
    if racer.user_id:
        watch = Option("Pause at every beat", "watch 1", "To time a push or a trick exactly")
        options.append(
            Option("Pause only for a choice", "watch 0") if racer.watches_beats else watch
        )
    if racer.is_npc and panel.is_gm:
        take = Option("Play this NPC myself", "control 1")
        options.append(Option("Let it play by itself", "control 0") if racer.user_id else take)
    if race.lead and race.round == 0:
        options.append(Option("Be a pursuer" if racer.is_quarry else "Be the quarry", "side"))
    return [*options, Option("Leave the race", "leave")]
