"""The odds of a whole roll: its arithmetic, its comparison and any advantage."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import groupby

from bot.rules.dice.arithmetic import ARITHMETIC, Values, evaluate
from bot.rules.dice.errors import MOST_DIGITS, DiceError
from bot.rules.dice.pools import with_count
from bot.rules.dice.roller import advantage_rank, parse_single
from bot.rules.dice.syntax_tree import Binary, Bracketed, Comparison, Dice, Negative, Node, Roll
from bot.rules.odds.budget import Budget, TooLarge
from bot.rules.odds.distribution import Distribution, combine_independent, convolve
from bot.rules.odds.pools import pool_distribution

# How many times a die may explode in a chain: the deepest that fits is used.
DEPTHS = (10, 5, 3)
_D20 = tuple(range(1, 21))
# A total for each face of the d20 that is rolled twice → its weight.
ByFace = dict[tuple[int, ...], int]


@dataclass(frozen=True, slots=True)
class RollOdds:
    roll: Roll
    totals: Distribution
    success: Fraction | None
    against: int | None  # the test's number, unless that is rolled too
    depth: int | None  # None where nothing explodes


def distribution_of(text: str, values: Values | None = None) -> Distribution:
    """The totals of one amount, such as `2d6+1`."""
    return odds_of(parse_single(text), values or {}, Budget()).totals


def odds_of(roll: Roll, values: Values, budget: Budget) -> RollOdds:
    explodes = any(step.action == "explode" for pool in roll.pools for step in pool.operators)
    for depth in DEPTHS if explodes else (None,):
        try:
            return _OddsCalculator(roll, values, depth, budget).work_out()
        except TooLarge:
            continue
    raise TooLarge


@dataclass(slots=True)
class _OddsCalculator:
    roll: Roll
    values: Values
    depth: int | None
    budget: Budget

    def work_out(self) -> RollOdds:
        roll, test = self.roll, self.roll.test
        target = roll.test_against
        if roll.edge:
            return self.with_edge()
        totals = self.totals(roll.node)
        if test is None:
            return RollOdds(roll, totals, None, None, self.depth)
        against = self.totals(target) if target else Distribution.certain(test.number)
        success = _chance_of(totals, test.sign, against, self.budget)
        fixed = against.lowest if len(against.weights) == 1 else None
        return RollOdds(roll, totals, success, fixed, self.depth)

    def totals(self, node: Node) -> Distribution:
        if isinstance(node, Dice):
            pool = with_count(node, self.values, self.roll.source)
            return pool_distribution(pool, self.depth or 0, self.budget)
        if isinstance(node, Bracketed):
            return self.totals(node.inner)
        if isinstance(node, Negative):
            return self.totals(node.inner).negated()
        if not isinstance(node, Binary):
            return Distribution.certain(evaluate(node, (), self.values, self.roll.source))
        left, right = self.totals(node.left), self.totals(node.right)
        if node.sign in "+-":
            return convolve(left, right if node.sign == "+" else right.negated(), self.budget)
        return combine_independent(left, right, partial(self.arithmetic, node), self.budget)

    def arithmetic(self, node: Binary, left: int, right: int) -> int:
        source = self.roll.source
        if node.sign == "/" and right == 0:
            raise DiceError("That can divide by zero. Divide by 1 or more.", source, node.place)
        result = ARITHMETIC[node.sign](left, right)
        if abs(result) >= 10**MOST_DIGITS:
            raise DiceError(f"The limit is {MOST_DIGITS} digits a number.", source, node.place)
        return result

    def with_edge(self) -> RollOdds:
        """The other dice are rolled once, so each of their results ranks the d20's faces anew."""
        roll, test = self.roll, self.roll.test
        totals = self.by_face(roll.node)
        usual = {(test.number if test else 0,) * 20: 1}
        targets = self.by_face(roll.test_against) if roll.test_against else usual
        self.budget.expect(1000 * len(totals) * len(targets))
        weights: dict[int, int] = defaultdict(int)
        passing = 0
        for by_face, weight in totals.items():
            for numbers, target_weight in targets.items():
                self.budget.spend(1000)
                tests = [test and Comparison(test.sign, number) for number in numbers]
                outcomes = list(zip(by_face, tests, strict=True))
                for total, each, ways in _kept_outcomes(outcomes, roll.edge):
                    ways *= weight * target_weight
                    weights[total] += ways
                    passing += ways if each and each.passes(total) else 0
        spread = Distribution(dict(weights), sum(weights.values()))
        possible = {number for numbers in targets for number in numbers}
        fixed = possible.pop() if test and len(possible) == 1 else None
        success = Fraction(passing, spread.ways) if test else None
        return RollOdds(roll, spread, success, fixed, self.depth)

    def by_face(self, node: Node) -> ByFace:
        if not _contains_pool(node, self.roll.edge_pool):
            totals = self.totals(node)
            self.budget.spend(20 * len(totals.weights))
            return {(total,) * 20: weight for total, weight in totals.weights.items()}
        if isinstance(node, Bracketed):
            return self.by_face(node.inner)
        if isinstance(node, Negative):
            inner = self.by_face(node.inner)
            return {tuple(-each for each in totals): weight for totals, weight in inner.items()}
        if not isinstance(node, Binary):
            return {_D20: 1}
        left, right = self.by_face(node.left), self.by_face(node.right)
        self.budget.expect(200 * len(left) * len(right))
        joined: ByFace = defaultdict(int)
        for firsts, first_weight in left.items():
            for seconds, second_weight in right.items():
                self.budget.spend(200)
                results = tuple(map(self.arithmetic, [node] * 20, firsts, seconds))
                joined[results] += first_weight * second_weight
        return joined


def _chance_of(left: Distribution, sign: str, right: Distribution, budget: Budget) -> Fraction:
    budget.spend(len(left.weights) + len(right.weights), left.bits * right.bits // 30)
    ways = {"<": 0, "=": 0}
    lower = 0
    for total in sorted(left.weights.keys() | right.weights.keys()):
        level, weight = left.weights.get(total, 0), right.weights.get(total, 0)
        ways["<"] += lower * weight
        ways["="] += level * weight
        lower += level
    all_ways = left.ways * right.ways
    ways[">"] = all_ways - sum(ways.values())
    return Fraction(sum(ways[each] for each in sign), all_ways)


def _kept_outcomes(
    outcomes: list[tuple[int, Comparison | None]], edge: int
) -> list[tuple[int, Comparison | None, int]]:
    """Each outcome, with the number of pairs of d20s that keep it."""

    def rank(outcome: tuple[int, Comparison | None]) -> int:
        return edge * advantage_rank(*outcome)

    kept: list[tuple[int, Comparison | None, int]] = []
    for _, level in groupby(sorted(outcomes, key=rank), rank):
        tied = list(level)
        kept += [(*each, 2 * len(kept) + len(tied)) for each in tied]
    return kept


def _contains_pool(node: Node, pool: Dice) -> bool:
    if isinstance(node, Binary):
        return _contains_pool(node.left, pool) or _contains_pool(node.right, pool)
    if isinstance(node, Bracketed | Negative):
        return _contains_pool(node.inner, pool)
    return node is pool
