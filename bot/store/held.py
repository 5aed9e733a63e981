"""A thing that a transaction has in hand, and whether it has changed."""

from dataclasses import dataclass

from bot.rules.things import Thing
from bot.store import documents
from bot.store.journal import Version


@dataclass(slots=True)
class Held:
    thing: Thing
    stored: Version | None  # None for a thing made in this transaction
    deleted: bool = False

    def original(self) -> Thing | None:
        stored = self.stored
        return documents.decode(self.thing.KIND, stored.format, stored.body) if stored else None

    def is_stored_as(self, body: str) -> bool:
        if self.stored and self.stored.body == body:
            return True
        # A body from an earlier release differs by its missing defaults alone.
        original = self.original()
        return original is not None and documents.encode(original) == body
