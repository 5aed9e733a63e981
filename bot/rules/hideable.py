"""The base of clocks and notes, which anyone may make and a GM may hide."""

from typing import ClassVar

from pydantic import Field

from bot.rules.things import Name, Thing


class Hideable(Thing):
    """Hidden and public ones are named and counted apart, so no refusal can betray one."""

    HIDDEN_SLOT: ClassVar[str]
    MOST: ClassVar[int]  # public ones in a campaign, and as many hidden

    name: Name
    hidden: bool = False
    owner_id: int = Field(0, ge=0)  # 0 where it is the campaign's

    def slot(self) -> str:
        return self.HIDDEN_SLOT if self.hidden else ""

    def owner(self) -> int:
        return self.owner_id
