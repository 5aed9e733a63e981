"""Reading and moving a campaign's game time."""

from bot.play.adventuring import delves, endings, wages
from bot.play.rulesets import rules_here
from bot.rules import slots
from bot.rules.adventuring.game_time import LAST_DAY, LAST_MINUTE, GameTime, day_of
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.store.transaction import Tx


def read(tx: Tx) -> GameTime:
    """Only to be read: it is not stored until time has passed."""
    return tx.one_in_slot(GameTime, slots.GAME_TIME) or GameTime()


def stored(tx: Tx) -> GameTime:
    return tx.one_in_slot(GameTime, slots.GAME_TIME) or tx.add(GameTime())


def now(tx: Tx) -> int:
    """Minutes since the midnight that began day 1."""
    return read(tx).minutes


def advance(tx: Tx, minutes: int) -> list[Event]:
    """Let time pass, if the campaign keeps it. Logs what fell due, and returns the public part."""
    if minutes <= 0 or not rules_here(tx).time.enabled:
        return []
    clock = stored(tx)
    before, start = clock.minutes, len(tx.events)
    if before + minutes > LAST_MINUTE:
        raise Refusal(
            f"The limit is {LAST_DAY:,} days of game time. "
            "A GM can turn **Game time** off in `/campaign settings`."
        )
    clock.minutes += minutes
    clock.rests = []
    here = delves.current(tx)
    if here and here.flame and before < here.flame.ends_at <= clock.minutes:
        tx.note(f"🌑 The {here.flame.source} goes **out**.")
    endings.expire(tx, before, clock.minutes)
    if days := day_of(clock.minutes) - day_of(before):
        wages.pass_days(tx, days)
    return [event for event in tx.events[start:] if not event.secret]


def spend_turn(tx: Tx) -> list[Event]:
    return advance(tx, rules_here(tx).time.turn_minutes)
