"""Hero points, and the complications that earn them."""

from bot.play import access, tickets
from bot.play.checks import aid, checks
from bot.play.rulesets import sheet_of
from bot.rules.adventuring import hero_points
from bot.rules.adventuring.procedures import require_alive
from bot.rules.checks.check import CheckRolled, reroll_check
from bot.rules.checks.check_results import CheckResult, Complication
from bot.rules.errors import Refusal
from bot.rules.events import Event, TextEvent
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, clean_name, plural, safe
from bot.store.transaction import Tx

COMPLICATION_LENGTH = 500


def reroll(tx: Tx, sheet: Sheet, checked: CheckRolled) -> CheckRolled:
    """Spend a point to roll a check again. The caller has checked who may."""
    spent = hero_points.spend_on(sheet, checked)
    again = reroll_check(checked, checks.rng_of(tx, sheet, checked.secret))
    tx.cancel(checked.key)
    tx.log(spent, again)
    return again


def reroll_pressed(tx: Tx, ticket_id: int) -> CheckResult:
    ticket, result = tickets.look_up(tx, ticket_id, CheckResult)
    sheet = access.sheet_to_act_as(tx, result.character_id)
    if not result.hero_points:
        raise Refusal("That check has been rerolled, and the second roll stands.")
    tx.delete(ticket)
    result.checked = reroll(tx, sheet, result.checked)
    aid.grant_bonus(tx, result)
    return checks.finish_check(tx, sheet, result)


def adjust_points(tx: Tx, who: access.CharacterRef, points: int) -> list[Event]:
    """Award points, spend them, or with 0 only tell how many there are."""
    if not points:
        sheet = sheet_of(tx, access.find_revealed(tx, who))
        hero_points.require_in_use(sheet)
        has = plural(sheet.character.standing.hero_points, "hero point")
        return [TextEvent(text=f"{bold(sheet.name)} has **{has}**.")]
    if points > 0:
        access.require_gm(tx, "award hero points")
    tx.log(hero_points.change(access.sheet_to_act_as(tx, who), points))
    return tx.events


def offer_complication(tx: Tx, who: access.CharacterRef, text: str) -> tuple[Complication, int]:
    """Return the offer, and the id of the player who must answer it."""
    access.require_gm(tx, "offer a complication")
    if who is None:
        raise Refusal("Say whom the complication is for, with `character`.")
    sheet = access.sheet_to_act_as(tx, who)
    hero_points.require_in_use(sheet)
    require_alive(sheet)
    offered = Complication(
        character_id=sheet.character.id,
        who=sheet.name,
        text=clean_name(text, "complication", COMPLICATION_LENGTH),
        hero_points=sheet.character.standing.hero_points,
    )
    offered.ticket_id = tickets.issue(tx, offered)
    tx.note(f"The GM offers {bold(sheet.name)} a complication: {safe(offered.text)}")
    return offered, sheet.character.player_id


def answer_complication(tx: Tx, ticket_id: int, accepted: bool) -> tuple[Complication, list[Event]]:
    ticket, offered = tickets.look_up(tx, ticket_id, Complication)
    sheet = access.sheet_to_act_as(tx, offered.character_id)
    if not accepted and not sheet.character.standing.hero_points:
        raise Refusal(
            f"Refusing costs a hero point, and {bold(sheet.name)} has none. Press **Accept**."
        )
    tx.delete(ticket)
    tx.note(f"{bold(sheet.name)} {'accepts' if accepted else 'refuses'} the complication.")
    tx.log(hero_points.change(sheet, 1 if accepted else -1))
    return offered, tx.events
