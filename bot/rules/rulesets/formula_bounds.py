"""Compute a formula's bounds without rolling it, to check that it is safe for every sheet."""

from collections.abc import Mapping

from bot.rules.dice import DiceError
from bot.rules.dice.arithmetic import ARITHMETIC, look_up_name
from bot.rules.dice.roller import count_successes, parse_single
from bot.rules.dice.syntax_tree import Binary, Dice, Name, Negative, Node, Number, Operator
from bot.rules.text import code

MOST_DICE = 20
MOST_SIDES = 1000
MOST_OPERATORS = 3
MOST_RESULT = 100_000
MOST_LENGTH = 200
# An exploding die has no top; this many in a row stands in for one.
_EXPLOSIONS = 20
Bounds = tuple[int, int]  # the minimum and the maximum


def bounds_of(text: str, names: Mapping[str, Bounds], with_dice: bool) -> Bounds:
    """Refuses a formula that could fail in play. `names` are all that it may use."""
    if len(text) > MOST_LENGTH:
        raise DiceError(f"A formula can be {MOST_LENGTH} characters at most.")
    roll = parse_single(text)
    if roll.label:
        raise DiceError(f"{code(roll.label)} is not part of the sum. Join it on, or remove it.")
    if roll.edge:
        raise DiceError("A formula can't hold `adv` or `dis`. Write `2d20kh1` or `2d20kl1`.")
    if roll.pools and not with_dice:
        raise DiceError("It is worked out, never rolled, so it can't hold dice.")
    if any(pool.count_from for pool in roll.pools):
        raise DiceError("A formula needs a fixed number of dice. Multiply instead: `level*1d6`.")
    if sum(pool.count for pool in roll.pools) > MOST_DICE:
        raise DiceError(f"The limit is {MOST_DICE} dice a formula.")
    return _node_bounds(roll.node, names, text)


def _node_bounds(node: Node, names: Mapping[str, Bounds], source: str) -> Bounds:
    if isinstance(node, Number):
        low = high = node.value
    elif isinstance(node, Dice):
        low, high = _pool_bounds(node)
    elif isinstance(node, Name):
        look_up_name(node, dict.fromkeys(names, 0), source)
        low, high = names[node.name]
        if table := node.table:
            entries = [*table.values, table.at(high)]
            low, high = min(entries), max(entries)
    elif isinstance(node, Binary):
        left, right = (_node_bounds(each, names, source) for each in (node.left, node.right))
        if node.sign == "/" and right[0] <= 0 <= right[1]:
            reason = "That could divide by zero. Divide by a number, or by `max(1, …)`."
            raise DiceError(reason, source, node.place)
        corners = [ARITHMETIC[node.sign](a, b) for a in left for b in right]
        low, high = min(corners), max(corners)
    else:
        low, high = _node_bounds(node.inner, names, source)
        if isinstance(node, Negative):
            low, high = -high, -low
    if max(-low, high) > MOST_RESULT:
        raise DiceError(f"It could pass {MOST_RESULT:,}, which is the limit for a formula.")
    return low, high


def _pool_bounds(dice: Dice) -> Bounds:
    if dice.sides > MOST_SIDES:
        raise DiceError(f"The limit is {MOST_SIDES:,} sides a die in a formula.")
    if len(dice.operators) > MOST_OPERATORS:
        raise DiceError(f"The limit is {MOST_OPERATORS} operators on one pool of dice.")
    faces, fewest, most = set(dice.faces), dice.count, dice.count
    for step in dice.operators:
        if step.action in ("explode", "reroll_until"):
            _check_terminates(dice, step)
        if step.action == "explode":
            faces, most = faces | set(dice.faces), most * _EXPLOSIONS
        elif step.action == "reroll_once":
            faces |= set(dice.faces)
        elif step.action == "reroll_until":
            faces = {face for face in faces | set(dice.faces) if not step.hits(face)}
        elif step.action in ("floor", "cap"):
            faces = {step.number if step.hits(face) else face for face in faces}
        elif step.action.startswith("keep"):
            fewest, most = min(fewest, step.number), min(most, step.number)
        elif step.action.startswith("drop"):
            fewest, most = max(0, fewest - step.number), max(0, most - step.number)
    if counters := dice.counters:
        faces = {count_successes(counters, face) for face in faces}
    corners = [count * face for count in (fewest, most) for face in (min(faces), max(faces))]
    return min(corners), max(corners)


def _check_terminates(dice: Dice, step: Operator) -> None:
    if 2 * sum(map(step.hits, dice.faces)) > len(dice.faces):
        raise DiceError(
            f"{code(dice.text)} rolls again on more than half of its faces, so it could go on "
            "too long. Pick fewer faces."
        )
