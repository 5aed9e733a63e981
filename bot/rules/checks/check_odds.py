"""The exact odds of a planned check."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from operator import attrgetter
from typing import Any

from bot.rules.checks.check import Opposition, PendingEffect, Plan, Term
from bot.rules.errors import Refusal
from bot.rules.odds import Distribution, distribution_of

MOST_CASES = 50_000
_NOTHING = Distribution.certain(0)
_TEXT_FIELDS = ("who", "title", "extra_name", "notes", "offers")
# Any field that `Plan` gains is one of these, so the cache key can't miss it.
_RULE_FIELDS = [
    each.name for each in fields(Plan) if each.name not in (*_TEXT_FIELDS, "terms", "opposition")
]
_rules_of = attrgetter(*_RULE_FIELDS)


def outcomes(plan: Plan) -> dict[tuple[int, bool], Fraction]:
    """The chance of each (kept natural roll, success). With no roll, the natural is 0."""
    counts, ways = _count_outcomes(plan)
    return {outcome: Fraction(count, ways) for outcome, count in counts.items()}


def success_chance(plan: Plan) -> Fraction:
    """Boards ask this for every runner at every redraw, so it is cached."""
    rival = plan.opposition
    return _success_chance(_rules_of(plan), plan.bonus, rival and (rival.bonus, rival.wins_ties))


@lru_cache(maxsize=1024)
def _success_chance(rules: tuple[Any, ...], bonus: int, rival: tuple[int, bool] | None) -> Fraction:
    plan = Plan(
        who="", title="", terms=[Term("", bonus)], **dict(zip(_RULE_FIELDS, rules, strict=True))
    )
    plan.opposition = rival and Opposition("", *rival)
    counts, ways = _count_outcomes(plan)
    return Fraction(sum(count for (_, won), count in counts.items() if won), ways)


def _count_outcomes(plan: Plan) -> tuple[dict[tuple[int, bool], int], int]:
    """The count of each outcome, and the total. Integers are far quicker than fractions."""
    if plan.forced is not None:
        return {(0, plan.forced): 1}, 1
    own = distribution_of(plan.dice)
    extras = distribution_of(plan.extra_dice) if plan.extra_dice else _NOTHING
    rivals = own if plan.opposition else _NOTHING
    helps, hinders = _effect_totals(plan)
    parts = (extras, rivals, helps, hinders)
    if len(own.weights) * prod(len(each.weights) for each in parts) > MOST_CASES:
        raise Refusal("This check's dice have too many results for me to count them all.")
    found: dict[tuple[int, bool], int] = defaultdict(int)
    for case in product(*(each.weights.items() for each in parts)):
        (extra, opposing, *amounts), weights = zip(*case, strict=True)
        weight, rolled = prod(weights), plan.copy() if plan.effect_dice else plan
        for amount in filter(None, amounts):
            rolled.add(Term("", amount))
        merits = {natural: rolled.merit(natural, extra, opposing) for natural in own.weights}
        # With an edge a roll is kept when it is preferred to the other, or equal to it.
        passed_over = 0
        for natural in sorted(merits, key=merits.__getitem__, reverse=plan.edge < 0):
            count = own.weights[natural]
            kept = count * (2 * passed_over + count) if plan.edge else count
            found[natural, merits[natural][0]] += weight * kept
            passed_over += count
    return found, own.ways ** (2 if plan.edge else 1) * prod(each.ways for each in parts)


def _effect_totals(plan: Plan) -> tuple[Distribution, Distribution]:
    """What effects' dice add. Only between two numbers do bonuses and penalties count apart."""
    if plan.direction != "between":
        return _total_of(plan.effect_dice), _NOTHING
    helps = (each for each in plan.effect_dice if each.effect.amount > 0)
    return _total_of(helps), _total_of(each for each in plan.effect_dice if each.effect.amount < 0)


def _total_of(effects: Iterable[PendingEffect]) -> Distribution:
    text = "".join(each.effect.size for each in effects)
    return distribution_of(f"0{text}") if text else _NOTHING


def natural_chances(plan: Plan) -> tuple[Fraction, Fraction]:
    """The chance that the kept roll is one of the plan's criticals, and one of its fumbles."""
    critical = fumble = Fraction(0)
    if plan.forced is None:
        for (natural, _), chance in outcomes(plan).items():
            if natural in plan.fumble:
                fumble += chance
            elif natural in plan.critical:
                critical += chance
    return critical, fumble
