"""Exploring: counting rooms, the encounter die, and the light burning down."""

from typing import Literal

from pydantic import Field

from bot.rules import slots
from bot.rules.chance import Rng
from bot.rules.events import Event, TextEvent
from bot.rules.rulesets.procedure_rules import EncounterFace, ProcedureRules
from bot.rules.things import Thing

Light = Literal["bright", "dim", "out"]
DelveAction = Literal["room", "task", "noise"]
_OMENS: dict[EncounterFace, str] = {
    "encounter": "👁️ **An encounter!** Something is here.",
    "traces": "👣 **Traces** of something that passed this way.",
    "nothing": "**Nothing** stirs.",
}


class Delve(Thing):
    """The party's progress through the place that one channel is exploring."""

    KIND = "delve"

    channel_id: int
    rooms: int = Field(0, ge=0)
    light: Light = "bright"
    table_id: int = 0  # the place's encounter table
    step: int = 0  # counts every change, so that a button works once

    def slot(self) -> str:
        return slots.delve(self.channel_id)

    def title(self) -> str:
        return "the exploration"

    def rooms_until_encounter_die(self, rules: ProcedureRules) -> int:
        return rules.careful_rooms - self.rooms % rules.careful_rooms


class EncounterDieRolled(Event):
    TAG = "EncounterDie"

    sides: int
    face: int
    omen: EncounterFace
    meaning: str

    def line(self) -> str:
        return f"Encounter die, 1d{self.sides} ({self.face}): {self.meaning}"


def explore(delve: Delve, how: DelveAction, rules: ProcedureRules, rng: Rng) -> list[Event]:
    if how != "room":
        cause = "A long task passes the time." if how == "task" else "A loud noise carries."
        return [TextEvent(text=cause), _encounter_die(delve, rules, rng)]
    is_due = delve.rooms_until_encounter_die(rules) == 1
    delve.rooms += 1
    entered = TextEvent(text=f"The party carefully explores room **{delve.rooms}**.")
    return [entered, _encounter_die(delve, rules, rng)] if is_due else [entered]


def _encounter_die(delve: Delve, rules: ProcedureRules, rng: Rng) -> EncounterDieRolled:
    sides = len(rules.encounter_die)
    face = rng.die(sides)
    omen = rules.encounter_die[face - 1]
    meaning = _burn_light(delve, rules) if omen == "light" else _OMENS[omen]
    return EncounterDieRolled(sides=sides, face=face, omen=omen, meaning=meaning)


def _burn_light(delve: Delve, rules: ProcedureRules) -> str:
    if delve.light == "bright":
        delve.light = "dim"
        return "🕯️ The light burns lower, and is now **dim**."
    if rules.light == "dramatic":
        delve.light = "dim"
        return "🕯️ The light gutters, but it is never quite dark: still **dim**."
    was, delve.light = delve.light, "out"
    return "🌑 The light goes **out**." if was == "dim" else "🌑 It is still dark."
