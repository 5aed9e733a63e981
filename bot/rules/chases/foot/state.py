"""A foot chase as it is stored."""

from collections.abc import Hashable
from typing import Literal

from pydantic import Field

from bot.rules.chases.cards import Card
from bot.rules.chases.foot.deck import Deck
from bot.rules.chases.npcs import SpeedScale
from bot.rules.errors import Refusal
from bot.rules.events import TextEvent
from bot.rules.scene import Scene
from bot.rules.text import bold
from bot.rules.things import NameRef, StoredModel

FEWEST_SECTIONS, MOST_SECTIONS = 3, 12
MOST_HEAD_START = 2
MOST_PARTICIPANTS = 20
MOST_LANES = 5
MOST_SPEED = 10
MOST_EDGES = 10
MOST_IN_HAND = 20
AVERAGE_SPEED_SCORE = 3
NPC_SPEEDS = SpeedScale(usual=1, fast=2, most=MOST_SPEED)

Side = Literal["runner", "chaser"]
Status = Literal["in", "escaped", "caught", "out"]
CardColour = Literal["red", "black"]
Terrain = Literal["city", "forest", "dungeon", "wasteland", "described"]
# "card" to "discard" are the steps of one turn. A chase is "paused" between rounds when
# everyone left plays by themselves.
Stage = Literal["lobby", "picking", "card", "bonus", "action", "discard", "paused"]
TURN_STAGES: tuple[Stage, ...] = ("card", "bonus", "action", "discard")


class News(TextEvent):
    """A public line that the board retells."""

    TAG = "Told"


def colour_of(card: Card) -> CardColour:
    return "red" if card.is_red else "black"


def lane_name(lane: int) -> str:
    return "ABCDE"[lane]


class Place(StoredModel):
    name: str
    line: str = ""
    runs_on: int = 0  # how many more sections it covers


class Section(StoredModel):
    key: int
    lane: int
    depth: int  # 0 is the start
    card: Card
    face_up: bool = False
    exits: list[int] = []  # the straight way first; none from the last section
    place: Place | None = None
    raised_by: list[Card] = []  # the GM's cards, spent for their value
    coloured_by: list[Card] = []  # or for their colour

    @property
    def label(self) -> str:
        return f"{self.depth + 1}{lane_name(self.lane) if self.lane else ''}"

    @property
    def added(self) -> int:
        return sum(card.rank for card in self.raised_by)

    @property
    def difficulty(self) -> int:
        return self.card.rank + self.added

    @property
    def colours(self) -> list[CardColour]:
        return sorted({colour_of(card) for card in self.coloured_by})

    def cards(self) -> list[Card]:
        return [self.card, *self.raised_by, *self.coloured_by]


class Participant(StoredModel):
    number: int = 0  # on their token; never used again in this chase
    name: str
    side: Side
    user_id: int = 0  # 0 is an NPC
    character_ids: list[int] = []  # several for a group of monsters
    is_guest: bool = False  # their sheet is only lent for this chase
    count: int = 1
    speed: int = AVERAGE_SPEED_SCORE
    keeps_hand: bool = True  # False turns up fresh cards each round
    automatic: bool = False
    status: Status = "in"
    is_slain: bool = False
    at: int = 0  # a section's key
    hand: list[Card] = []
    pick: Card | None = None  # still in the hand
    pick_carries_move: bool = False  # they chose their card, so the usual move needs no press
    asks_to_act: bool = False  # their next turn waits for them, whatever they pick
    to_discard: Card | None = None  # still in the hand, until their turn ends
    shown: Card | None = None
    bank: list[Card] = []
    advantages: int = 0
    disadvantages: int = 0

    @property
    def title(self) -> str:
        return f"{self.name} ×{self.count}" if self.count > 1 else self.name

    @property
    def named(self) -> str:
        return bold(self.title)

    @property
    def banked(self) -> int:
        return sum(card.rank for card in self.bank)


class FootChase(Scene):
    KIND = "foot_chase"
    TAKES_TURNS = True

    length: int = Field(6, ge=FEWEST_SECTIONS, le=MOST_SECTIONS)
    head_start: int = Field(0, ge=0, le=MOST_HEAD_START)
    terrain: Terrain = "city"
    average_speed: int = Field(30, ge=1)
    party_side: Side = "runner"
    deck: Deck = Field(default_factory=Deck)
    gm_hand: list[Card] = []
    laid: list[Card] = []  # the track so far, in the lobby
    sections: list[Section] = []
    participants: list[Participant] = []
    stage: Stage = "lobby"
    order: list[int] = []  # the numbers of those yet to finish their turn; the first is up
    will_act: bool = False  # whoever is up asked for their action
    just_left: int = 0  # the section that an equal card took them out of
    story: list[str] = []
    last_key: int = 0
    last_number: int = 0
    gm_changes: int = 0  # on the GM's controls, so that a double press counts once
    ruled_party_won: bool | None = None  # where the GM said how it ended

    def step(self) -> Hashable:
        # End turn, on the action's screen, must still work after an attack made elsewhere.
        stage = "action" if self.stage == "discard" else self.stage
        return self.round, stage, tuple(self.order[:1]), self.ended

    def party_won(self) -> bool | None:
        """Unless the GM ruled, a party wins only if all of it escapes, or none of its quarry."""
        if self.ruled_party_won is not None:
            return self.ruled_party_won
        fates = {each.status for each in self.participants if each.side == "runner"}
        if not fates or "in" in fates:
            return None
        return fates == {"escaped" if self.party_side == "runner" else "caught"}

    def section(self, key: int) -> Section:
        for section in self.sections:
            if section.key == key:
                return section
        raise Refusal("That section is no longer on the track.")

    def participant(self, number: int) -> Participant:
        for each in self.participants:
            if each.number == number:
                return each
        raise Refusal("They are no longer in this chase.")

    def on_track(self, side: Side | None = None) -> list[Participant]:
        still_in = (each for each in self.participants if each.status == "in")
        return [each for each in still_in if side in (None, each.side)]

    def up(self) -> Participant | None:
        is_turn = self.stage in TURN_STAGES and self.order and not self.ended
        return self.participant(self.order[0]) if is_turn else None

    def yet_to_pick(self) -> list[Participant]:
        is_picking = self.stage == "picking" and not self.ended
        return [each for each in self.on_track() if is_picking and each.pick is None]

    def waiting_for(self) -> list[Participant]:
        return [up] if (up := self.up()) else self.yet_to_pick()

    def awaited(self) -> list[int]:
        if self.ended or self.stage == "lobby":
            return []
        users = [each.user_id or self.gm_id for each in self.waiting_for()] or [self.gm_id]
        return [user for user in dict.fromkeys(users) if user]

    def member_ids(self) -> set[int]:
        return {number for each in self.participants for number in each.character_ids}

    def within_reach(self, attacker_id: int) -> set[int]:
        places = {each.at for each in self.on_track() if attacker_id in each.character_ids}
        near = (each for each in self.on_track() if each.at in places)
        return {number for each in near for number in each.character_ids}

    def names(self) -> list[NameRef]:
        return [
            NameRef(each.name, each.user_id, *each.character_ids[:1]) for each in self.participants
        ]

    def forget(self, user_id: int) -> None:
        """Their token stays, nameless and in the GM's hands, so no turn is left hanging."""
        super().forget(user_id)
        for each in self.participants:
            if each.user_id == user_id:
                each.user_id, each.name = 0, "Somebody"
        self.story = []
