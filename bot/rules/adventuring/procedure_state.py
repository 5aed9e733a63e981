"""A sheet's state for procedures: stress, quirks, hero points, aid, hirelings and surges."""

from collections.abc import Sequence

from pydantic import Field

from bot.rules.abilities import label
from bot.rules.text import NAME_LENGTH, listing, safe
from bot.rules.things import Name, StoredModel

MOST_STRESS = 99
MOST_HERO_POINTS = 99
MOST_QUIRKS = 20
MOST_AIDS = 20
MOST_HIRELINGS = 20

AidUse = Name  # "attack", "defence", or the key of an ability or a stat


class Aid(StoredModel):
    """Help that waits for the next related roll."""

    by: Name
    by_id: int = 0
    bonus: int = Field(ge=0, le=100)
    only: AidUse | None = None

    def use(self) -> str:
        if self.only in ("attack", "defence"):
            return self.only
        return f"{label(self.only)} check" if self.only else "check or attack"


class Hireling(StoredModel):
    name: Name
    job: str = Field("", max_length=NAME_LENGTH)

    def words(self) -> str:
        return safe(f"{self.name} ({self.job})" if self.job else self.name)


class ProcedureState(StoredModel):
    stress: int = Field(0, ge=0, le=MOST_STRESS)
    quirks: list[Name] = Field(default_factory=list, max_length=MOST_QUIRKS)
    hero_points: int = Field(0, ge=0, le=MOST_HERO_POINTS)
    aids: list[Aid] = Field(default_factory=list, max_length=MOST_AIDS)
    hirelings: list[Hireling] = Field(default_factory=list, max_length=MOST_HIRELINGS)
    surged_in: int = 0  # the fight that `surges_used` counts for
    surges_used: int = Field(0, ge=0)

    def lines(self, hired: Sequence[str] = ()) -> list[str]:
        """For the sheet; what is empty is left out. `hired` names the hirelings with sheets."""
        aids = (f"+{aid.bonus} from {safe(aid.by)}" for aid in self.aids)
        shown = {
            "Hero points": self.hero_points,
            "Stress": self.stress,
            "Quirks": ", ".join(map(safe, self.quirks)),
            "Aid waiting": listing(aids),
            "Hirelings": ", ".join([*map(safe, hired), *(each.words() for each in self.hirelings)]),
        }
        return [f"**{label}** {value}" for label, value in shown.items() if value]
