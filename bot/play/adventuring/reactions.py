"""How those whom the party meets take to it."""

from bot.play import access
from bot.play.checks import checks
from bot.play.rulesets import rules_here
from bot.rules.adventuring.procedures import require_alive, require_procedure
from bot.rules.checks.check_request import Ask
from bot.rules.checks.check_results import CheckResult
from bot.rules.text import bold
from bot.store.transaction import Tx


def roll_reaction(tx: Tx, who: access.CharacterRef, secret: bool = False) -> CheckResult:
    rules = rules_here(tx)
    require_procedure(rules.procedures.encounter_die, rules, "exploration turns")
    sheet = access.sheet_to_act_as(tx, who)
    require_alive(sheet)
    result = CheckResult(
        checked=checks.roll_for(tx, sheet, Ask("cha", title="for a reaction"), secret),
        on_success=f"They take {bold(sheet.name)} well, and are willing to listen.",
        on_failure=f"They take {bold(sheet.name)} badly: wary at best, or hostile.",
    )
    return checks.finish_check(tx, sheet, result)
