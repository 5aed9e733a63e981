"""The base of everything that a campaign stores."""

from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from bot.rules import slots
from bot.rules.text import NAME_LENGTH

Name = Annotated[str, Field(min_length=1, max_length=NAME_LENGTH)]


class StoredModel(BaseModel):
    """A piece of stored state. Unknown keys are errors, so nothing is dropped in silence."""

    model_config = ConfigDict(extra="forbid")


class NameRef(NamedTuple):
    """A user's or character's display name, with the ids that it refers to."""

    text: str
    user_id: int
    thing_id: int = 0


class TaggedModel(BaseModel):
    """An event, or a ticket's payload: stored beside a tag that says how to read it back."""

    # Logs and posted buttons hold it, so it never changes, whatever the class comes to be called.
    TAG: ClassVar[str]


class Thing(StoredModel):
    """A stored document. Its id is unique in its campaign and is never used again."""

    KIND: ClassVar[str]
    FORMAT: ClassVar[int] = 1
    # False for housekeeping that undo must never revert.
    JOURNALLED: ClassVar[bool] = True
    KINDS: ClassVar[dict[str, type["Thing"]]] = {}

    id: int = 0

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "KIND" in cls.__dict__:
            Thing.KINDS[cls.KIND] = cls

    @classmethod
    def upgrade(cls, body: dict[str, Any], from_format: int) -> dict[str, Any]:
        """Bring a body of an earlier `FORMAT` up to date."""
        return body

    def slot(self) -> str:
        """An indexed key that the thing can be looked up by."""
        return ""

    def title(self) -> str:
        """The name that lists and autocomplete show."""
        return str(getattr(self, "name", ""))

    def owner(self) -> int:
        """The user whose data this is, or 0 where it is the campaign's."""
        return 0

    def users(self) -> set[int]:
        """Every user whom the thing names."""
        return {self.owner()} - {0}

    def names(self) -> list[NameRef]:
        """The people and characters that it holds names of. The journal notes them by id."""
        return []

    def forget(self, user_id: int) -> None:
        """Remove every mention of a user who is not the owner."""


class Ticket(Thing):
    """Stored state for a button, where it won't fit in the custom id."""

    KIND = "ticket"
    JOURNALLED = False

    user_id: int
    purpose: str
    payload: str
    issued: float
    named_users: list[int] = []  # whom the payload names, for `/forget`

    def slot(self) -> str:
        return slots.ticket(self.issued)

    def owner(self) -> int:
        return self.user_id


class BoundTicket(Ticket):
    """A ticket issued with a change. Undo removes it too, so its button stops working."""

    KIND = "bound_ticket"
    JOURNALLED = True
