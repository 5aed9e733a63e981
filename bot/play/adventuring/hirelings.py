"""List, command and dismiss hirelings, check their morale, and change their terms."""

from bot.play import access
from bot.play.adventuring import employers, hiring
from bot.play.checks import checks
from bot.play.rulesets import sheet_of
from bot.rules import dice, names
from bot.rules.adventuring import hirelings, wages
from bot.rules.adventuring.hirelings import Retinue, terms_of
from bot.rules.adventuring.procedure_state import Hireling
from bot.rules.adventuring.procedures import require_able
from bot.rules.checks.check_request import Ask
from bot.rules.checks.check_results import CheckResult
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.fights.morale import breaks
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, clean_name, safe
from bot.store.transaction import Tx

ORDER_LENGTH = 200


def retinue(tx: Tx, who: access.CharacterRef) -> Retinue:
    """A character's hirelings. Naming a hireling gives their employer's."""
    character = access.find_revealed(tx, who)
    if character.hireling:
        character = access.find_character(tx, character.hireling.employer_id)
    employer = sheet_of(tx, character)
    if tx.writing:
        hiring.give_sheets(tx, employer)
    return Retinue(employer, employers.hireling_sheets(tx, character.id))


def names_hired(tx: Tx, who: access.CharacterRef) -> list[str]:
    return [each.name for each in _hired_by(tx, checks.sheet_for_autocomplete(tx, who))]


def usual_jobs(tx: Tx, who: access.CharacterRef) -> list[str]:
    rules = checks.sheet_for_autocomplete(tx, who).rules.hirelings
    return ["torchbearer", "porter", "guard", *rules.pack_animals] if rules.sheets else []


def own_hireling(tx: Tx, hireling_id: int) -> Sheet:
    """The hireling that a button names, if the caller may change them."""
    if not tx.get(Character, hireling_id):
        raise Refusal("That hireling has left. `/hireling list` shows who is here.")
    sheet = access.sheet_to_act_as(tx, hireling_id)
    terms_of(sheet)
    return sheet


def dismiss(tx: Tx, who: access.CharacterRef, name: str) -> list[Event]:
    employer = access.sheet_to_act_as(tx, who)
    hireling = _find(tx, employer, name)
    if isinstance(hireling, Sheet):
        return dismiss_by_id(tx, hireling.character.id)
    employer.character.standing.hirelings.remove(hireling)
    return [tx.note(f"{bold(hireling.name)} leaves {bold(employer.name)}'s service.")]


def dismiss_by_id(tx: Tx, hireling_id: int) -> list[Event]:
    """They are first paid what they are owed, as far as the purse goes."""
    hireling = own_hireling(tx, hireling_id)
    employer = employers.living_employer(tx, hireling)
    if employer and not hireling.character.body.dead and (paid := wages.pay(employer, hireling)):
        tx.note(wages.payment_line(employer, {hireling.name: paid}))
    for line in employers.release(tx, hireling):
        tx.note(line)
    return tx.events


def command(
    tx: Tx, who: access.CharacterRef, name: str | None, order: str | None, ask: Ask
) -> CheckResult:
    sheet = access.sheet_to_act_as(tx, who)
    hiring.require_hirelings(sheet)
    require_able(sheet)
    hireling = _find(tx, sheet, name)
    if isinstance(hireling, Sheet):
        _require_standing(hireling)
    told = f": {safe(clean_name(order, 'command', ORDER_LENGTH))}" if order else "."
    spent = f"\nThat was {bold(sheet.name)}'s action."
    ask.title = f"to command {hireling.name}"
    result = CheckResult(
        checked=checks.roll_for(tx, sheet, ask),
        on_success=f"{bold(hireling.name)} obeys{told}{spent}",
        on_failure=f"{bold(hireling.name)} keeps out of danger.{spent}",
    )
    return checks.finish_check(tx, sheet, result)


def check_morale(tx: Tx, hireling_id: int) -> tuple[list[Event], bool]:
    """What happened, and whether they held."""
    hireling = own_hireling(tx, hireling_id)
    _require_standing(hireling)
    return tx.events, roll_morale(tx, hireling)


def roll_morale(tx: Tx, hireling: Sheet, why: str = "") -> bool:
    """Log a check, and return whether they held."""
    morale = terms_of(hireling).morale
    rolled = dice.roll_one("2d6", tx.rng_for(0))
    holds = not breaks(morale, rolled.total)
    tx.note(
        f"{bold(hireling.name)} checks morale {morale}{why}: {dice.work(rolled, 10)} = "
        f"**{rolled.total}**, and **{'holds' if holds else 'breaks'}**."
    )
    return holds


def set_terms(tx: Tx, hireling_id: int, typed: dict[str, str]) -> Retinue:
    hireling = own_hireling(tx, hireling_id)
    hirelings.set_terms(hireling, typed)
    tx.note(f"{bold(hireling.name)} has new terms: {hirelings.terms_words(hireling)}.")
    return retinue(tx, hireling_id)


def _require_standing(hireling: Sheet) -> None:
    if hireling.character.body.dead:
        raise Refusal(f"{bold(hireling.name)} is dead. `/hireling dismiss` takes their things.")
    require_able(hireling)


def _hired_by(tx: Tx, employer: Sheet) -> list[Sheet | Hireling]:
    character = employer.character
    return [*employers.hireling_sheets(tx, character.id), *character.standing.hirelings]


def _find(tx: Tx, employer: Sheet, name: str | None) -> Sheet | Hireling:
    if not (hired := _hired_by(tx, employer)):
        raise Refusal(f"{bold(employer.name)} has no hirelings. Take one on with `/hireling hire`.")
    if name:
        return names.find(name, hired, names.by_name, "hireling", "`/hireling list` shows them.")
    if len(hired) > 1:
        raise Refusal(f"{bold(employer.name)} has several hirelings. Say which, with `name`.")
    return hired[0]
