"""What the party owns together."""

from pydantic import Field

from bot.rules import slots
from bot.rules.sheets.character import MOST_ITEMS
from bot.rules.sheets.coins import Purse
from bot.rules.sheets.items import Item
from bot.rules.things import Thing


class Stash(Thing):
    KIND = "stash"

    coins: Purse = {}
    items: list[Item] = Field([], max_length=MOST_ITEMS)

    @property
    def name(self) -> str:
        return "The stash"

    def slot(self) -> str:
        return slots.STASH
