"""What the table may see of a foot chase: no hand, no pick and no face-down card."""

from dataclasses import dataclass

from bot.rules.chases.cards import Card
from bot.rules.chases.foot import rounds, turns
from bot.rules.chases.foot.state import (
    CardColour,
    FootChase,
    Participant,
    Section,
    Side,
    Stage,
    Status,
    Terrain,
)
from bot.rules.chases.foot.track import Verdict


@dataclass(frozen=True, slots=True)
class SectionView:
    key: int
    label: str
    lane: int
    depth: int
    exits: tuple[int, ...]
    card: Card | None = None  # None while it is face down
    added: int = 0
    colours: tuple[CardColour, ...] = ()
    place: str = ""
    line: str = ""

    @property
    def needs(self) -> str:
        points = str(self.card.rank + self.added) if self.card else f"? + {self.added}"
        return f"{points} with {' and '.join(self.colours)}" if self.colours else points


@dataclass(frozen=True, slots=True)
class TokenView:
    number: int
    name: str
    side: Side
    status: Status
    at: int
    speed: int
    user_id: int
    automatic: bool
    held: int
    shown: Card | None
    bank: tuple[Card, ...]
    advantages: int
    disadvantages: int
    is_awaited: bool
    is_slain: bool

    @property
    def banked(self) -> int:
        return sum(card.rank for card in self.bank)


@dataclass(frozen=True, slots=True)
class TurnView:
    who: TokenView
    verdict: Verdict
    ways: list[int]


@dataclass(frozen=True, slots=True)
class FootView:
    round: int
    stage: Stage
    ended: bool
    outcome: str  # Markdown; empty unless no runner is left
    party_won: bool | None
    length: int
    head_start: int
    terrain: Terrain
    party_side: Side
    gm_cards: int
    sections: list[SectionView]
    tokens: list[TokenView]
    order: list[TokenView]
    turn: TurnView | None
    story: list[str]

    @property
    def in_lobby(self) -> bool:
        return self.stage == "lobby"

    @property
    def headline(self) -> str:
        if not self.ended:
            return "Who runs, who chases?" if self.in_lobby else f"Round {self.round}"
        fates = {each.status for each in self.tokens if each.side == "runner"}
        if fates == {"escaped", "caught"}:
            return "Some got away!"
        return f"{fates.pop().capitalize()}!" if fates and self.outcome else "Chase over"

    @property
    def are_chasers_gone(self) -> bool:
        return {each.status for each in self.tokens if each.side == "chaser"} == {"out"}

    def section(self, key: int) -> SectionView:
        return next(each for each in self.sections if each.key == key)

    def lanes(self) -> list[int]:
        return sorted({each.lane for each in self.sections})

    def standing_on(self, section: SectionView) -> list[TokenView]:
        return [each for each in self.tokens if each.status == "in" and each.at == section.key]

    def occupied(self) -> list[SectionView]:
        """The leaders' section first."""
        found = (each for each in self.sections if self.standing_on(each))
        return sorted(found, key=lambda each: (-each.depth, each.lane))

    def groups_off_track(self) -> dict[str, list[TokenView]]:
        if self.in_lobby:
            sides = {"Runners": "runner", "Chasers": "chaser"}
            return {
                name: [t for t in self.tokens if t.side == side] for name, side in sides.items()
            }
        fates = ("escaped", "caught", "out")
        groups = {fate.capitalize(): [t for t in self.tokens if t.status == fate] for fate in fates}
        return {name: tokens for name, tokens in groups.items() if tokens}


def public_view(chase: FootChase) -> FootView:
    awaited = {each.number for each in chase.waiting_for()}
    tokens = {each.number: _token(each, each.number in awaited) for each in chase.participants}
    is_decided = chase.ended and chase.stage != "lobby" and not chase.on_track("runner")
    turn = None
    if up := chase.up():
        turn = TurnView(tokens[up.number], turns.verdict_on(chase, up), turns.ways_on(chase, up))
    return FootView(
        round=chase.round,
        stage=chase.stage,
        ended=chase.ended,
        outcome=rounds.outcome(chase) if is_decided else "",
        party_won=chase.party_won(),
        length=chase.length,
        head_start=chase.head_start,
        terrain=chase.terrain,
        party_side=chase.party_side,
        gm_cards=len(chase.gm_hand),
        sections=[*map(_section, chase.sections)] or _unlaid(chase.length),
        tokens=list(tokens.values()),
        order=[] if chase.ended else [tokens[number] for number in chase.order],
        turn=turn,
        story=chase.story,
    )


def _unlaid(length: int) -> list[SectionView]:
    return [
        SectionView(key, str(key), 0, key - 1, (key + 1,) if key < length else ())
        for key in range(1, length + 1)
    ]


def _section(section: Section) -> SectionView:
    return SectionView(
        key=section.key,
        label=section.label,
        lane=section.lane,
        depth=section.depth,
        exits=tuple(section.exits),
        card=section.card if section.face_up else None,
        added=section.added,
        colours=tuple(section.colours),
        place=section.place.name if section.place else "",
        line=section.place.line if section.place else "",
    )


def _token(who: Participant, is_awaited: bool) -> TokenView:
    return TokenView(
        number=who.number,
        name=who.title,
        side=who.side,
        status=who.status,
        at=who.at,
        speed=who.speed,
        user_id=who.user_id,
        automatic=who.automatic,
        held=len(who.hand),
        shown=who.shown,
        bank=tuple(who.bank),
        advantages=who.advantages,
        disadvantages=who.disadvantages,
        is_awaited=is_awaited,
        is_slain=who.is_slain,
    )
