"""An encounter: what a table's entry says is here, and what the party has done about it."""

from typing import Annotated

from pydantic import Field

from bot.rules import slots
from bot.rules.bestiary.stat_block import StatBlock
from bot.rules.text import bold
from bot.rules.things import Name, StoredModel, TaggedModel, Thing

MOST_KINDS = 10
MOST_COUNT = 10_000
MOST_DOUBTS = 6
MOST_DOUBT_TEXT = 300
MOST_TEXT = 3000
MOST_KEPT = 10  # in a channel; an older one's buttons stop working


class MonsterGroup(StoredModel):
    name: Name
    count: int = Field(ge=1, le=MOST_COUNT)
    block: StatBlock | None = None  # where the GM typed one that the bestiary doesn't have

    def line(self) -> str:
        return f"{bold(self.name)} ×{self.count:,}"


class Sighting(StoredModel):
    """An entry as it was rolled, and the monsters that it names."""

    text: str = Field("", max_length=MOST_TEXT)  # Markdown
    groups: list[MonsterGroup] = Field([], max_length=MOST_KINDS)
    # In Markdown: what was guessed or left out in reading the entry.
    doubts: list[Annotated[str, Field(max_length=MOST_DOUBT_TEXT)]] = Field(
        [], max_length=MOST_DOUBTS
    )
    loot_ticket: int = Field(0, ge=0)


class TableSighting(TaggedModel):
    """A result of `/table roll`. It becomes an `Encounter` when one of its buttons is pressed."""

    TAG = "TableSighting"

    sighting: Sighting
    by_gm: bool
    secret: bool


class Encounter(Thing):
    KIND = "encounter"

    channel_id: int
    sighting: Sighting = Sighting()
    gm_id: int = 0  # who runs its fight or chase; 0 where a player rolled it
    table_id: int = 0  # the place's table, which Roll again rolls
    delve_step: int | None = Field(None, ge=0)  # when it came up, until the party goes on
    ticket_id: int = 0  # the `TableSighting` that it came from
    is_met: bool = False  # the players know who is here
    is_shown: bool = False  # they have read the entry too
    has_reacted: bool = False
    fight_id: int = 0
    chase_id: int = 0

    def slot(self) -> str:
        return slots.encounter(self.channel_id)

    def title(self) -> str:
        return "the encounter"

    def users(self) -> set[int]:
        return {self.gm_id} - {0}

    def forget(self, user_id: int) -> None:
        if self.gm_id == user_id:
            self.gm_id = 0
