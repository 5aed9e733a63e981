"""Roll a parsed expression."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.rules.chance import Rng
from bot.rules.dice.arithmetic import Values
from bot.rules.dice.arithmetic import evaluate as evaluate
from bot.rules.dice.errors import MOST_DICE, DiceError, too_many_dice
from bot.rules.dice.parser import parse
from bot.rules.dice.pools import with_count
from bot.rules.dice.syntax_tree import Comparison, Dice, Operator, Roll
from bot.rules.text import code, safe

_NO_VALUES: Values = {}


@dataclass(slots=True)
class RolledPool:
    """Every die that a pool rolled. The sets and the dict hold indexes into `faces`."""

    dice: Dice
    faces: list[int]
    value: int = 0
    dropped: set[int] = field(default_factory=set)
    rerolled: set[int] = field(default_factory=set)
    exploded: set[int] = field(default_factory=set)
    was: dict[int, int] = field(default_factory=dict)

    def live(self) -> list[int]:
        gone = self.dropped | self.rerolled
        return [place for place in range(len(self.faces)) if place not in gone]

    def kept(self) -> list[int]:
        return [self.faces[place] for place in self.live()]


@dataclass(slots=True)
class Rolled:
    roll: Roll
    pools: list[RolledPool]
    values: Values
    total: int
    test: Comparison | None

    @property
    def success(self) -> bool | None:
        return self.test.passes(self.total) if self.test else None

    @property
    def natural(self) -> int:
        """The sum of the dice alone."""
        return sum(pool.value for pool in self.pools)


def roll(text: str, rng: Rng, values: Values = _NO_VALUES) -> list[Rolled]:
    """Every roll that the text asks for. `values` gives the names that it may use."""
    roller = _Roller(rng, values)
    return [roller.roll(each) for each in parse(text).rolls for _ in range(each.repeat)]


def roll_one(text: str, rng: Rng, values: Values = _NO_VALUES) -> Rolled:
    """Roll text that must be a single amount: a number or dice."""
    return _Roller(rng, values).roll(parse_single(text))


def kept_and_total(text: str, rng: Rng) -> tuple[list[int], int]:
    """Like `roll_one`, but return only the kept faces and the total."""
    rolled = roll_one(text, rng)
    return [face for pool in rolled.pools for face in pool.kept()], rolled.total


def parse_single(text: str) -> Roll:
    first, *more = parse(text).rolls
    if more or first.repeat > 1 or first.test:
        raise DiceError(f"{code(text)} is not one amount. Give a number or dice, like `2d6+1`.")
    if first.doubt:  # No reply to an amount shows its label, so the doubt would go unsaid.
        raise DiceError(f"{safe(first.doubt)}. To keep it as a label, put `#` before it.")
    return first


def formula(text: str, values: Values = _NO_VALUES) -> int:
    """Evaluate arithmetic that has no dice in it."""
    only = parse_single(text)
    if only.pools:
        raise DiceError(f"{code(text)} has dice in it, but this takes only arithmetic.")
    return evaluate(only.node, (), values, text)


def advantage_rank(total: int, test: Comparison | None) -> int:
    """Ranks outcomes for advantage: the greater is the better."""
    if test is None or test.sign in (">", ">="):
        return total - (test.number if test else 0)
    return -abs(total - test.number) if test.sign == "=" else test.number - total


class _Roller:
    def __init__(self, rng: Rng, values: Values) -> None:
        self.rng = rng
        self.values = values
        self.dice_left = MOST_DICE

    def roll(self, roll: Roll) -> Rolled:
        counted = [with_count(dice, self.values, roll.source) for dice in roll.pools]
        if not roll.edge:
            return self.result(roll, [self.pool(dice) for dice in counted])
        d20 = roll.edge_pool
        pools = [
            RolledPool(dice, self.throw(dice, 2)) if dice is d20 else self.pool(dice)
            for dice in counted
        ]
        twice = pools[d20.index]
        outcomes = []
        for face in twice.faces:
            twice.value = face
            outcomes.append(self.result(roll, pools))
        first, second = (roll.edge * advantage_rank(each.total, each.test) for each in outcomes)
        kept = int(second > first)
        twice.value, twice.dropped = twice.faces[kept], {1 - kept}
        return outcomes[kept]

    def result(self, roll: Roll, pools: list[RolledPool]) -> Rolled:
        sums = [pool.value for pool in pools]
        test = roll.test
        if test and roll.test_against:
            number = evaluate(roll.test_against, sums, self.values, roll.source)
            test = Comparison(test.sign, number)
        total = evaluate(roll.node, sums, self.values, roll.source)
        return Rolled(roll, pools, self.values, total, test)

    def throw(self, dice: Dice, count: int) -> list[int]:
        self.dice_left -= count
        if self.dice_left < 0:
            raise too_many_dice()
        if dice.style == "plain":
            return self.rng.dice(count, dice.sides)
        if dice.style == "fudge":
            return [face - 2 for face in self.rng.dice(count, 3)]
        places = len(str(dice.sides))
        return [int("".join(map(str, self.rng.dice(places, 6)))) for _ in range(count)]

    def pool(self, dice: Dice) -> RolledPool:
        faces = self.throw(dice, dice.count)
        if not dice.operators:
            return RolledPool(dice, faces, sum(faces))
        pool = RolledPool(dice, faces)
        counters = dice.counters
        for each in dice.operators[: len(dice.operators) - len(counters)]:
            self.apply(pool, each)
        kept = pool.kept()
        values = [count_successes(counters, face) for face in kept] if counters else kept
        pool.value = sum(values)
        return pool

    def apply(self, pool: RolledPool, step: Operator) -> None:
        faces, live = pool.faces, pool.live()
        if step.action in ("floor", "cap"):
            for place in live:
                if step.hits(faces[place]):
                    pool.was.setdefault(place, faces[place])
                    faces[place] = step.number
        elif step.action in ("explode", "reroll_once", "reroll_until"):
            marked = pool.exploded if step.action == "explode" else pool.rerolled
            for place in live:
                while place not in marked and step.hits(faces[place]):
                    marked.add(place)
                    faces += self.throw(pool.dice, 1)
                    if step.action != "reroll_once":
                        place = len(faces) - 1
        else:
            live.sort(key=faces.__getitem__, reverse=step.action.endswith("high"))
            keeping = step.action.startswith("keep")
            pool.dropped.update(live[step.number :] if keeping else live[: step.number])


def count_successes(counters: Sequence[Operator], face: int) -> int:
    """What one die adds to a count."""
    return sum((1 if each.action == "count" else -1) for each in counters if each.hits(face))
