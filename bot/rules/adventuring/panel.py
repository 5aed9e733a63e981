"""What the exploring panel shows. Unless it is secret, the whole table may see all of it."""

from dataclasses import dataclass

from bot.rules.adventuring.delve import Delve
from bot.rules.adventuring.game_time import GameTime
from bot.rules.events import Event
from bot.rules.rulesets.ruleset import Ruleset


@dataclass(frozen=True, slots=True)
class Panel:
    delve: Delve
    rules: Ruleset
    time: GameTime
    events: list[Event]
    secret: bool
    table_name: str
    holder_name: str  # of whoever holds the light
    next_ending: tuple[int, str] | None  # when the next timed thing ends, and what it is
    has_waiting_encounter: bool  # one that has been rolled, and not yet dealt with
    is_encounter: bool = False
