"""The distribution of one die under the operators that don't depend on other dice."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.dice.roller import count_successes
from bot.rules.dice.syntax_tree import Dice, Operator
from bot.rules.odds.budget import Budget
from bot.rules.odds.distribution import Distribution, convolve, mixture

_STEPS_A_FACE = 20


class DieFace(NamedTuple):
    face: int
    exploded: bool = False  # A die explodes once, however many operators ask.


@dataclass(frozen=True, slots=True)
class FaceWeights:
    weights: dict[DieFace, int]
    ways: int


def is_keep_or_drop(step: Operator) -> bool:
    return step.action.startswith(("keep", "drop"))


def explodes(step: Operator, die: DieFace) -> bool:
    return step.hits(die.face) and not die.exploded


class SingleDie:
    def __init__(self, dice: Dice, depth: int, budget: Budget) -> None:
        budget.expect(0, totals=len(dice.faces))
        budget.spend(_STEPS_A_FACE * len(dice.faces))
        self.fresh = FaceWeights({DieFace(face): 1 for face in dice.faces}, len(dice.faces))
        self.depth = depth
        self.budget = budget
        self._counters = dice.counters
        self.steps = dice.operators[: len(dice.operators) - len(self._counters)]

    def worth(self, die: DieFace) -> int:
        return count_successes(self._counters, die.face) if self._counters else die.face

    def after(self, faces: FaceWeights, step: Operator) -> FaceWeights:
        """A floor, a cap or a reroll: one die in, one die out."""
        self.budget.spend(_STEPS_A_FACE * len(faces.weights), faces.ways.bit_length())
        weights: dict[DieFace, int] = defaultdict(int)
        if step.action in ("floor", "cap"):
            for die, weight in faces.weights.items():
                weights[die._replace(face=step.number) if step.hits(die.face) else die] += weight
            return FaceWeights(weights, faces.ways)
        once = step.action == "reroll_once"
        landings = [die for die in self.fresh.weights if once or not step.hits(die.face)]
        rerolled = 0
        for die, weight in faces.weights.items():
            if step.hits(die.face):
                rerolled += weight
            else:
                weights[die] += weight * len(landings)
        if not rerolled:
            return faces
        for die in landings:
            weights[die] += rerolled
        return FaceWeights(weights, faces.ways * len(landings))

    def total(self, faces: FaceWeights, steps: Sequence[Operator]) -> Distribution:
        """What a die and its explosions add to the pool. No step may be a keep or a drop."""
        self.budget.spend(_STEPS_A_FACE * (len(faces.weights) + 10))
        if not steps or not faces.weights:
            weights: dict[int, int] = defaultdict(int)
            for die, weight in faces.weights.items():
                weights[self.worth(die)] += weight
            return Distribution(dict(weights), faces.ways)
        step, later = steps[0], steps[1:]
        if step.action != "explode":
            return self.total(self.after(faces, step), later)
        chain = self.total(self.fresh, later)
        stops, goes_on = self._split(self.fresh, step, later)
        for _ in range(self.depth - 1):
            chain = mixture([stops, convolve(goes_on, chain, self.budget)])
        if faces is not self.fresh:
            stops, goes_on = self._split(faces, step, later)
        return mixture([stops, convolve(goes_on, chain, self.budget)])

    def _split(
        self, faces: FaceWeights, step: Operator, later: Sequence[Operator]
    ) -> tuple[Distribution, Distribution]:
        weights = faces.weights.items()
        stops = {die: weight for die, weight in weights if not explodes(step, die)}
        goes_on = {
            DieFace(die.face, True): weight for die, weight in weights if explodes(step, die)
        }
        stopped = self.total(FaceWeights(stops, faces.ways), later)
        return stopped, self.total(FaceWeights(goes_on, faces.ways), later)
