"""Who is in the chase, how fast they are, who plays them, and how they leave it."""

from bot.rules.chance import Rng
from bot.rules.chases.foot import hands
from bot.rules.chases.foot.state import (
    AVERAGE_SPEED_SCORE,
    MOST_PARTICIPANTS,
    MOST_SPEED,
    FootChase,
    News,
    Participant,
    Side,
)
from bot.rules.chases.foot.track import require_begun, require_lobby, require_on_track
from bot.rules.errors import Refusal, require_within
from bot.rules.events import Event, TextEvent


def speed_score(speed: int, average: int) -> int:
    return max(1, AVERAGE_SPEED_SCORE * speed // average)


def other_side(side: Side) -> Side:
    return "chaser" if side == "runner" else "runner"


def join(chase: FootChase, who: Participant, rng: Rng) -> Event:
    """A latecomer starts with the hindmost of their side, and plays from the next pick."""
    if twin := twin_of(chase, who):
        raise Refusal(f"{twin.named} is already in this chase.")
    require_within(MOST_PARTICIPANTS, len(chase.participants) + 1, "participants in a foot chase")
    chase.last_number += 1
    who.number = chase.last_number
    if chase.sections:
        places = [chase.section(each.at) for each in chase.on_track(who.side)]
        who.at = min(places or chase.sections, key=lambda section: section.depth).key
    chase.participants.append(who)
    if chase.stage == "picking":
        hands.draw_up(chase, who, rng)
    return _event(chase, f"{who.named} joins the {who.side}s.")


def twin_of(chase: FootChase, who: Participant) -> Participant | None:
    """The same character, or the same user where either of them has no sheet."""
    for other in chase.participants:
        same_user = who.user_id and who.user_id == other.user_id
        is_sheetless = any(each.is_guest or not each.character_ids for each in (who, other))
        if set(who.character_ids) & set(other.character_ids) or (same_user and is_sheetless):
            return other
    return None


def change_side(chase: FootChase, who: Participant) -> Event:
    require_lobby(chase)
    who.side = other_side(who.side)
    return _event(chase, f"{who.named} joins the {who.side}s.")


def set_speed(chase: FootChase, who: Participant, score: int) -> Event:
    require_within(MOST_SPEED, score, "for a speed score")
    who.speed = max(1, score)
    return _event(chase, f"{who.named} has a speed score of {who.speed}.")


def set_automatic(chase: FootChase, who: Participant, automatic: bool) -> Event:
    who.automatic = automatic
    if not automatic and len(who.hand) > 1:
        who.pick = None
    if who.user_id:
        return _event(chase, f"{who.named} {'goes on' if automatic else 'comes off'} autopilot.")
    by = "themselves" if automatic else "the GM"
    return _event(chase, f"{who.named} is now played by {by}.")


def set_keeps_hand(chase: FootChase, who: Participant, keeps: bool) -> Event:
    if who.user_id:
        raise Refusal("A player always keeps a hand.")
    if chase.stage == "bonus" and who is chase.up():
        raise Refusal(f"Finish {who.named}'s second card first.")
    who.keeps_hand, who.to_discard = keeps, None
    does = "keeps a hand, as a player does" if keeps else "turns up fresh cards each round"
    return _event(chase, f"{who.named} {does}.")


def remove(chase: FootChase, who: Participant) -> Event:
    _clear_away(chase, who)
    chase.participants.remove(who)
    return _event(chase, f"{who.named} leaves the chase.")


def stop(chase: FootChase, who: Participant, because: str = "") -> Event:
    """A runner is caught; a chaser is out."""
    require_begun(chase)
    require_on_track(who)
    _clear_away(chase, who)
    who.status = "caught" if who.side == "runner" else "out"
    fate = "**caught**" if who.side == "runner" else "**out** of the chase"
    return News(text=f"{who.named} {because}is {fate}.", heading="chase")


def decide(chase: FootChase, party_won: bool) -> None:
    """The GM says how it ends: the runners who are left all escape, or are all caught."""
    chase.ruled_party_won = party_won
    for who in chase.on_track("runner"):
        _clear_away(chase, who)
        who.status = "escaped" if party_won == (chase.party_side == "runner") else "caught"


def put_back(chase: FootChase, who: Participant, rng: Rng) -> Event:
    if who.status not in ("caught", "out"):
        raise Refusal(f"{who.named} is neither caught nor out.")
    who.status, who.is_slain = "in", False
    if chase.stage == "picking":
        hands.draw_up(chase, who, rng)
    return News(text=f"{who.named} is back in the chase.")


def _clear_away(chase: FootChase, who: Participant) -> None:
    if who is chase.up():
        chase.stage, chase.will_act = "card", False
    chase.order = [number for number in chase.order if number != who.number]
    hands.empty_hand(chase, who)
    chase.deck.discard([*who.bank, who.shown])
    who.bank, who.shown, who.advantages, who.disadvantages = [], None, 0, 0


def _event(chase: FootChase, text: str) -> Event:
    return TextEvent(text=text) if chase.stage == "lobby" else News(text=text)
