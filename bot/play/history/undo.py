"""Undo a change, by restoring the earlier state from the journal."""

from bot.play import access, hideable
from bot.play.campaigns import campaigns
from bot.play.campaigns.campaigns import ChannelLayout
from bot.play.history import undo_rights
from bot.rules import slots
from bot.rules.adventuring.delve import Delve
from bot.rules.attacks.attack_state import Attack
from bot.rules.bestiary import stat_block
from bot.rules.campaigns.campaign import Campaign
from bot.rules.checks.calls import CheckCall
from bot.rules.classes.character_class import CharacterClass
from bot.rules.clocks.clock import Clock
from bot.rules.errors import Refusal
from bot.rules.hideable import Hideable
from bot.rules.history.log_view import UndoCandidate, Undone
from bot.rules.magic.schools import School
from bot.rules.rulesets.catalogue import HouseRulesRevision
from bot.rules.scene import Scene
from bot.rules.sheets.character import Character
from bot.rules.tables.table import RandomTable
from bot.rules.text import bold, clip, fold, listing
from bot.rules.things import BoundTicket, Thing
from bot.rules.treasure.loot import Loot
from bot.rules.vehicles.vehicle import Vehicle
from bot.store import history
from bot.store.journal import JournalEntry, ThingChange
from bot.store.transaction import Tx

MOST_OFFERED = 10
_MOST_LINES = 6
# Within each of these groups, no two things have one name.
_NAMESPACES: tuple[tuple[type[Thing], ...], ...] = (
    (Character, Vehicle),
    (RandomTable,),
    (School,),
    (CharacterClass,),
    (stat_block.BestiaryEntry,),
)


def list_undoable(tx: Tx) -> list[UndoCandidate]:
    """Newest first: a GM is offered everyone's changes, and a player their own."""
    entries = history.undoable_entries(tx, MOST_OFFERED, None if tx.is_gm else tx.caller.user_id)
    if not entries:
        whose = "" if tx.is_gm else " of yours"
        raise Refusal(f"There is no change{whose} to take back in this campaign.")
    return [
        UndoCandidate(
            entry_id=each.id,
            at=each.at,
            by=access.player_name(tx, each.user_id),
            elsewhere=0 if each.channel_id == tx.caller.channel_id else each.channel_id,
            lines=access.with_names(tx, _lines(each, with_secrets=tx.is_gm)),
            obstacle=_blocking_reason(tx, each),
        )
        for each in entries
    ]


def affected_channels(tx: Tx, entry_id: int) -> list[int]:
    """The channels whose layout `undo` needs."""
    entry = history.undoable_entry(tx, entry_id)
    for change in entry.changes if entry else ():
        if change.kind == Campaign.KIND and history.can_reverse(tx, change):
            earlier = history.thing_before(tx, change)
            assert isinstance(earlier, Campaign)
            return [*earlier.places, *campaigns.scene_channels(tx)]
    return []


def undo(tx: Tx, entry_id: int, layout: ChannelLayout | None = None) -> Undone:
    entry = history.undoable_entry(tx, entry_id)
    if entry is None:
        raise Refusal("That has already been taken back. Run `/undo` again for the one before it.")
    if obstacle := _blocking_reason(tx, entry):
        raise Refusal(obstacle)
    for change in _reversible(tx, entry):
        if isinstance(before := history.thing_before(tx, change), Campaign):
            campaigns.require_restorable(tx, before, layout or {})
        history.reverse(tx, change)
    history.mark_undone(tx, entry)
    tx.log(undone := Undone(by=tx.caller.name, lines=_lines(entry)))
    undone.call_ids = [change.id for change in entry.changes if change.kind == CheckCall.KIND]
    undone.clock_ids = [change.id for change in entry.changes if change.kind == Clock.KIND]
    undone.loot_ids = [change.id for change in entry.changes if change.kind == Loot.KIND]
    undone.attack_ids = [
        change.id
        for change in entry.changes
        if change.kind == Attack.KIND and (change.checksum or _is_waiting(tx, change.id))
    ]
    return undone.model_copy(update={"lines": access.with_names(tx, undone.lines)})


def _is_waiting(tx: Tx, attack_id: int) -> bool:
    attack = tx.get(Attack, attack_id)
    return bool(attack and attack.waiting())


def _lines(entry: JournalEntry, with_secrets: bool = False) -> list[str]:
    lines = [clip(event.line, 500) for event in entry.events if with_secrets or not event.secret]
    if entry.events and not lines:  # Even a name may be a surprise that the GM is saving.
        return ["Something done in private."]
    if len(lines) > _MOST_LINES:
        return [*lines[: _MOST_LINES - 1], f"… and {len(lines) - _MOST_LINES + 1} more."]
    titles = [bold(change.title) for change in entry.changes[:_MOST_LINES] if change.title]
    return lines or [f"A change to {listing(titles) or 'the campaign'}."]


def _reversible(tx: Tx, entry: JournalEntry) -> list[ThingChange]:
    """If nothing blocks the undo, this leaves out only tickets that have expired."""
    return [change for change in entry.changes if history.can_reverse(tx, change)]


def _blocking_reason(tx: Tx, entry: JournalEntry) -> str:
    reversible = _reversible(tx, entry)
    if lacking := undo_rights.denial_reason(tx, entry, reversible):
        return lacking
    for change in entry.changes:
        if later := history.dependent_entry(tx, entry, change):
            named = clip(" ".join(access.with_names(tx, _lines(later))), 700)
            return f"A later change stands on that one. Take this back first: {named}"
    together, exact = {each.id for each in entry.changes}, {each.id for each in reversible}
    for change in entry.changes:
        if change.kind == BoundTicket.KIND:
            continue
        if change.id not in exact:
            title = bold(change.title or "That")
            return f"{title} has changed since, so it can't be put back exactly."
        if clash := _conflict(tx, change, together):
            return clash
    return ""


def _conflict(tx: Tx, change: ThingChange, together: set[int]) -> str:
    """Why the thing can't be restored, though the journal has no later change that names it.

    `together` are the ids of all that is restored with it, which never conflicts.
    """
    before, now = history.thing_before(tx, change), tx.get(Thing, change.id)
    title = bold(change.title or "That")
    if before is None:
        # `/forget` leaves gaps in the journal, so the scenes themselves are asked.
        for scene in tx.under_slot(Scene, slots.OPEN_SCENES):
            if scene.id not in together and change.id in scene.member_ids():
                return f"{title} is in a {scene.FAMILY} now. End that first."
        return ""
    if (revision := getattr(before, "revision", 0)) and not tx.get(HouseRulesRevision, revision):
        return f"The house rules that {title} followed are gone, to make room for newer ones."
    if now and (now.slot(), now.title()) == (before.slot(), before.title()):
        return ""
    return _name_conflict(tx, before, together) or _slot_conflict(tx, before, together)


def _name_conflict(tx: Tx, before: Thing, together: set[int]) -> str:
    if isinstance(before, Hideable):
        titles = hideable.titles(tx, type(before), before.hidden)
    else:
        kinds = next((group for group in _NAMESPACES if isinstance(before, group)), ())
        titles = {key: name for kind in kinds for key, name in tx.titles(kind).items()}
    names = [name for key, name in titles.items() if key not in together]
    if fold(before.title()) in map(fold, names):
        return f"There is another {bold(before.title())} now. Rename or remove that one first."
    return ""


def _slot_conflict(tx: Tx, before: Thing, together: set[int]) -> str:
    if isinstance(before, Scene) and before.channel_id and not before.ended:
        fault = f"Something else has taken the place of {before.title()}. End it first."
    elif isinstance(before, RandomTable) and before.stands_in_for:
        fault = f"Another table stands in where {bold(before.name)} did. Remove that one first."
    elif isinstance(before, Delve):
        fault = "The party has set out again since. Take that back first."
    else:
        return ""
    return fault if {each.id for each in tx.in_slot(Thing, before.slot())} - together else ""
