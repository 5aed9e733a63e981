"""How those whom the party meets take to it."""

from bot.play import access
from bot.play.adventuring import encounters
from bot.play.checks import checks
from bot.play.rulesets import rules_here
from bot.play.sheets import roster
from bot.rules.adventuring import encounter_die, reaction
from bot.rules.adventuring.encounter_results import ReactionResult
from bot.rules.adventuring.procedures import require_alive, require_procedure
from bot.rules.adventuring.reaction import ReactionRolled
from bot.rules.checks.check_request import Ask
from bot.rules.checks.check_results import CheckResult
from bot.rules.errors import Refusal
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold
from bot.store.transaction import Tx

_MOST_COMPARED = 20


def roll(tx: Tx, who: access.CharacterRef = None, secret: bool = False) -> ReactionResult:
    """A reaction that belongs to no rolled encounter."""
    rules = rules_here(tx)
    in_use = encounter_die.faces(rules) or rules.encounters.reaction == "2d6"
    require_procedure(in_use, rules, "exploration turns")
    return ReactionResult(_roll(tx, _leader(tx, who), secret))


def roll_for_encounter(tx: Tx, key: int) -> ReactionResult:
    encounter = encounters.undecided(tx, key)
    if encounter.has_reacted:
        raise Refusal("Their reaction has been rolled. A GM can `/undo` it.")
    encounter.has_reacted = encounter.is_met = True
    return ReactionResult(_roll(tx, _leader(tx, None), False), encounters.result(tx, encounter))


def _leader(tx: Tx, who: access.CharacterRef) -> Sheet:
    """For a GM with no living character, whoever in the party has the best CHA and can act."""
    own = access.active_character(tx, tx.caller.user_id)
    if who is None and tx.is_gm and (own is None or own.body.dead):
        party = roster.load(tx, [each.id for each in roster.party(tx)[:_MOST_COMPARED]])
        if able := [each for each in party if not each.is_out]:
            return max(able, key=lambda each: each.score("cha"))
    require_alive(sheet := access.sheet_to_act_as(tx, who))
    return sheet


def _roll(tx: Tx, leader: Sheet, secret: bool) -> ReactionRolled | CheckResult:
    if rules_here(tx).encounters.reaction == "check":
        return _check(tx, leader, secret)
    rng = checks.rng_of(tx, leader, secret)
    tx.log(rolled := reaction.roll_reaction(leader, rules_here(tx).encounters, rng))
    rolled.secret = secret
    return rolled


def _check(tx: Tx, sheet: Sheet, secret: bool) -> CheckResult:
    result = CheckResult(
        checked=checks.roll_for(tx, sheet, Ask("cha", title="for a reaction"), secret),
        on_success=f"They take {bold(sheet.name)} well, and are willing to listen.",
        on_failure=f"They take {bold(sheet.name)} badly: wary at best, or hostile.",
    )
    return checks.finish_check(tx, sheet, result)
