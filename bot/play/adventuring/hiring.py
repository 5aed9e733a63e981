"""Take on a hireling, and give sheets to those that are stored as names."""

from bot.play import access, batches
from bot.play.adventuring import employers
from bot.play.rulesets import rules_for, sheet_of
from bot.play.sheets import characters
from bot.rules import slots
from bot.rules.adventuring import hirelings
from bot.rules.adventuring.procedure_state import MOST_HIRELINGS, Hireling
from bot.rules.adventuring.procedures import require_alive
from bot.rules.bestiary.spawning import unused_names
from bot.rules.errors import Refusal, require_within
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet, SheetUpdate
from bot.rules.text import bold, clean_name, fold, listing
from bot.rules.vehicles.vehicle import Vehicle
from bot.store import journal, summaries
from bot.store.summaries import Summary
from bot.store.transaction import Tx

MOST_IN_CAMPAIGN = 100
TURN_ON = "A GM can turn on **Hirelings' sheets** in `/campaign settings`."


def require_hirelings(sheet: Sheet) -> None:
    if not (sheet.rules.procedures.hirelings or sheet.rules.hirelings.sheets):
        raise Refusal(f"{bold(sheet.rules.name)} has no hirelings. {TURN_ON}")


def hire(
    tx: Tx,
    who: access.CharacterRef,
    name: str,
    job: str | None,
    wage: str | None = None,
    slot_count: int | None = None,
) -> SheetUpdate:
    """The result holds the hireling's sheet, or the employer's where hirelings have none."""
    employer = access.sheet_to_act_as(tx, who)
    require_hirelings(employer)
    hired = Hireling(name=clean_name(name), job=clean_name(job, "job") if job else "")
    if not employer.rules.hirelings.sheets:
        if wage is not None or slot_count is not None:
            raise Refusal(f"Hirelings here are only names, with no wage or slots. {TURN_ON}")
        return _hire_by_name(tx, employer, hired)
    if not _may_employ(employer.character):
        raise Refusal(f"{bold(employer.name)} can't have hirelings. Name a player's character.")
    require_alive(employer)
    give_sheets(tx, employer)
    sheet = _take_over(tx, employer, hired) or _add(tx, employer, hired)
    require_within(MOST_HIRELINGS, _count(tx, employer), "hirelings for one character")
    terms = hirelings.terms_of(sheet)
    if wage is not None:
        terms.wage = hirelings.read_wage(wage, sheet.rules)
    if slot_count is not None:
        hirelings.set_slots(sheet, slot_count)
    named = Hireling(name=sheet.name, job=terms.job).words()
    line = f"{bold(employer.name)} hires **{named}** for {hirelings.wage_words(sheet)}."
    return characters.log_change(tx, sheet, line)


def _hire_by_name(tx: Tx, employer: Sheet, hired: Hireling) -> SheetUpdate:
    named = employer.character.standing.hirelings
    others: list[Hireling | Sheet] = [*named]
    others += employers.hireling_sheets(tx, employer.character.id)
    if any(fold(each.name) == fold(hired.name) for each in others):
        raise Refusal(f"{bold(employer.name)} already has a {bold(hired.name)}. Pick another name.")
    require_within(MOST_HIRELINGS, len(others) + 1, "hirelings for one character")
    named.append(hired)
    return SheetUpdate(
        employer, [tx.note(f"{bold(employer.name)} hires **{hired.words()}**.").text]
    )


def _take_over(tx: Tx, employer: Sheet, hired: Hireling) -> Sheet | None:
    """The hireling of that name whose employer has died, now in this one's service."""
    found = tx.get(Character, characters.id_with_name(tx, hired.name) or 0)
    if not (found and found.hireling) or found.body.dead:
        return None
    if employers.living_employer(tx, sheet_of(tx, found)):
        return None
    sheet = access.sheet_to_act_as(tx, found.id)
    found.hireling.employer_id = employer.character.id
    found.hireling.job = hired.job or found.hireling.job
    employers.share_players(tx, employer.character)
    return sheet


def _add(tx: Tx, employer: Sheet, hired: Hireling) -> Sheet:
    characters.require_free_name(tx, hired.name)
    everyone, hired_here = len(tx.titles(Character)), len(tx.slots_under(slots.HIRELINGS))
    require_within(characters.MOST_IN_CAMPAIGN, everyone + 1, "characters in a campaign")
    require_within(MOST_IN_CAMPAIGN, hired_here + 1, "hirelings in a campaign")
    sheet = hirelings.create(employer, hired.name, hired.job)
    tx.add(sheet.character)
    return sheet


def _may_employ(character: Character) -> bool:
    return not (character.monster or character.hireling)


def _count(tx: Tx, employer: Sheet) -> int:
    character = employer.character
    return len(employers.hireling_sheets(tx, character.id)) + len(character.standing.hirelings)


def give_party_sheets(tx: Tx, party: list[Summary]) -> None:
    """`give_sheets` for the first batch of a party. The rest get theirs at a `/hireling`."""
    party = party[: len(ids := batches.first(party))]
    rows = tx.connection.execute(summaries.NAMING_HIRELINGS, (tx.campaign_id, journal.as_json(ids)))
    may_have_names = {number for (number,) in rows} | tx.held.keys()
    for member in party:
        if member.id in may_have_names and rules_for(tx, member).hirelings.sheets:
            give_sheets(tx, sheet_of(tx, access.find_character(tx, member.id)))


def give_sheets(tx: Tx, employer: Sheet) -> None:
    """A name that is taken gets a number. Any that the limits have no room for stay names."""
    character, standing = employer.character, employer.character.standing
    if not (standing.hirelings and employer.rules.hirelings.sheets and _may_employ(character)):
        return
    own = [fold(each.name) for each in employers.hireling_sheets(tx, character.id)]
    # A file that replaced the employer names those that have sheets already.
    waiting = [each for each in standing.hirelings if fold(each.name) not in own]
    taken = list(tx.titles(Character).values())
    room = min(
        MOST_HIRELINGS - len(own),
        MOST_IN_CAMPAIGN - len(tx.slots_under(slots.HIRELINGS)),
        characters.MOST_IN_CAMPAIGN - len(taken),
    )
    taken += tx.titles(Vehicle).values()
    moving, standing.hirelings = waiting[: max(0, room)], waiting[max(0, room) :]
    for each in moving:
        taken += unused_names(each.name, 1, taken)
        tx.add(hirelings.create(employer, taken[-1], each.job).character)
    if moving:
        named = listing(map(bold, taken[-len(moving) :]))
        tx.note(f"{bold(employer.name)}'s hirelings now have sheets: {named}.")
