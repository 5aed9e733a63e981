"""Which effects bear on which roll, and that their odds are exact."""

from fractions import Fraction
from itertools import product

import pytest

from bot.rules.checks.check import roll_check
from bot.rules.checks.check_effects import judge_again
from bot.rules.checks.check_odds import success_chance
from bot.rules.checks.check_request import Ask
from bot.rules.checks.planning import plan_check
from bot.rules.sheets.features import Feature
from tests.support.checks import bare_sheet
from tests.support.dice import Scripted


def sheet_with(effect, ruleset="variant", **more):
    return bare_sheet(ruleset, features=[Feature(name="Gift", effect=effect)], **more)


@pytest.mark.parametrize(
    ("effect", "purposes"),
    [
        ("+2 checks", {"check", "chase"}),
        ("+2 dex", {"check", "chase", "attack", "defence", "initiative"}),
        ("+2 str", set()),
        ("+2 attack if melee", {"attack"}),
        ("+2 attack if ranged", set()),
        ("+2 defence", {"defence"}),
        ("+2 initiative", {"initiative"}),
        ("+2 chase", {"chase"}),
    ],
)
def test_an_effect_counts_in_its_own_rolls(effect, purposes):
    for purpose in "check", "chase", "attack", "defence", "initiative":
        plan = plan_check(sheet_with(effect), Ask("dex", purpose, reach="melee"))
        assert plan.bonus == 10 + 2 * (purpose in purposes)


@pytest.mark.parametrize("direction", ["over", "under", "between"])
def test_odds_count_every_throw_and_a_bonus_always_helps(direction):
    sheet = sheet_with("+1d4 dex, -1d3 checks, -1 dex, advantage on dex", "glog")
    check = sheet.rules.check.model_copy(update={"direction": direction})
    sheet.rules = sheet.rules.model_copy(update={"check": check})
    plan = plan_check(sheet, Ask("dex"))
    wins = dict.fromkeys(range(1, 5), 0)
    for throw in product(range(1, 21), range(1, 21), wins, range(1, 4)):
        wins[throw[2]] += roll_check(plan, Scripted(*throw)).success
    assert success_chance(plan) == Fraction(sum(wins.values()), 4800)
    assert wins[1] < wins[2] < wins[3] < wins[4]


def test_a_situational_advantage_cancels_a_disadvantage():
    plan = plan_check(sheet_with("advantage on dex when falling"), Ask("dex", disadvantages=[""]))
    checked = roll_check(plan, Scripted(15, 3))
    again = judge_again(checked, plan.offers[0].key, Scripted())
    assert (checked.natural, again.natural, again.plan.offers) == (3, 15, ())


def test_a_chase_rolls_the_rulesets_stat():
    plan = plan_check(sheet_with("+2 chase, +1 movement", "classic", score=13), Ask("dex", "chase"))
    assert (plan.title, plan.target) == ("Movement check", 16)
