"""The base class of the three chases and the fight, and the record of a scene's message."""

from collections.abc import Hashable
from typing import ClassVar, Literal

from bot.rules import slots
from bot.rules.errors import Refusal
from bot.rules.things import Thing

SceneFamily = Literal["chase", "fight"]
_LEAST_MISSED = 3


class StalePress(Refusal):
    """An outdated button was pressed by someone who is awaited. They get the current ones."""

    def __init__(self, message: str, scene_id: int) -> None:
        super().__init__(message)
        self.scene_id = scene_id


class Scene(Thing):
    """A game in one channel. Each game subclasses it, with a `KIND` of its own."""

    FAMILY: ClassVar[SceneFamily] = "chase"
    # True where players act one after another, so that each is pinged on their turn.
    TAKES_TURNS: ClassVar[bool] = False

    channel_id: int
    gm_id: int
    ruleset: str  # for those who join with no sheet
    revision: int = 0
    round: int = 0  # 0 is the lobby
    ended: bool = False

    def slot(self) -> str:
        return slots.scene(self.FAMILY, self.channel_id, self.ended)

    def title(self) -> str:
        return f"the {self.FAMILY}"

    def step(self) -> Hashable:
        """Changes whenever the buttons already posted should become stale."""
        return self.round, self.ended

    def awaited(self) -> list[int]:
        """The users whom play is waiting for."""
        return []

    def awaited_players(self) -> list[int]:
        """Those whom a deadline is for: all who are awaited, but a GM with no character here."""
        gm_plays = any(each.user_id == self.gm_id for each in self.names())
        left_out = (0,) if gm_plays else (0, self.gm_id)
        return [user for user in dict.fromkeys(self.awaited()) if user not in left_out]

    def party_won(self) -> bool | None:
        """How a chase came out. None while it runs, or if it ended with no result."""
        return None

    def member_ids(self) -> set[int]:
        """The characters, monsters and vehicles that have joined."""
        return set()

    def within_reach(self, attacker_id: int) -> set[int]:
        """The members whom this one can attack."""
        return self.member_ids()

    def users(self) -> set[int]:
        return {self.gm_id, *(each.user_id for each in self.names())} - {0}

    def forget(self, user_id: int) -> None:
        if self.gm_id == user_id:
            self.gm_id = 0


class Board(Thing):
    """The message that shows a scene. Undo never reverts it, so a stale button stays stale."""

    KIND = "board"
    JOURNALLED = False

    scene_id: int
    channel_id: int
    phase: int = 1
    phase_began: float = 0
    message_id: int = 0
    posted: float = 0
    call_id: int = 0  # the message that last called a player to their turn
    asked_for_permissions: bool = False  # The GM has been told what the bot lacks here.
    deadline: float = 0  # when the usual choice is made for those awaited
    timer: float = 0  # when the reminder is due, and after that the deadline
    missed: int = 0  # the deadlines that have passed since anyone played

    def is_abandoned(self, scene: Scene) -> bool:
        """Whether so many deadlines have passed in a row that everyone has had a chance."""
        return self.missed >= max(_LEAST_MISSED, len(scene.users()))

    def slot(self) -> str:
        return slots.board(self.scene_id)
