"""Exploring, game time and light."""

from collections.abc import Iterator
from itertools import groupby

from bot.rules.adventuring import encounter_die, light
from bot.rules.adventuring.game_time import HOUR, format_clock, format_duration
from bot.rules.rulesets.procedure_rules import EncounterFace
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.text import plural
from bot.views.help import Topic, ruling

_MEANINGS: dict[EncounterFace, str] = {
    "encounter": "an encounter",
    "traces": "traces",
    "nothing": "nothing",
    "light": "the light burns lower",
}


def _faces(die: tuple[EncounterFace, ...]) -> Iterator[str]:
    for omen, run in groupby(range(1, len(die) + 1), lambda face: die[face - 1]):
        first, *more = run
        yield f"{first}{f'–{more[-1]}' if more else ''} {_MEANINGS[omen]}"


def _time_lines(rules: Ruleset) -> list[str]:
    time = rules.time
    return [
        f"A turn is {format_duration(time.turn_minutes)}: a careful room, a search or a fight. "
        f"Lunch is {format_duration(time.lunch_minutes)}, and sleep lasts until "
        f"{format_clock(time.morning_hour * HOUR)}.",
        f"A watch in the wilderness is {time.watch_hours} h and crosses a hex. On foot it gives "
        f"{plural(time.watch_fatigue, 'slot')} of fatigue. More than {time.safe_watches} "
        "between sleeps cost the night's rest.",
        "A GM or anyone with a character moves the party, but not during a fight or chase.",
        "Conditions, spells and injuries end when their time is up.",
        f"The encounter die is rolled every {format_duration(encounter_die.interval(rules))} in a "
        "dungeon, at each watch, and at a loud noise.",
    ]


def _light_lines(rules: Ruleset) -> list[str]:
    if light.is_timed(rules):
        return [
            f"A torch burns for {format_duration(rules.time.torch_minutes)}, and a lantern for "
            f"{format_duration(rules.time.lantern_minutes)} on a flask of oil."
        ]
    return [
        ruling("Light goes from bright to dim to out.")
        if rules.procedures.light == "realistic"
        else "Light is dramatic: it grows dim, but it is never quite dark.",
        ruling("A new light uses up a torch or a lantern's flask of oil, unless a GM renews it."),
    ]


def _lines(rules: Ruleset) -> list[str]:
    if not (die := encounter_die.faces(rules)):
        return []
    rooms = plural(rules.procedures.careful_rooms, "careful room")
    by_rooms = [f"The encounter die is rolled after every {rooms}, a long task or a loud noise."]
    return [
        "A GM's `/explore table:` names the place's encounter table, and posts a panel of buttons.",
        *(_time_lines(rules) if rules.time.enabled else by_rooms),
        f"It is a d{len(die)}: {', '.join(_faces(die))}.",
        *[ruling("A night's sleep brings one roll of it.")] * rules.time.enabled,
        *_light_lines(rules),
    ]


TOPIC = Topic("exploring", "Exploring", _lines, ("explore",), setting="time")
