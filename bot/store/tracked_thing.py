"""A thing that a transaction has loaded, and whether it has changed."""

from dataclasses import dataclass, field

from bot.rules.things import Thing
from bot.store import documents
from bot.store.journal import StoredVersion


@dataclass(slots=True)
class TrackedThing:
    thing: Thing
    stored: StoredVersion | None  # None for a thing made in this transaction
    deleted: bool = False
    # What undo put back. It is saved byte for byte, since earlier entries' edits need that.
    restored: StoredVersion | None = None
    _original: Thing | None = field(default=None, init=False)

    def original(self) -> Thing | None:
        """As it was stored. Every caller gets the same copy, so none may alter it."""
        if self.stored and self._original is None:
            self._original = documents.decode(self.thing.KIND, self.stored.format, self.stored.body)
        return self._original

    def version(self) -> StoredVersion | None:
        """What should be stored now; None where it is deleted."""
        if self.deleted:
            return None
        kind, body = self.thing.KIND, documents.encode(self.thing)
        if (known := self.restored or self.stored) is None:
            return StoredVersion(self.thing.FORMAT, body)
        if known.body == body:
            return known
        # A body from an earlier release differs by its missing defaults alone.
        then = (
            documents.decode(kind, known.format, known.body) if self.restored else self.original()
        )
        return (
            known
            if then and documents.encode(then) == body
            else StoredVersion(self.thing.FORMAT, body)
        )
