"""The procedures that only some rulesets have: stress, exploring, hirelings and surges."""

from typing import Literal

from pydantic import Field

from bot.rules.rulesets.section import RulesSection

EncounterFace = Literal["encounter", "traces", "nothing", "light"]


class ProcedureRules(RulesSection):
    stress: bool = Field(False, description="Whether characters gather stress.")
    stress_urge: int = Field(
        5, ge=0, le=99, description="Over this, a character takes any chance to ease stress."
    )
    stress_defiance: int = Field(
        10, ge=0, le=99, description="Over this, they defy their player to do so."
    )
    encounter_die: tuple[EncounterFace, ...] = Field(
        (),
        max_length=100,
        description="What each face of /explore's die means: encounter, traces, nothing or "
        "light. If it is empty, /explore needs game time, and rolls a d6 with 1 an encounter.",
    )
    careful_rooms: int = Field(
        3,
        ge=1,
        le=20,
        description="How many careful rooms, or turns of game time, pass between encounter dice.",
    )
    light: Literal["realistic", "dramatic"] = Field(
        "realistic", description="realistic: the light goes out. dramatic: never quite dark."
    )
    hirelings: bool = Field(False, description="Whether characters keep hirelings.")
    surges: bool = Field(False, description="Whether /surge heals a hit die + level.")
