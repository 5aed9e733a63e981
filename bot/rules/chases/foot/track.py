"""The track: laying it, turning it up, the GM's cards on it, and its lanes."""

from dataclasses import dataclass

from bot.rules.chance import Rng
from bot.rules.chases.cards import Card
from bot.rules.chases.foot.deck import find_card
from bot.rules.chases.foot.places import next_place
from bot.rules.chases.foot.state import (
    MOST_LANES,
    CardColour,
    FootChase,
    News,
    Participant,
    Section,
    colour_of,
    lane_name,
)
from bot.rules.errors import Refusal, require_within
from bot.rules.events import Event, TextEvent
from bot.rules.text import listing, safe


@dataclass(frozen=True, slots=True)
class Verdict:
    """How some cards fare against a section."""

    total: int
    difficulty: int
    missing: list[CardColour]

    @property
    def passes(self) -> bool:
        return self.total >= self.difficulty and not self.missing

    @property
    def is_equal(self) -> bool:
        return self.passes and self.total == self.difficulty


def judge(section: Section, cards: list[Card]) -> Verdict:
    missing = [colour for colour in section.colours if colour not in map(colour_of, cards)]
    return Verdict(sum(card.rank for card in cards), section.difficulty, missing)


def require_lobby(chase: FootChase) -> None:
    if chase.stage != "lobby":
        raise Refusal("The chase has already begun.")


def require_begun(chase: FootChase) -> None:
    if chase.stage == "lobby":
        raise Refusal("The chase hasn't begun. Its GM presses **Begin**.")


def require_on_track(who: Participant) -> None:
    if who.status != "in":
        raise Refusal(f"{who.named} is no longer on the track.")


def set_up(chase: FootChase, setting: str, choice: str) -> Event:
    require_lobby(chase)
    # Read through the model, whose bounds then hold.
    frame = {"channel_id": 0, "gm_id": 0, "ruleset": ""}
    setattr(chase, setting, getattr(FootChase.model_validate(frame | {setting: choice}), setting))
    return TextEvent(text=f"The foot chase's {setting.replace('_', ' ')} is now {choice}.")


def deal_to_gm(chase: FootChase, rng: Rng) -> None:
    """One card a section and one a player, however those have changed since the last deal."""
    require_lobby(chase)
    chase.gm_hand += chase.laid[chase.length :]
    del chase.laid[chase.length :]
    due = chase.length + sum(bool(each.user_id) for each in chase.participants) - len(chase.laid)
    chase.gm_hand += chase.deck.deal(due - len(chase.gm_hand), rng)
    chase.deck.discard(chase.gm_hand[due:])
    del chase.gm_hand[due:]


def lay(chase: FootChase, code: str) -> Event:
    require_lobby(chase)
    card = find_card(chase.gm_hand, code)
    if len(chase.laid) == chase.length:
        raise Refusal("The whole track is laid. Press **Begin**, or **Take back** a card.")
    chase.gm_hand.remove(card)
    chase.laid.append(card)
    return TextEvent(text=f"The GM lays section {len(chase.laid)}.")


def take_back(chase: FootChase) -> Event:
    require_lobby(chase)
    if not chase.laid:
        raise Refusal("No card has been laid yet.")
    chase.gm_hand.append(chase.laid.pop())
    return TextEvent(text=f"The GM takes back section {len(chase.laid) + 1}.")


def finish_laying(chase: FootChase, rng: Rng) -> None:
    """Whatever the GM hasn't laid is laid at random."""
    deal_to_gm(chase, rng)
    while len(chase.laid) < chase.length:
        chase.laid.append(chase.gm_hand.pop(rng.below(len(chase.gm_hand))))
    _add_lane(chase, 0, 0, chase.laid)
    chase.laid = []


def turn_up(chase: FootChase, section: Section, before: Section | None, rng: Rng) -> list[Event]:
    if section.face_up:
        return []
    section.face_up = True
    runs_on = before.place if before and before.lane == section.lane else None
    section.place = next_place(chase, runs_on, rng)
    place = f": {safe(section.place.name)}" if section.place else ""
    return [News(text=f"Section {section.label} is the **{section.card}**{place}.")]


def spend(chase: FootChase, key: int, code: str, for_colour: bool) -> Event:
    require_begun(chase)
    section, card = chase.section(key), find_card(chase.gm_hand, code)
    colour = colour_of(card)
    if for_colour and colour in section.colours:
        raise Refusal(f"Section {section.label} needs a {colour} card already.")
    chase.gm_hand.remove(card)
    (section.coloured_by if for_colour else section.raised_by).append(card)
    effect = f"passing needs a **{colour}** card" if for_colour else f"difficulty **+{card.rank}**"
    return News(text=f"The GM plays the {card} on section {section.label}: {effect}.")


def split(chase: FootChase, key: int, rng: Rng) -> Event:
    section = chase.section(key)
    if not section.exits:
        raise Refusal("The track ends there. Open a lane from an earlier section.")
    lanes = {each.lane for each in chase.sections}
    require_within(MOST_LANES, len(lanes) + 1, "lanes on a track")
    lane = min(set(range(MOST_LANES)) - lanes)
    cards = chase.deck.deal(chase.length - section.depth - 1, rng)
    section.exits.append(_add_lane(chase, lane, section.depth + 1, cards))
    return News(text=f"The way splits: lane {lane_name(lane)} opens from section {section.label}.")


def joinable(chase: FootChase, section: Section) -> list[Section]:
    ahead = (each for each in chase.sections if each.depth == section.depth + 1)
    return [each for each in ahead if each.key not in section.exits]


def join_lanes(chase: FootChase, key: int, into_key: int) -> Event:
    """Lead a section into another lane. What then can't be reached leaves the track."""
    section, into = chase.section(key), chase.section(into_key)
    if into not in joinable(chase, section):
        raise Refusal("A section can only lead into the next section of another lane.")
    exits = {each.key: each.exits for each in chase.sections}
    exits[key] = [into_key, *section.exits[1:]]
    kept = _reached(exits, chase.sections[0].key)
    if stranded := [each.named for each in chase.on_track() if each.at not in kept]:
        raise Refusal(
            f"That would cut off {listing(stranded)}. Join the lanes further along instead."
        )
    section.exits = exits[key]
    lost = [each for each in chase.sections if each.key not in kept]
    chase.deck.discard(card for each in lost for card in each.cards())
    chase.sections = [each for each in chase.sections if each.key in kept]
    for each in chase.participants:
        each.at = each.at if each.at in kept else into_key
    return News(text=f"The lanes join: section {section.label} now leads to {into.label}.")


def ahead_of(chase: FootChase, key: int) -> set[int]:
    """This section and all that can be reached from it."""
    return _reached({each.key: each.exits for each in chase.sections}, key)


def _reached(exits: dict[int, list[int]], start: int) -> set[int]:
    reached: set[int] = set()
    frontier = {start}
    while frontier:
        reached |= frontier
        frontier = {onward for key in frontier for onward in exits[key]}
    return reached


def _add_lane(chase: FootChase, lane: int, depth: int, cards: list[Card]) -> int:
    first, chase.last_key = chase.last_key + 1, chase.last_key + len(cards)
    for at, card in enumerate(cards):
        exits = [first + at + 1] if first + at < chase.last_key else []
        section = Section(key=first + at, lane=lane, depth=depth + at, card=card, exits=exits)
        chase.sections.append(section)
    return first
