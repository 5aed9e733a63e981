"""A progress clock, and what happens to one."""

from dataclasses import dataclass
from typing import Self

from pydantic import Field, model_validator

from bot.rules import slots
from bot.rules.errors import Refusal
from bot.rules.hideable import Hideable
from bot.rules.text import bold

LEAST_SEGMENTS, USUAL_SEGMENTS, MOST_SEGMENTS = 2, 6, 20
MOST_CLOCKS = 50


class Clock(Hideable):
    KIND = "clock"
    HIDDEN_SLOT = slots.HIDDEN_CLOCK
    MOST = MOST_CLOCKS

    size: int = Field(ge=LEAST_SEGMENTS, le=MOST_SEGMENTS)
    ticks: int = Field(0, ge=0, le=MOST_SEGMENTS)

    @model_validator(mode="after")
    def _ticks_fit(self) -> Self:
        if self.ticks > self.size:
            raise ValueError("should have no more `ticks` than its `size`")
        return self

    @property
    def is_full(self) -> bool:
        return self.ticks == self.size

    @property
    def progress(self) -> str:
        return f"{self.ticks} of {self.size}"

    @property
    def subject(self) -> str:
        """Markdown that starts a sentence about it."""
        return f"The {'hidden ' * self.hidden}clock {bold(self.name)}"


@dataclass(frozen=True, slots=True)
class ClockChange:
    clock: Clock
    was: str = ""  # its progress before, if that has changed
    filled: bool = False
    gm_ids: tuple[int, ...] = ()  # the other GMs to call, if it filled in public


def require_valid(size: int, ticks: int) -> None:
    if not LEAST_SEGMENTS <= size <= MOST_SEGMENTS:
        raise Refusal(f"A clock has {LEAST_SEGMENTS} to {MOST_SEGMENTS} segments, not {size}.")
    if not 0 <= ticks <= size:
        raise Refusal(
            f"A clock of {size} segments holds 0 to {size} ticks, not {ticks}. "
            "Give another `ticks:` or `size:`."
        )
