"""The odds of Chaces High: the chase in this channel, or one that is being planned."""

from fractions import Fraction
from math import prod

from bot.play import scenes
from bot.play.chases.high import sides
from bot.play.checks import checks
from bot.play.rulesets import rules_here
from bot.rules.chases.high import odds
from bot.rules.chases.high.odds import TWO_DICE, HighChaseOdds
from bot.rules.chases.high.row import read_values, value
from bot.rules.chases.high.state import HighChase
from bot.rules.checks.check_odds import success_chance
from bot.rules.checks.check_request import Ask
from bot.rules.checks.planning import plan_check
from bot.rules.errors import Refusal
from bot.rules.rulesets import catalogue
from bot.rules.sheets.sheet import Sheet
from bot.store.transaction import Tx

DEFAULT_RUNNERS = 3


def chance_to_win(tx: Tx, chase: HighChase) -> float | None:
    """For the board."""
    if chase.ended or all(runner.is_out for runner in chase.runners):
        return None
    if chase.foes_down:
        return 1
    row, passes, this_round = _position(tx, chase)
    return float(odds.chance_to_win(row, chase.recorded, passes, this_round))


def chase_odds(
    tx: Tx, row: str | None, recorded: int | None, runners: int | None, percent: float | None
) -> HighChaseOdds:
    """Omitted arguments come from this channel's chase, unless a row is given."""
    passes: list[Fraction] = []
    this_round, is_secret = None, False
    if row is not None:
        values = read_values(row)
    else:
        chase = _chase_here(tx)
        if chase.foes_down:
            raise Refusal("The other side is down, so the party can't lose. Give a `row` to plan.")
        values, passes, this_round = _position(tx, chase)
        if chase.runners and not passes and not runners:
            raise Refusal("Nobody in this chase can run. Give `runners` to ask what if they could.")
        if recorded is None and (not chase.hidden or scenes.is_scene_gm(tx, chase)):
            recorded, is_secret = chase.recorded, chase.hidden
    if runners or percent is not None or not passes:
        each = _average_chance(tx) if percent is None else Fraction(str(percent)) / 100
        passes, this_round = [each] * (runners or len(passes) or DEFAULT_RUNNERS), None
    wins = {total: odds.chance_to_win(values, total, passes, this_round) for total in TWO_DICE}
    return HighChaseOdds(values, passes, wins, recorded, row is None, is_secret)


def _chase_here(tx: Tx) -> HighChase:
    chase = scenes.open_here(tx, "chase") if tx.caller.guild_id else None
    if isinstance(chase, HighChase):
        return chase
    raise Refusal("Chaces High isn't being played here. Give a `row` to plan one, like `8,10,5`.")


def _position(tx: Tx, chase: HighChase) -> tuple[list[int], list[Fraction], Fraction]:
    """The cards left, each runner's chance to pass, and the chance to move in this round."""
    row = [value(card) for card in chase.row[chase.position :]]
    passes, stays = [], []
    for runner in chase.runners:
        if runner.attempt:
            stays.append(Fraction(sum(runner.attempt.dice or ()) < row[0]))
        if not runner.is_out and (sheet := sides.sheet_for(tx, chase, runner)):
            now = _pass_chance(tx, sheet)
            has_aid = sheet.character.standing.aids
            passes.append(_pass_chance(tx, _without_aid(sheet)) if has_aid else now)
            stays += [] if runner.attempt else [1 - odds.chance_to_move(row[0], [now])]
    return row, passes, 1 - prod(stays, start=Fraction(1))


def _pass_chance(tx: Tx, sheet: Sheet) -> Fraction:
    return success_chance(checks.plan_for(tx, sheet, Ask("dex", "chase")))


def _without_aid(sheet: Sheet) -> Sheet:
    """A copy of the sheet with no aid, which applies only to the next check."""
    character = sheet.character.model_copy(deep=True)
    character.standing.aids.clear()
    return Sheet(character, sheet.rules)


def _average_chance(tx: Tx) -> Fraction:
    rules = rules_here(tx) if tx.caller.guild_id else catalogue.resolve(catalogue.DEFAULT)
    return success_chance(plan_check(Sheet.average("A runner", rules), Ask("dex", "chase")))
