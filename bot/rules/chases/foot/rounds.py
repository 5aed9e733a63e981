"""Begin a foot chase, deal its rounds, and play the steps that need no input."""

from bot.rules.chance import Rng
from bot.rules.chases.foot import automatic, hands, track
from bot.rules.chases.foot.deck import precedence
from bot.rules.chases.foot.state import FootChase, News, Participant, Status
from bot.rules.errors import Refusal
from bot.rules.events import Event, TextEvent
from bot.rules.text import listing

# The board retells all that one press brought about, and never fewer or more lines than these.
_FEWEST_LINES, _MOST_LINES = 5, 30


def begin(chase: FootChase, rng: Rng) -> list[Event]:
    track.require_lobby(chase)
    if not chase.on_track("runner"):
        raise Refusal("Nobody is running yet. Press **Join runners**, or **Add NPCs** who run.")
    track.finish_laying(chase, rng)
    runners = [each.named for each in chase.on_track("runner")]
    chasers = [each.named for each in chase.on_track("chaser")]
    after = f", with {listing(chasers)} behind" if chasers else ""
    text = f"A foot chase begins: {listing(runners)} on the run{after}."
    events: list[Event] = [TextEvent(text=text, heading="chase")]
    before = None
    for section in chase.sections[: chase.head_start + 1]:
        events += track.turn_up(chase, section, before, rng)
        before = section
    for each in chase.participants:
        each.at = chase.sections[chase.head_start if each.side == "runner" else 0].key
    _deal(chase, rng)
    return events


def next_round(chase: FootChase, rng: Rng) -> Event:
    if chase.stage != "paused":
        raise Refusal("This round isn't over yet.")
    _deal(chase, rng)
    return TextEvent(text=f"The foot chase goes on to round {chase.round}.")


def advance_automatically(chase: FootChase, rng: Rng, tackle: automatic.Tackle) -> list[Event]:
    """Play on until somebody has a choice to make."""
    events: list[Event] = []
    while not chase.ended and chase.stage != "lobby":
        if not chase.on_track("runner"):
            chase.ended = True
            events.append(ending(chase))
        elif chase.stage == "picking":
            for who in chase.yet_to_pick():
                who.pick = hands.best_card(chase, who) if who.automatic else None
            if chase.yet_to_pick():
                break
            events.append(_show_cards(chase))
        elif up := chase.up():
            if not (up.automatic or automatic.is_move_carried(chase, up)):
                break
            events += automatic.take_step(chase, up, rng, tackle)
        elif all(each.automatic for each in chase.on_track()):
            # With nobody to wait for, the whole chase would be over in one press.
            chase.stage = "paused"
            break
        else:
            _deal(chase, rng)
    return events


def choose_for_awaited(chase: FootChase, rng: Rng, tackle: automatic.Tackle) -> list[Event]:
    """Pick for those who haven't, or play out one turn. The GM alone is always waited for."""
    if not any(each.user_id for each in chase.waiting_for()):
        return []
    if (up := chase.up()) is None:
        return [hands.pick_for_the_rest(chase)]
    events: list[Event] = []
    while chase.up() is up:
        events += automatic.take_step(chase, up, rng, tackle)
    return events


def ending(chase: FootChase) -> Event:
    return TextEvent(text=f"The foot chase ends. {outcome(chase)}", heading="chase")


def retell(chase: FootChase, events: list[Event]) -> None:
    if lines := [event.line() for event in events if isinstance(event, News)]:
        kept = min(_MOST_LINES, max(_FEWEST_LINES, len(lines)))
        chase.story = [*chase.story, *lines][-kept:]


def outcome(chase: FootChase) -> str:
    def those(status: Status, word: str) -> str:
        names = [each.named for each in chase.participants if each.status == status]
        return f"{word}: {listing(names)}. " if names else ""

    return (those("escaped", "Escaped") + those("caught", "Caught")).strip() or "Nobody ran."


def _deal(chase: FootChase, rng: Rng) -> None:
    chase.round, chase.stage = chase.round + 1, "picking"
    for who in chase.on_track():
        hands.draw_up(chase, who, rng)


def _show_cards(chase: FootChase) -> Event:
    shown: list[tuple[tuple[int, int], Participant]] = []
    for who in chase.on_track():
        assert who.pick
        who.shown, who.pick = hands.take_from_hand(who, who.pick), None
        shown.append((precedence(who.shown), who))
        if not who.keeps_hand:
            hands.empty_hand(chase, who)
    order = [who for _, who in sorted(shown, key=lambda pair: pair[0])]
    chase.order, chase.stage = [who.number for who in order], "card"
    cards = ", ".join(f"{who.named} {who.shown}" for who in order)
    return TextEvent(text=f"Round {chase.round} of the foot chase: {cards}.")
