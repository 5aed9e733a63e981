"""A character's health besides HP: death, bleeding, injuries and marks."""

from typing import Literal

from pydantic import Field

from bot.rules.adventuring.durations import LATEST_END
from bot.rules.adventuring.game_time import format_duration
from bot.rules.effects.effect import EffectText
from bot.rules.text import bold, clip, code, listing, plural, safe
from bot.rules.things import Name, StoredModel

MOST_INJURIES = 50
MOST_BELOW_ZERO = 1_000_000
MOST_HELPERS = 2  # who can tend fatal wounds in one round
INJURY_LENGTH = 1000
InjuryLocation = Literal["arm", "leg", "torso", "head", "soul"]
Mark = Literal["prone", "disadvantage", "injury"]
MARK_NAMES: dict[Mark, str] = {
    "prone": "prone at 0 HP",
    "disadvantage": "disadvantage at 0 HP",
    "injury": "a lasting injury",
}
# "owed" until the dying character chooses; "acted" once the last action is taken.
Farewell = Literal["", "owed", "action", "acted", "crawl"]


class Injury(StoredModel):
    place: InjuryLocation | None = None
    row: int = Field(0, ge=0, le=8)  # of the mangling table, or 0 if it is from another
    name: Name
    line: str = Field("", max_length=INJURY_LENGTH)
    effect: EffectText = ""
    days: int | None = Field(None, ge=1, le=MOST_BELOW_ZERO)  # None if it lasts
    # The morning on which it heals, fixed when game time first passes.
    ends_at: int | None = Field(None, ge=0, le=LATEST_END)
    # Never stored: worked out as the sheet is loaded, and None while game time is off.
    minutes_left: int | None = Field(None, ge=0, le=LATEST_END, exclude=True)

    def recovery_line(self, who: str) -> str:
        return f"🩹 {bold(who)} has recovered from {bold(self.name)}."

    def words(self, length: int = INJURY_LENGTH) -> str:
        time = plural(self.days, "day") if self.days else ""
        if time and self.minutes_left is not None:
            time = f"{format_duration(self.minutes_left)} left"
        facts = ", ".join(filter(None, [self.place, time]))
        name = bold(self.name) + (f" ({facts})" if facts else "")
        effect = code(self.effect) if self.effect else ""
        return " ".join(filter(None, [f"{name}.", safe(clip(self.line, length)), effect]))


class FreshMarks(StoredModel):
    """The marks of the latest hit, which their player may still trade for others."""

    marks: list[Mark] = Field(max_length=2)
    damage: int = Field(ge=1)
    magic: bool = False


class ActionRoundFall(StoredModel):
    """The action round of a chase in which somebody fell, and so still acts."""

    scene_id: int
    round: int


class Body(StoredModel):
    dead: bool = False
    farewell: Farewell = ""
    dying_rounds: int | None = Field(None, ge=1, le=1000)
    injuries: list[Injury] = Field([], max_length=MOST_INJURIES)
    marks: list[Mark] = Field([], max_length=3)
    fresh: FreshMarks | None = None
    fall: ActionRoundFall | None = None
    below_zero: int = Field(0, ge=0, le=MOST_BELOW_ZERO)  # the stored HP stops at 0
    fatal_wounds: int = Field(0, ge=0, le=MOST_BELOW_ZERO)
    tended_by: list[int] = Field([], max_length=MOST_HELPERS)  # who has tried this round

    def signed_hp(self, hp: int) -> int:
        """The stored `hp` as it is shown, which can be below 0."""
        return hp or -self.below_zero

    def steady(self) -> None:
        """Clear the dying state, once back above 0 HP."""
        self.below_zero = 0
        self.stop_dying()

    def stop_dying(self) -> None:
        self.dying_rounds = self.fresh = None
        self.fatal_wounds, self.tended_by = 0, []
        if not self.dead:
            self.fall = None

    def lines(self) -> list[str]:
        """Markdown for the sheet."""
        lines = []
        if self.dead:
            left = ", with one last action to take" if self.farewell == "action" else ""
            lines.append(f"💀 **Dead**{left}")
        elif self.dying_rounds:
            wounds = plural(self.fatal_wounds, "fatal wound")
            what = f"Down, with {wounds}" if self.fatal_wounds else "Bleeding out"
            lines.append(f"🩸 **{what}**: {plural(self.dying_rounds, 'round')} left")
        if self.marks:
            lines.append(f"🕯️ Marked: {listing(MARK_NAMES[mark] for mark in self.marks)}")
        return lines + [f"🩹 {injury.words(200)}" for injury in self.injuries]
