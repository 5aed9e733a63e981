"""The encounter die: its faces, and how a table that stands in for it is read."""

from bot.rules import patterns as re
from bot.rules.events import Event
from bot.rules.rulesets.procedure_rules import EncounterFace
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.text import fold

TABLE_KEY = "encounter-die"
HOW_READ = (
    "An entry that begins with *Encounter* is an encounter. "
    "One that names monsters is the encounter itself, and is kept for the GM to show. "
    "Where the die burns the light, one that begins with *Light* or *Torch* burns it lower."
)
OMENS: dict[EncounterFace, str] = {
    "encounter": "👁️ **An encounter!** Something is here.",
    "traces": "👣 **Traces** of something that passed this way.",
    "nothing": "**Nothing** stirs.",
}
_USUAL_DIE: tuple[EncounterFace, ...] = ("encounter",) + ("nothing",) * 5
_ENCOUNTER = re.compile(r"\W*(an? )?((random |wandering )?encounter|wandering monster)s?\b")
_LIGHT = re.compile(r"\W*(an? |the )?(lights?|torch(es)?|lanterns?)\b")


class EncounterDieRolled(Event):
    TAG = "EncounterDie"

    sides: int
    face: int
    omen: EncounterFace
    meaning: str

    def line(self) -> str:
        return f"Encounter die, 1d{self.sides} ({self.face}): {self.meaning}"


def faces(rules: Ruleset) -> tuple[EncounterFace, ...]:
    """Empty where these rules have no exploring."""
    return rules.procedures.encounter_die or (_USUAL_DIE if rules.time.enabled else ())


def interval(rules: Ruleset) -> int:
    """The minutes between dice in a dungeon."""
    return rules.procedures.careful_rooms * rules.time.turn_minutes


def read_entry(text: str) -> EncounterFace:
    start = fold(text[:100])
    return "encounter" if _ENCOUNTER.match(start) else "light" if _LIGHT.match(start) else "nothing"
