"""Keep hirelings with their employer, and let them go."""

from bot.play.rulesets import sheet_of
from bot.play.treasure import stash
from bot.rules import slots
from bot.rules.adventuring.hirelings import money, terms_of
from bot.rules.adventuring.procedure_state import MOST_HIRELINGS, Hireling
from bot.rules.errors import Refusal
from bot.rules.sheets import coins, derived, inventory
from bot.rules.sheets.character import MOST_ITEMS, Character
from bot.rules.sheets.items import BURDENS
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, listing, plural, safe
from bot.store.transaction import Tx

_MOST_NAMED = 8  # items in a line


def hireling_sheets(tx: Tx, employer_id: int) -> list[Sheet]:
    """The living and the dead, oldest first."""
    return [sheet_of(tx, each) for each in tx.in_slot(Character, slots.hirelings_of(employer_id))]


def living_employer(tx: Tx, hireling: Sheet) -> Sheet | None:
    found = tx.get(Character, terms_of(hireling).employer_id)
    if not found or found.body.dead or found is hireling.character:
        return None
    return sheet_of(tx, found)


def share_players(tx: Tx, employer: Character) -> None:
    """Call when a character's owner or borrower changes: its hirelings go with it."""
    if employer.hireling:
        raise Refusal(f"{bold(employer.name)} is a hireling, and stays with their employer.")
    for each in tx.in_slot(Character, slots.hirelings_of(employer.id)):
        each.owner_id, each.lent_to = employer.owner_id, employer.lent_to


def names_for_file(tx: Tx, employer: Character) -> list[Hireling]:
    """A character's file holds its living hirelings as names and jobs."""
    living = (each for each in hireling_sheets(tx, employer.id) if not each.character.body.dead)
    named = [Hireling(name=each.name, job=terms_of(each).job) for each in living]
    return [*named, *employer.standing.hirelings][:MOST_HIRELINGS]


def release_all(tx: Tx, employer_id: int) -> list[str]:
    """Call once a character is deleted. Returns lines to log."""
    return [line for each in hireling_sheets(tx, employer_id) for line in release(tx, each)]


def release(tx: Tx, hireling: Sheet) -> list[str]:
    """Delete the sheet, handing on what it carries. Returns lines to log."""
    employer, character = living_employer(tx, hireling), hireling.character
    name, owed = bold(hireling.name), terms_of(hireling).owed
    if character.body.dead:
        line = f"{name} is laid to rest."
    else:
        line = f"{name} leaves {bold(employer.name)}'s service" if employer else f"{name} leaves"
        line += f", still owed {money(owed, hireling.rules)}." if owed else "."
    handed = _hand_over(tx, hireling, employer)
    tx.delete(character)
    return [line, *handed]


def _hand_over(tx: Tx, hireling: Sheet, employer: Sheet | None) -> list[str]:
    """To the employer, or to the stash where there is none or their sheet is full."""
    character, purse = hireling.character, coins.purse_of(hireling.character)
    goods = [each for each in character.items if not (each.kind in BURDENS or each.is_spell)]
    items = [inventory.remove(character, each, each.count) for each in goods]
    named = [each.label() for each in items[:_MOST_NAMED]]
    named += [plural(len(items) - len(named), "more item")] if len(items) > len(named) else []
    named += [safe(coins.format_coins(purse, hireling.rules))] if purse else []
    if not named:
        return []
    if not employer or len(employer.character.items) + len(items) > MOST_ITEMS:
        stash.put_coins(tx, purse)
        for item in items:
            stash.put_item(tx, item)
        return [f"Into the `/stash`: {listing(named)}."]
    coins.gain(employer.character, purse)
    for item in items:
        inventory.put(employer.character, item)
    derived.refresh(employer)
    burdened = ", and is encumbered" if employer.is_encumbered else ""
    return [f"{bold(employer.name)} takes {listing(named)}{burdened}."]
