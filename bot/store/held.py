"""A thing that a transaction has in hand, and whether it has changed."""

from dataclasses import dataclass, field

from bot.rules.things import Thing
from bot.store import documents
from bot.store.journal import Version


@dataclass(slots=True)
class Held:
    thing: Thing
    stored: Version | None  # None for a thing made in this transaction
    deleted: bool = False
    _original: Thing | None = field(default=None, init=False)
    _original_body: str = field(default="", init=False)

    def original(self) -> Thing | None:
        """As it was stored. Every caller gets the same copy, so none may alter it."""
        if self.stored and self._original is None:
            self._original = documents.decode(self.thing.KIND, self.stored.format, self.stored.body)
        return self._original

    def is_stored_as(self, body: str) -> bool:
        if self.stored and self.stored.body == body:
            return True
        # A body from an earlier release differs by its missing defaults alone.
        if not self._original_body and (original := self.original()):
            self._original_body = documents.encode(original)
        return self._original_body == body
