"""Ending conditions, spells, mishaps and injuries as game time passes."""

from dataclasses import replace

from bot.play import access
from bot.play.rulesets import clock_here, sheet_of
from bot.rules import slots
from bot.rules.adventuring import endings
from bot.rules.adventuring.durations import Clock
from bot.rules.events import Event
from bot.rules.sheets import conditions, derived
from bot.rules.sheets.character import Character
from bot.store import summaries
from bot.store.summaries import SheetTimers
from bot.store.transaction import Tx

# One step of time loads no more than this. Whatever else is due ends with the next step.
MOST_SHEETS = 100
MOST_KILOBYTES = 600


def expire(tx: Tx, before: int, now: int) -> list[Event]:
    """End and log what fell due. Returns only what the whole table may see."""
    clock = replace(clock_here(tx), now=before)
    fights = tx.connection.execute(summaries.FIGHTING, (tx.campaign_id,)).fetchall()
    here, hidden = slots.scene("fight", tx.caller.channel_id), access.hidden_ids(tx)
    on_a_tracker = {number for number, _, _ in fights}
    # A fight elsewhere is still counting its own rounds.
    counted = {number for number, slot, has_begun in fights if has_begun and slot != here}
    public: list[Event] = []
    for character in _living(tx, _due_ids(tx, clock, now, counted)):
        ending = [
            each
            for each in character.conditions
            if (each.rounds is not None and character.id not in counted)
            or (each.ends_at is not None and each.ends_at <= now)
        ]
        worn_off = conditions.wear_off(character, ending)
        healed = endings.heal_injuries(character, clock, now)
        if worn_off or healed:
            derived.refresh(sheet_of(tx, character))
        is_seen = character.id not in hidden
        for lines, is_public in (
            (worn_off, is_seen and (not character.monster or character.id in on_a_tracker)),
            (healed, is_seen and not character.monster),
        ):
            if is_public:
                public += map(tx.note, lines)
            elif tx.is_gm and lines:  # A player's own entry in the journal holds no secret.
                tx.note("\n".join(lines), secret=True)
    return public


def next_due(tx: Tx) -> tuple[int, str] | None:
    """The time of the next ending that the whole table may know of, and Markdown that names it."""
    clock, hidden = clock_here(tx), access.hidden_ids(tx)
    if not clock.rules.enabled:
        return None
    stored = [
        (each.first_end, each.id)
        for each in _stored_timers(tx, clock)
        if each.first_end is not None and not (each.is_monster or each.id in hidden)
    ]
    upcoming = [
        (end, character.id, words)
        for character in _living(tx, [min(stored)[1]] if stored else [])
        if not (character.monster or character.id in hidden)
        for end, words in endings.upcoming(character, clock)
    ]
    if not upcoming:
        return None
    end, _, words = min(upcoming)
    return max(end, clock.now), words


def _stored_timers(tx: Tx, clock: Clock) -> list[SheetTimers]:
    """Of the sheets that aren't loaded. One that is may have changed since it was stored."""
    values = {"campaign": tx.campaign_id, "last_morning": clock.morning(0)}
    rows = tx.connection.execute(summaries.TIMERS, values)
    return [SheetTimers(*row) for row in rows if row[0] not in tx.held]


def _due_ids(tx: Tx, clock: Clock, now: int, counted: set[int]) -> list[int]:
    """Monsters come last, so that they never make a character wait."""
    due = [
        each
        for each in _stored_timers(tx, clock)
        if each.has_new_injury
        or (each.has_rounds and each.id not in counted)
        or (each.first_end is not None and each.first_end <= now)
    ]
    due.sort(key=lambda each: (each.is_monster, each.first_end or 0, each.id))
    ids, size = [], 0
    for each in due[:MOST_SHEETS]:
        ids.append(each.id)
        if (size := size + each.kilobytes) >= MOST_KILOBYTES:
            break
    return ids


def _living(tx: Tx, ids: list[int]) -> list[Character]:
    """These characters, and any that are already loaded."""
    tx.preload(ids)
    loaded = (tx.get(Character, number) for number in sorted(tx.held))
    return [each for each in loaded if each and not each.body.dead]
