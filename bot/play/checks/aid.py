"""Aiding another's roll."""

from bot.play import access
from bot.play.checks import checks
from bot.play.rulesets import sheet_of
from bot.rules.adventuring.procedure_state import MOST_AIDS, Aid, AidUse
from bot.rules.adventuring.procedures import require_able, require_procedure
from bot.rules.checks.check_request import Ask
from bot.rules.checks.check_results import CheckResult, PendingAid
from bot.rules.checks.check_targets import takes_a_dc
from bot.rules.errors import Refusal, require_within
from bot.rules.sheets.character import Character
from bot.rules.text import bold, fold
from bot.store.transaction import Tx


def aid(
    tx: Tx, who: access.CharacterRef, ally_name: str, ask: Ask, only: AidUse | None
) -> CheckResult:
    sheet, ally = access.sheet_to_act_as(tx, who), access.find_revealed(tx, ally_name)
    rules = sheet.rules.check
    require_procedure(rules.aid_bonus, sheet.rules, "aiding checks")
    require_able(sheet)
    if ally.id == sheet.character.id:
        raise Refusal("Nobody aids themselves. Name someone else as `ally`.")
    if ally.body.dead:
        raise Refusal(f"{bold(ally.name)} is dead, and past aid.")
    _require_room(ally)
    if only:
        kind = fold(only).replace("defense", "defence")
        only = kind if kind in ("attack", "defence") else sheet_of(tx, ally).read_stat(only)
    ask.dc = rules.aid_target if takes_a_dc(rules) else None
    ask.use_aid, ask.title = False, f"to aid {ally.name}"
    given = Aid(by=sheet.name, by_id=sheet.character.id, bonus=rules.aid_bonus, only=only)
    result = CheckResult(
        checked=checks.roll_for(tx, sheet, ask),
        on_success=f"🤝 {bold(ally.name)} gets **+{given.bonus}** on their next {given.use()}.",
        on_failure=f"{bold(ally.name)} gets nothing from it.",
        aiding=PendingAid(ally_id=ally.id, aid=given),
    )
    grant_bonus(tx, result)
    return checks.finish_check(tx, sheet, result)


def grant_bonus(tx: Tx, result: CheckResult) -> None:
    """Give the ally the bonus, if this was an aiding check that succeeded."""
    if result.aiding and result.checked.success:
        ally = access.find_character(tx, result.aiding.ally_id)
        _require_room(ally)
        ally.standing.aids.append(result.aiding.aid)
        tx.note(result.on_success)


def _require_room(ally: Character) -> None:
    require_within(MOST_AIDS, len(ally.standing.aids) + 1, "aids waiting for one character")
