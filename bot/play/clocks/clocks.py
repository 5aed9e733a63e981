"""Making, moving, revealing and removing clocks. What is logged of a hidden one is secret."""

from bot.play import access, hideable
from bot.rules import names, slots
from bot.rules.clocks.clock import USUAL_SEGMENTS, Clock, ClockChange, require_valid
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.scene import Board
from bot.rules.text import bold, clean_name
from bot.store.transaction import Tx


def add(
    tx: Tx, name: str, size: int, ticks: int = 0, hidden: bool = False, owner_id: int = 0
) -> Clock:
    """Store a new clock, by default the campaign's. It checks no permission and logs nothing."""
    require_valid(size, ticks)
    name = clean_name(name, "clock's name")
    return hideable.add(
        tx, Clock(name=name, size=size, ticks=ticks, hidden=hidden, owner_id=owner_id)
    )


def known_names(tx: Tx) -> list[str]:
    return hideable.known_names(tx, Clock)


def make_or_move(
    tx: Tx, name: str, size: int | None, ticks: int | None, hidden: bool | None
) -> ClockChange:
    """What is None stays as it is, so a name alone only shows the clock."""
    name = clean_name(name, "clock's name")
    clock = hideable.named(tx, Clock, name, hidden)
    if clock is None and size is None and hidden is None:
        clock = _find_similar(tx, name)
    if clock is None:
        size = USUAL_SEGMENTS if size is None else size
        clock = add(tx, name, size, ticks or 0, bool(hidden), tx.caller.user_id)
        tx.note(f"{clock.subject} starts at {clock.progress}.", clock.hidden)
        return _filled(tx, clock) if clock.is_full else ClockChange(clock)
    return _change(
        tx,
        clock,
        clock.size if size is None else size,
        clock.ticks if ticks is None else ticks,
        clock.hidden if hidden is None else hidden,
    )


def _find_similar(tx: Tx, name: str) -> Clock | None:
    """A slip in a hidden clock's name must not start a public one."""
    known = known_names(tx)
    if names.matches(name, known, str):
        return hideable.find(tx, Clock, name, "")
    if guess := names.closest(name, known):
        raise Refusal(f"Did you mean {bold(guess)}? To start {bold(name)}, give it a `size:`.")
    return None


def tick(tx: Tx, clock_id: int, shown: int, step: int) -> ClockChange | None:
    """Move it by `step`. None, and no change, if it no longer has the ticks that were shown."""
    clock = hideable.get(tx, Clock, clock_id)
    hideable.require_may_change(tx, clock)
    if clock.ticks != shown or not 0 <= shown + step <= clock.size:
        return None
    return _change(tx, clock, clock.size, shown + step, clock.hidden)


def reveal(tx: Tx, clock_id: int) -> ClockChange:
    access.require_gm(tx, "reveal a clock")
    clock = hideable.get(tx, Clock, clock_id)
    if not clock.hidden:
        raise Refusal(f"{clock.subject} has been revealed already. `/clock` shows it again.")
    return _change(tx, clock, clock.size, clock.ticks, hidden=False)


def remove(tx: Tx, clock_id: int) -> Event:
    clock = hideable.get(tx, Clock, clock_id)
    hideable.require_may_change(tx, clock)
    tx.delete(clock)
    return tx.note(f"{clock.subject} is removed, at {clock.progress}.", clock.hidden)


def _change(tx: Tx, clock: Clock, size: int, ticks: int, hidden: bool) -> ClockChange:
    before = clock.model_copy()
    if (size, ticks, hidden) == (clock.size, clock.ticks, clock.hidden):
        return ClockChange(clock)
    hideable.require_may_change(tx, clock)
    require_valid(size, ticks)
    hideable.set_hidden(tx, clock, hidden)
    clock.size, clock.ticks = size, ticks
    was = ""
    if hidden != before.hidden:
        now = "hidden" if hidden else "revealed"
        tx.note(f"The clock {bold(clock.name)} is {now}, at {clock.progress}.", hidden)
    else:
        was = before.progress
        tx.note(f"{clock.subject} goes from {was} to {clock.progress}.", hidden)
    has_filled = clock.is_full and not before.is_full
    return _filled(tx, clock, was) if has_filled else ClockChange(clock, was)


def _filled(tx: Tx, clock: Clock, was: str = "") -> ClockChange:
    tx.note(f"⏰ {clock.subject} is full.", clock.hidden)
    others = () if clock.hidden else set(tx.campaign.gm_users) - {tx.caller.user_id}
    return ClockChange(clock, was, True, tuple(sorted(others)))


def get(tx: Tx, clock_id: int) -> Clock:
    return hideable.get(tx, Clock, clock_id)


def board_and_clock(tx: Tx, clock_id: int) -> tuple[Board | None, Clock | None]:
    """Its newest public message, and the clock, even if that has been hidden since."""
    return tx.one_in_slot(Board, slots.board(clock_id)), tx.get(Clock, clock_id)


def set_board(tx: Tx, clock_id: int, message_id: int) -> None:
    """Record its newest public message, or with 0 that it has none."""
    for old in tx.in_slot(Board, slots.board(clock_id)):
        tx.delete(old)
    if message_id:
        tx.add(Board(scene_id=clock_id, channel_id=tx.caller.channel_id, message_id=message_id))
