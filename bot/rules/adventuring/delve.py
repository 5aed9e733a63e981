"""The state of an exploration: its rooms or hexes, its light, and when its die is due."""

from typing import Literal

from pydantic import Field

from bot.rules import slots
from bot.rules.adventuring.game_time import LAST_MINUTE
from bot.rules.rulesets.procedure_rules import ProcedureRules
from bot.rules.things import StoredModel, Thing

Light = Literal["bright", "dim", "out"]
Scale = Literal["dungeon", "wilderness"]
# "light" is one that a GM gave, such as a spell's.
LightSource = Literal["torch", "lantern", "light"]


class Flame(StoredModel):
    """A light that burns by game time."""

    source: LightSource
    holder_id: int = Field(0, ge=0, lt=1 << 63)
    ends_at: int = Field(ge=0, le=2 * LAST_MINUTE)


class Delve(Thing):
    """The party's progress through the place that one channel is exploring."""

    KIND = "delve"

    channel_id: int
    rooms: int = Field(0, ge=0)
    light: Light = "bright"  # where the encounter die burns it
    table_id: int = 0  # the place's encounter table
    step: int = 0  # counts every change, so that a button works once
    scale: Scale = "dungeon"
    hexes: int = Field(0, ge=0, le=LAST_MINUTE)
    flame: Flame | None = None
    # The game time from which the wait for the next encounter die is counted.
    die_from: int | None = Field(None, ge=0, le=LAST_MINUTE)

    def slot(self) -> str:
        return slots.delve(self.channel_id)

    def title(self) -> str:
        return "the exploration"

    def restart(self) -> None:
        self.rooms = self.hexes = 0
        self.light, self.flame, self.die_from = "bright", None, None

    def rooms_until_encounter_die(self, rules: ProcedureRules) -> int:
        return rules.careful_rooms - self.rooms % rules.careful_rooms

    def minutes_until_encounter_die(self, now: int, interval: int) -> int:
        return max(0, interval - self._waited(now))

    def count_encounter_dice(self, before: int, now: int, interval: int) -> int:
        """The dice that these minutes bring. Time that passed off the panel owes one at most."""
        owed, waited = divmod(self._waited(before), interval)
        due, waited = divmod(waited + now - before, interval)
        self.die_from = now - waited
        return min(owed, 1) + due

    def _waited(self, now: int) -> int:
        return 0 if self.die_from is None else max(0, now - self.die_from)
