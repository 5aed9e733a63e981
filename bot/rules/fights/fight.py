"""A fight as it is stored: who is in it, their order, and whose turn it is."""

from collections.abc import Hashable
from typing import Literal

from pydantic import Field

from bot.rules.scene import Scene
from bot.rules.things import NameRef, StoredModel

MOST_COMBATANTS = 60
Side = Literal["party", "foes"]
SIDES: tuple[Side, ...] = ("foes", "party")
MoraleCause = Literal["death", "half"]
MoraleChoice = Literal["fled", "surrendered", "steady"]
MORALE_CHOICES: tuple[MoraleChoice, ...] = ("fled", "surrendered", "steady")
# The higher acts earlier, and all who share one take their turn together.
Rank = tuple[int, int, int]


class Combatant(StoredModel):
    thing_id: int
    name: str
    side: Side
    user_id: int = 0  # 0 is played by the fight's GM
    band: int = 0  # in order of arrival; monsters added together share one, and one initiative roll
    rank: Rank | None = None  # None until the order has been rolled
    rolled: str = ""  # Markdown: the roll for that place, shown until the turn changes
    is_out: bool = False  # down, fled or surrendered
    morale: MoraleChoice | Literal["broken"] = "steady"  # broken until the GM has picked
    readying: list[str] = []  # the slow attacks announced this round
    parting: str = ""  # a monster's final condition, since its sheet is then deleted
    hidden: bool = False  # only the fight's GM knows of it, until it is revealed
    target_id: int = 0  # whom it last attacked
    reveal_as: str = ""  # a hidden monster's name, before it is numbered
    pinned: Rank | None = None  # a place that the GM chose, which is never rolled
    has_attacked: bool = False  # this round
    defences: int = 0  # the blows that wait for its defence roll

    @property
    def has_given_up(self) -> bool:
        return self.morale in ("fled", "surrendered")

    @property
    def is_down(self) -> bool:
        return self.is_out and not self.has_given_up


class MoraleCheck(StoredModel):
    side: Side
    causes: list[MoraleCause] = Field(min_length=1, max_length=2)
    rolled: int = Field(0, ge=0, le=12)  # the GM's secret; 0 where nobody had morale to check
    fallen_ids: list[int] = []  # who was down at the time
    broken_ids: list[int] = []


class Fight(Scene):
    KIND = "fight"
    FAMILY = "fight"
    TAKES_TURNS = True

    combatants: list[Combatant] = []
    vehicle_ids: list[int] = []  # they can be hit, but take no turn
    ambushers: Side | None = None
    in_ambush: bool = False  # `round` is still 0
    turn: Rank | None = None
    done: list[int] = []  # who has finished a turn this round, in that order
    news: list[str] = []  # Markdown: the events of the latest change of turn
    chase_id: int = 0  # the chase that either side fled into
    is_fleeing: bool = False  # that chase is still on, and the fight waits for it
    morale_checks: list[MoraleCheck] = Field([], max_length=4)

    @property
    def has_begun(self) -> bool:
        return self.round > 0 or self.in_ambush

    @property
    def is_won(self) -> bool:
        return self.has_begun and self.has_fallen("foes")

    def has_fallen(self, side: Side) -> bool:
        return bool(self.side(side)) and all(each.is_out for each in self.side(side))

    def visible(self) -> list[Combatant]:
        """The hidden take no turn and are in no count, since either would give them away."""
        return [each for each in self.combatants if not each.hidden]

    def defenders(self) -> list[Combatant]:
        return [each for each in self.visible() if each.defences and not self.ended]

    def broken(self) -> list[Combatant]:
        """Those for whom the GM has yet to pick: flee, surrender or fight on."""
        if self.ended or self.is_fleeing or self.is_won:
            return []
        return [each for each in self.visible() if each.morale == "broken"]

    def quarry(self) -> list[Combatant]:
        """The foes who have fled, once no other holds the party back."""
        return [each for each in self.side("foes") if each.morale == "fled" and self.is_won]

    def combatant(self, thing_id: int) -> Combatant | None:
        return next((each for each in self.combatants if each.thing_id == thing_id), None)

    def side(self, side: Side) -> list[Combatant]:
        return [each for each in self.visible() if each.side == side]

    def is_surprised(self, character_id: int) -> bool:
        combatant = self.combatant(character_id)
        return self.in_ambush and combatant is not None and combatant.side != self.ambushers

    def in_turn(self) -> list[Combatant]:
        """Everyone whose turn this is, finished or not."""
        if self.ended or self.is_fleeing:
            return []
        if self.in_ambush and self.ambushers:
            return self.side(self.ambushers)
        return [each for each in self.visible() if self.turn and each.rank == self.turn]

    def up(self) -> list[Combatant]:
        """Those who have yet to finish this turn."""
        waiting = (each for each in self.in_turn() if each.thing_id not in self.done)
        return [each for each in waiting if not each.is_out]

    def step(self) -> Hashable:
        return self.round, self.in_ambush, self.turn, self.is_fleeing, self.ended

    def awaited(self) -> list[int]:
        if self.ended or self.is_fleeing:
            return []
        users = [each.user_id or self.gm_id for each in self.defenders()]
        return [user for user in dict.fromkeys(users + self.users_up()) if user]

    def users_up(self) -> list[int]:
        """It falls to the GM to end a fight that is won, or a turn that nobody can take."""
        if self.is_won or (self.has_begun and not self.up()):
            return [self.gm_id]
        # Foes that have attacked leave the GM nothing to do until the defences are rolled.
        is_defending = bool(self.defenders())
        users = [
            each.user_id or self.gm_id
            for each in self.up()
            if each.user_id or not (is_defending and each.has_attacked)
        ]
        return [*users, self.gm_id] if self.broken() else users

    def within_reach(self, attacker_id: int) -> set[int]:
        here = {each.thing_id for each in self.visible() if each.morale != "fled"}
        return here | set(self.vehicle_ids)

    def member_ids(self) -> set[int]:
        return {each.thing_id for each in self.combatants} | set(self.vehicle_ids)

    def names(self) -> list[NameRef]:
        return [NameRef(each.name, each.user_id, each.thing_id) for each in self.combatants]

    def forget(self, user_id: int) -> None:
        super().forget(user_id)
        self.combatants = [each for each in self.combatants if each.user_id != user_id]
        self.news = []
