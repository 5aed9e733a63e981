"""The game time that a rest takes. Those who rest one by one share it."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from bot.play.adventuring import game_time
from bot.play.rulesets import rules_here
from bot.rules.adventuring.game_time import format_duration, format_time
from bot.rules.adventuring.wages import WagesOwed
from bot.store.transaction import Tx


@dataclass(frozen=True, slots=True)
class RestTime:
    lines: list[str] = field(default_factory=list)  # the new time, and what fell due
    sleepless: bool = False  # travel has cost this night its rest
    already_rested: Collection[int] = ()
    debts: list[WagesOwed] = field(default_factory=list)


def for_one(tx: Tx, character_id: int, overnight: bool) -> RestTime:
    """The clock moves only if this is not a rest that somebody else has already taken."""
    if not _takes_time(tx):
        return RestTime()
    clock = game_time.stored(tx)
    rested, counts = clock.already_rested(overnight), clock.rests
    spent = _spend(tx, overnight, joins=bool(rested) and character_id not in rested)
    clock.rests = counts
    clock.count_rest(character_id, overnight)
    return spent


def for_party(tx: Tx, party_ids: set[int], overnight: bool) -> RestTime:
    """Where some have taken this rest alone, the others join them."""
    if not _takes_time(tx):
        return RestTime()
    clock = game_time.stored(tx)
    rested = clock.already_rested(overnight) & party_ids
    is_past = rested == party_ids and clock.rested_overnight != overnight
    joins = bool(rested) and not is_past
    spent = _spend(tx, overnight, joins)
    clock.rests = []
    return replace(spent, already_rested=rested if joins else ())


def _takes_time(tx: Tx) -> bool:
    return rules_here(tx).time.enabled and not game_time.running_scene(tx)


def _spend(tx: Tx, overnight: bool, joins: bool) -> RestTime:
    clock, rules, start = game_time.stored(tx), rules_here(tx).time, len(tx.events)
    if joins:
        same = "night" if overnight else "break"
        tx.note(f"🕰️ The same {same}: it is still **{format_time(clock.minutes)}**.")
    else:
        until = clock.minutes + rules.lunch_minutes
        said = f"🕰️ {format_duration(rules.lunch_minutes)} later"
        if overnight:
            until, said = clock.next_morning(rules), "🌅 Morning comes"
            clock.sleepless, clock.watches = clock.watches > rules.safe_watches, 0
        clock.rested_overnight = overnight
        tx.note(f"{said}: **{format_time(until)}**.")
        game_time.advance(tx, until - clock.minutes)
    lines = [event.line() for event in tx.events[start:] if not event.secret]
    debts = [event for event in tx.events[start:] if isinstance(event, WagesOwed)]
    return RestTime(lines, overnight and clock.sleepless, debts=debts)
