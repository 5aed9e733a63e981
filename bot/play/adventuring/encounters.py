"""Roll an encounter for the GM, change it, and show it to the table."""

from bot.play import access, tickets
from bot.play.adventuring import delves, sightings
from bot.play.bestiary import bestiary
from bot.play.tables import tables
from bot.rules import dice, slots
from bot.rules.adventuring.delve import Delve
from bot.rules.adventuring.encounter import MOST_KEPT, Encounter, Sighting, TableSighting
from bot.rules.adventuring.encounter_results import EncounterResult
from bot.rules.errors import Refusal
from bot.rules.fights.fight import MOST_COMBATANTS
from bot.rules.tables.rolling import TableDraw
from bot.rules.tables.table import RandomTable
from bot.rules.text import listing, safe
from bot.rules.things import Ticket
from bot.store.transaction import Tx


def roll(tx: Tx) -> EncounterResult:
    """Roll the place's table. Until the party moves on, asking again gives the same encounter."""
    access.require_gm(tx, "see what the encounter is")
    if encounter := waiting(tx):
        if not encounter.gm_id:
            encounter.gm_id = tx.caller.user_id
            tx.note(f"The encounter is with {_who(encounter.sighting)}.", secret=True)
        return result(tx, encounter)
    return _roll(tx, *_place(tx))


def waiting(tx: Tx) -> Encounter | None:
    """The one that came up where the party is now, until it fights, flees or goes on."""
    place = _place(tx)
    undecided = (each for each in _kept(tx) if not (each.fight_id or each.chase_id))
    return next((each for each in undecided if (each.table_id, each.delve_step) == place), None)


def keep_for_gm(tx: Tx, here: Delve, drawn: TableDraw) -> None:
    """Make an entry of the encounter die's table the encounter, whoever's press rolled it."""
    encounter = Encounter(channel_id=here.channel_id, table_id=here.table_id, delve_step=here.step)
    encounter.gm_id = tx.caller.user_id if tx.is_gm else 0
    encounter.sighting = sightings.read_entries(tx, [drawn], is_encounter=True)
    _keep(tx, encounter)


def close(tx: Tx) -> None:
    """The party goes on. An encounter that the caller can't have seen is left waiting."""
    encounter = waiting(tx)
    if encounter and (encounter.is_met or (tx.is_gm and encounter.gm_id)):
        encounter.delve_step = None
        tx.note("The party leaves the encounter behind.", secret=not encounter.is_met)


def roll_again(tx: Tx, key: int) -> EncounterResult:
    access.require_gm(tx, "roll the encounter again")
    _discard(tx, old := undecided(tx, key))
    return _roll(tx, old.table_id, old.delve_step)


def show(tx: Tx, key: int) -> EncounterResult:
    access.require_gm(tx, "show an encounter")
    encounter = _find(tx, key)
    if encounter.is_shown:
        raise Refusal("The table has already been shown that encounter.")
    encounter.is_shown = encounter.is_met = True
    sighting = encounter.sighting
    tx.note(f"An encounter: {sighting.text or _who(sighting)}")
    return result(tx, encounter)


def sighting_to_change(tx: Tx, key: int) -> Sighting:
    access.require_gm(tx, "say who is here")
    encounter = _stored(tx, key) or _from_ticket(tx, key)
    _require_undecided(encounter)
    return encounter.sighting


def change(tx: Tx, key: int, monsters: str, words: str, in_public: bool) -> EncounterResult:
    """The GM says who is here. It gets a new id, so no button with the old counts works."""
    access.require_gm(tx, "say who is here")
    old = undecided(tx, key)
    sighting = old.sighting.model_copy(deep=True)
    sighting.groups, sighting.doubts = sightings.read_typed(tx, monsters, sighting.groups)
    if words.strip():
        sighting.text = safe(words.strip())
    if not (sighting.groups or sighting.text):
        raise Refusal("Name the monsters, like `2d6 goblins`, or say what the party sees.")
    _discard(tx, old)
    new = old.model_copy(update={"sighting": sighting, "ticket_id": 0, "gm_id": tx.caller.user_id})
    new.is_met = in_public
    new.is_shown = in_public and (old.is_shown or bool(words.strip()))
    tx.note(f"The encounter is with {_who(sighting)}.", secret=not in_public)
    return result(tx, _keep(tx, new))


def pick(tx: Tx, key: int, name: str) -> EncounterResult:
    """The GM picks a monster, and its number appearing says how many."""
    access.require_gm(tx, "say who is here")
    block = bestiary.block_named(tx, name)
    count = max(1, dice.roll_one(block.appearing or "1", tx.rng_for(0)).total)
    return change(tx, key, f"{min(count, MOST_COMBATANTS)} {block.name}", "", in_public=False)


def undecided(tx: Tx, key: int) -> Encounter:
    """The encounter that a button names, if the party has neither fought nor fled."""
    _require_undecided(encounter := _find(tx, key))
    return encounter


def unfought(tx: Tx, key: int) -> Encounter:
    """The encounter that a button names, if it has not become a fight."""
    _require_unfought(encounter := _find(tx, key))
    return encounter


def result(tx: Tx, encounter: Encounter) -> EncounterResult:
    table = tx.titles(RandomTable).get(encounter.table_id, "")
    names = [] if encounter.sighting.groups else bestiary.names(tx)
    return EncounterResult(encounter, delves.current(tx) is not None, table, names)


def _require_unfought(encounter: Encounter) -> None:
    if encounter.fight_id:
        raise Refusal("That encounter has already become a fight. `/combat show` has the tracker.")


def _require_undecided(encounter: Encounter) -> None:
    _require_unfought(encounter)
    if encounter.chase_id:
        raise Refusal("The party has already fled from that. `/chase show` has the chase.")


def _place(tx: Tx) -> tuple[int, int]:
    """The table's id, and the exploration's step."""
    delve = delves.current(tx)
    return (delve.table_id, delve.step) if delve else (0, 0)


def _roll(tx: Tx, table_id: int, step: int | None) -> EncounterResult:
    encounter = Encounter(
        channel_id=tx.caller.channel_id, gm_id=tx.caller.user_id, table_id=table_id, delve_step=step
    )
    _keep(tx, encounter)
    if table := tx.get(RandomTable, table_id):
        drawn = tables.roll(tx, table, secret=True).drawn
        encounter.sighting = sightings.read_entries(tx, drawn, is_encounter=True)
    else:
        tx.note("An encounter comes up, with no table to roll.", secret=True)
    return result(tx, encounter)


def _who(sighting: Sighting) -> str:
    return listing(each.line() for each in sighting.groups) or "no monsters"


def _kept(tx: Tx) -> list[Encounter]:
    return tx.in_slot(Encounter, slots.encounter(tx.caller.channel_id))


def _keep(tx: Tx, encounter: Encounter) -> Encounter:
    for old in _kept(tx)[: 1 - MOST_KEPT]:
        _discard(tx, old)
    return tx.add(encounter)


def _discard(tx: Tx, encounter: Encounter) -> None:
    tx.delete(encounter)
    if ticket := tx.get(Ticket, encounter.ticket_id):
        tx.delete(ticket)


def _find(tx: Tx, key: int) -> Encounter:
    """`key` is an encounter's id, or that of the ticket under a table's result."""
    encounter = _stored(tx, key) or _keep(tx, _from_ticket(tx, key))
    if (encounter.gm_id or not encounter.ticket_id) and not encounter.is_met:
        access.require_gm(tx, "act on an encounter that hasn't been shown")
    return encounter


def _stored(tx: Tx, key: int) -> Encounter | None:
    return next((each for each in _kept(tx) if key in (each.id, each.ticket_id)), None)


def _from_ticket(tx: Tx, key: int) -> Encounter:
    if not tx.get(Ticket, key):
        raise Refusal("That encounter has been replaced, or is too old. Use the latest one.")
    ticket, rolled = tickets.look_up(tx, key, TableSighting)
    return Encounter(
        channel_id=tx.caller.channel_id,
        sighting=rolled.sighting,
        gm_id=ticket.user_id if rolled.by_gm else 0,
        ticket_id=key,
        is_met=not rolled.secret,
        is_shown=not rolled.secret,
    )
