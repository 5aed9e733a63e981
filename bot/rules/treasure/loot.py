"""Treasure on the floor, and the value of what has been picked up."""

from typing import Literal

from pydantic import Field

from bot.rules import slots
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets import coins
from bot.rules.sheets.coins import Purse
from bot.rules.sheets.items import Item
from bot.rules.sheets.worth import worth_note
from bot.rules.text import bold, safe
from bot.rules.things import StoredModel, Thing

MOST_LOOT_ITEMS = 25
MOST_PILES = 25  # in a channel
MOST_CLAIMS = 10
MOST_HAUL = 10**12
CLAIM_LENGTH = 300


class Claim(StoredModel):
    """Something that left a pile, for its message to show."""

    how: Literal["split", "take", "stash"]
    what: str = Field(max_length=CLAIM_LENGTH)  # plain text
    taker_id: int = 0


class Loot(Thing):
    """One pile."""

    KIND = "loot"

    channel_id: int
    coins: Purse = {}
    items: list[Item] = Field([], max_length=MOST_LOOT_ITEMS)
    rolls: str = Field("", max_length=1000)  # Markdown: the dice that made it
    claims: list[Claim] = Field([], max_length=MOST_CLAIMS)  # the latest

    @property
    def name(self) -> str:
        return "The loot"

    @property
    def is_empty(self) -> bool:
        return not (self.coins or self.items)

    def slot(self) -> str:
        return slots.loot(self.channel_id)

    def value(self, rules: Ruleset) -> int:
        """In the smallest coin."""
        return coins.value(self.coins, rules) + sum(each.worth * each.count for each in self.items)

    def lines(self, rules: Ruleset) -> list[str]:
        """The coins and then each item, as Markdown."""
        money = [bold(coins.format_coins(self.coins, rules))] if self.coins else []
        described = ((each.label(), safe(worth_note(each, rules))) for each in self.items)
        return money + [", ".join(filter(None, each)) for each in described]


class Haul(Thing):
    """The treasure that has been picked up since the party last went home."""

    KIND = "haul"

    value: int = Field(0, ge=0, le=MOST_HAUL)  # in the smallest coin

    def title(self) -> str:
        return "the treasure found"
