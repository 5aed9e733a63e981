"""Loot: treasure on the floor, until it is split, taken or stashed."""

from bot.play import tickets
from bot.play.rulesets import rules_here
from bot.rules.things import TaggedModel
from bot.store.transaction import Tx


class LootOffer(TaggedModel):
    """A table's result, which a press lays on the floor."""

    TAG = "LootOffer"

    text: str


def offer(tx: Tx, text: str) -> int:
    """A ticket for `as_loot_button`, or 0 where this plain text holds nothing like loot."""
    return tickets.issue(tx, LootOffer(text=text)) if rules_here(tx).treasure.xp else 0
