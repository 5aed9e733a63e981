"""Travel through the wilderness, a watch at a time."""

from bot.play import batches
from bot.play.adventuring import game_time
from bot.play.sheets import roster
from bot.rules.adventuring.delve import Delve
from bot.rules.adventuring.game_time import HOUR
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.rulesets.time_rules import TimeRules
from bot.rules.sheets import derived, inventory
from bot.rules.sheets.items import Item
from bot.rules.text import bold, listing, plural
from bot.store.transaction import Tx


def travel(tx: Tx, here: Delve, rules: TimeRules, on_foot: bool) -> list[Event]:
    """Cross one hex, and return what that did to the party, which is already logged."""
    here.hexes += 1
    tx.note(f"The party {'walks' if on_foot else 'rides'} across hex **{here.hexes}**.")
    start = len(tx.events)
    if on_foot and rules.watch_fatigue:
        _add_fatigue(tx, rules.watch_fatigue)
    clock = game_time.stored(tx)
    clock.watches += 1
    if clock.watches == rules.safe_watches + 1:
        tx.note("🌙 They push on, which **costs the night's rest**.")
    game_time.advance(tx, rules.watch_hours * HOUR)
    return tx.events[start:]


def _add_fatigue(tx: Tx, count: int) -> None:
    party = roster.party(tx)
    travellers = party + roster.hirelings_of(tx, [each.id for each in party])
    ids, *more = batches.split({each.id: each for each in travellers}.values()) or [[]]
    if more:
        raise Refusal(
            f"The limit is {batches.MOST_SHEETS} travellers on foot, with "
            f"{batches.MOST_KILOBYTES} KB of sheets. Press **Ride**, and give fatigue "
            "with `/item add`."
        )
    tired = []
    for sheet in roster.load(tx, ids):
        inventory.put(sheet.character, Item(name="Fatigue", kind="fatigue", count=count))
        derived.refresh(sheet)
        tired.append(bold(sheet.name))
    if tired:
        tx.note(f"💤 {plural(count, 'slot')} of fatigue for {listing(tired)}.")
