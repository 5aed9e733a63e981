"""Reading and moving a campaign's game time."""

from bot.play import scenes
from bot.play.adventuring import delves, endings, wages
from bot.play.rulesets import game_time_here, rules_here
from bot.rules import slots
from bot.rules.adventuring.game_time import LAST_DAY, LAST_MINUTE, GameTime, day_of
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.scene import Scene
from bot.store.transaction import Tx


def stored(tx: Tx) -> GameTime:
    return tx.one_in_slot(GameTime, slots.GAME_TIME) or tx.add(game_time_here(tx))


def now(tx: Tx) -> int:
    """Minutes since the midnight that began day 1."""
    return game_time_here(tx).minutes


def running_scene(tx: Tx) -> Scene | None:
    """A fight or chase that has begun here. Passing time would end what it counts in rounds."""
    here = scenes.open_here(tx, "fight"), scenes.open_here(tx, "chase")
    return next((each for each in here if each and each.round), None)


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
