"""Lay loot on the floor: as typed, or from a table."""

from bot.play import access, tickets
from bot.play.adventuring import delves
from bot.play.rulesets import rules_here
from bot.play.tables import tables
from bot.play.treasure import haul
from bot.rules import slots
from bot.rules.adventuring.delve import Delve
from bot.rules.adventuring.encounter import Encounter
from bot.rules.adventuring.entry_treasure import loot_text
from bot.rules.errors import Refusal
from bot.rules.scene import Board
from bot.rules.sheets.character import Character
from bot.rules.tables.table import RandomTable
from bot.rules.things import BoundTicket, TaggedModel, Ticket
from bot.rules.treasure import loot_reader
from bot.rules.treasure.loot import MOST_PILES, Loot
from bot.rules.treasure.loot_reader import UnreadableLoot
from bot.rules.treasure.loot_view import EncounterLoot, LootMenu, LootView, RolledLoot
from bot.store.transaction import Tx

_TO_DO = "lay out loot"


class LootOffer(TaggedModel):
    """Text that a press lays on the floor."""

    TAG = "LootOffer"

    text: str


def offer(tx: Tx, text: str) -> int:
    """A ticket for `as_loot_button`, or 0 where this plain text holds nothing like loot.

    A campaign without XP is offered only what names money.
    """
    rules = rules_here(tx)
    if len(text) > loot_reader.MOST_TEXT:
        return 0
    is_loot = loot_reader.names_money(text, rules) or (
        rules.treasure.xp and loot_reader.is_readable(text, rules)
    )
    return keep_text(tx, text) if is_loot else 0


def keep_text(tx: Tx, text: str) -> int:
    return tickets.issue(tx, LootOffer(text=text))


def offered_text(tx: Tx, ticket_id: int) -> str:
    """Empty for a ticket of 0."""
    access.require_gm(tx, _TO_DO)
    return tickets.look_up(tx, ticket_id, LootOffer)[1].text if ticket_id else ""


def lay(tx: Tx, text: str | None, ticket_id: int = 0) -> int:
    """Lay the text, or else the ticket's, on the floor. The ticket is used up."""
    access.require_gm(tx, _TO_DO)
    if ticket_id:
        ticket, offered = tickets.look_up(tx, ticket_id, LootOffer)
        text = text or offered.text
        # Only a bound ticket's deletion is journalled, so that undo brings the button back.
        tx.replace(BoundTicket(**ticket.model_dump()))
        tx.delete(ticket)
    rules = rules_here(tx)
    pile = loot_reader.read(text or "", rules, tx.rng_for(0))
    _make_room(tx)
    pile.channel_id = tx.caller.channel_id
    found = "; ".join(pile.lines(rules)) or "nothing"
    tx.note("; ".join([f"💰 Loot: {found}", *pile.rolls.splitlines()]))
    return tx.add(pile).id


def menu(tx: Tx) -> LootMenu:
    access.require_gm(tx, _TO_DO)
    here = delves.current(tx)
    titles = tx.titles(RandomTable)
    titles.pop(here.table_id if here else 0, None)
    left = [each for each in piles(tx) if not each.is_empty]
    return LootMenu(_encounter_loot(tx), titles, left, rules_here(tx))


def _encounter_loot(tx: Tx) -> EncounterLoot | None:
    """Of the last encounter that was fought here, until it is laid out."""
    met = tx.in_slot(Encounter, slots.encounter(tx.caller.channel_id))
    last = max(met, key=lambda each: each.fight_id, default=None)
    if not (last and last.fight_id and tx.get(Ticket, ticket_id := last.sighting.loot_ticket)):
        return None
    return EncounterLoot(last.sighting.groups, offered_text(tx, ticket_id), ticket_id)


def roll_table(tx: Tx, table_id: int) -> int | RolledLoot:
    """The new pile's id; or the result, where the GM should read it before the players do."""
    access.require_gm(tx, _TO_DO)
    if (table := tx.get(RandomTable, table_id)) is None:
        raise Refusal("That table has been removed. Press **Loot** again.")
    [drawn] = tables.roll(tx, table).drawn
    text, problem = loot_text(drawn, rules_here(tx)), ""
    if not (table.hidden or drawn.problems):
        try:
            return lay(tx, text)
        except UnreadableLoot as unreadable:
            problem = str(unreadable)
    return RolledLoot(table.name, drawn, keep_text(tx, text), problem)


def piles(tx: Tx) -> list[Loot]:
    """This channel's, oldest first."""
    return tx.in_slot(Loot, slots.loot(tx.caller.channel_id))


def load(tx: Tx, loot_id: int) -> Loot:
    if pile := tx.get(Loot, loot_id):
        return pile
    raise Refusal("That loot is gone: it was taken back, or left behind long ago.")


def view(tx: Tx, loot_id: int) -> LootView | None:
    """None once the pile has been undone."""
    if (pile := tx.get(Loot, loot_id)) is None:
        return None
    rules = rules_here(tx)
    takers = tx.summaries(Character, [each.taker_id for each in pile.claims])
    return LootView(
        pile,
        rules,
        takers={number: each.name for number, each in takers.items()},
        is_exploring=bool(tx.in_slot(Delve, slots.delve(pile.channel_id))),
        is_xp_due=rules.treasure.xp and haul.value(tx) > 0,
    )


def message_of(tx: Tx, loot_id: int) -> Board | None:
    return tx.one_in_slot(Board, slots.board(loot_id))


def record_message(tx: Tx, loot_id: int, message_id: int) -> Board | None:
    """Store where a pile's message is, and return where it was before."""
    if earlier := message_of(tx, loot_id):
        tx.delete(earlier)
    tx.add(Board(scene_id=loot_id, channel_id=tx.caller.channel_id, message_id=message_id))
    return earlier


def _make_room(tx: Tx) -> None:
    """Drop the oldest empty pile, or else the oldest."""
    if len(here := piles(tx)) < MOST_PILES:
        return
    oldest = min(here, key=lambda each: not each.is_empty)
    if not oldest.is_empty:
        tx.note(f"Left behind for good: {'; '.join(oldest.lines(rules_here(tx)))}")
    tx.delete(oldest)
    if board := message_of(tx, oldest.id):
        tx.delete(board)
