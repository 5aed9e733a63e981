"""Format a roll's result as Markdown: every die, its marks, and each operator's meaning."""

from bot.rules.dice.other_notations import notation_hints
from bot.rules.dice.roller import Rolled, RolledPool, count_successes
from bot.rules.dice.syntax_tree import Binary, Dice, Name, Negative, Node, Number, Operator, Roll
from bot.rules.text import clip, safe

SIGNS = {
    ">=": "≥",
    "<=": "≤",
    ">": ">",
    "<": "\\<",
    "=": "=",
    "+": "+",
    "-": "−",
    "*": "×",
    "/": "÷",
}
_COMPARISON_TEXT = {
    ">=": "{} or more",
    "<=": "{} or less",
    ">": "over {}",
    "<": "under {}",
    "=": "exactly {}",
}
_OPERATOR_TEXT = {
    "keep_high": "keep highest {number}",
    "keep_low": "keep lowest {number}",
    "drop_low": "drop lowest {number}",
    "drop_high": "drop highest {number}",
    "explode": "explode on {faces}",
    "reroll_once": "reroll {faces} once",
    "reroll_until": "reroll {faces} until clear",
    "floor": "each die at least {number}",
    "cap": "each die at most {number}",
    "count": "count dice of {faces}",
    "fail": "one off for each die of {faces}",
}


def work(rolled: Rolled, most_dice: int = 100) -> str:
    """The roll with its dice shown, such as `1d20 (14) + 5`; at most `most_dice` a pool."""
    shown = _format_node(rolled.roll.node, rolled, most_dice)
    if rolled.test and rolled.roll.test_against:
        return f"{shown} against {_format_node(rolled.roll.test_against, rolled, most_dice)}"
    return shown


def readings(roll: Roll) -> list[str]:
    """A short description of each operator, so that the user sees how it was read."""
    said = [roll.doubt] if roll.doubt else []
    said += notation_hints(roll.text)
    if roll.label and not said and isinstance(roll.node, Number) and not roll.pools:
        said.append(f"“{clip(roll.label, 40)}” is only a label: no dice were rolled")
    for pool in roll.pools:
        if pool.style == "digits":
            said.append("d6s read as digits")
        said += map(_describe_operator, pool.operators)
    if roll.edge:
        said.append("better of two d20s" if roll.edge > 0 else "worse of two d20s")
    if roll.is_chance and roll.test:
        said.append(f"succeeds on {_COMPARISON_TEXT['<='].format(roll.test.number)}")
    elif roll.test and isinstance(pool_only := roll.node, Dice) and _is_uncounted_pool(pool_only):
        face = roll.test.number + {">": 1, "<": -1}.get(roll.test.sign, 0)
        count = "tl" if "<" in roll.test.sign else "t"
        t_can_count = roll.test.sign != "=" and not roll.test_against and face in pool_only.faces
        hint = f"to count dice, type {pool_only.text}{count}{face}"
        said.append(f"tests the total; {hint if t_can_count else 't counts dice'}")
    return list(dict.fromkeys(said))


def _is_uncounted_pool(dice: Dice) -> bool:
    return dice.count > 1 and all(each.action != "count" for each in dice.operators)


def _describe_operator(operator: Operator) -> str:
    faces = _COMPARISON_TEXT[operator.sign].format(operator.number)
    return _OPERATOR_TEXT[operator.action].format(number=operator.number, faces=faces)


def _format_node(node: Node, rolled: Rolled, most: int) -> str:
    if isinstance(node, Dice):
        name = node.text.replace("<", "\\<")
        count = _format_node(node.count_from, rolled, most) if node.count_from else ""
        return f"{count}{name} ({_format_faces(rolled.pools[node.index], most)})"
    if isinstance(node, Number):
        return str(node.value)
    if isinstance(node, Binary):
        left, right = _format_node(node.left, rolled, most), _format_node(node.right, rolled, most)
        if node.sign in ("min", "max"):
            return f"{node.sign}({left}, {right})"
        return f"{left} {SIGNS[node.sign]} {right}"
    if isinstance(node, Name):
        value = rolled.values[node.name]
        if node.table:
            return f"level {value} ({node.table.at(value)})"
        return f"{safe(node.name)} ({value})"
    inner = _format_node(node.inner, rolled, most)
    if isinstance(node, Negative):
        return f"−{inner}"
    return f"({inner})" if node.tag is None else f"{inner} {safe(f'[{node.tag}]')}"


def _format_faces(pool: RolledPool, most: int) -> str:
    faces = pool.faces[:most]
    if pool.dice.operators or pool.dropped or pool.dice.style == "fudge":
        counters = pool.dice.counters
        shown = ", ".join([_format_die(pool, place, counters) for place in range(len(faces))])
    else:
        shown = ", ".join(map(str, faces))
    hidden = len(pool.faces) - len(faces)
    return f"{shown} … {hidden:,} more".lstrip() if hidden else shown


def _format_die(pool: RolledPool, place: int, counters: list[Operator]) -> str:
    face = pool.faces[place]
    text = {-1: "−", 0: "0", 1: "+"}.get(face, "") if pool.dice.style == "fudge" else ""
    text = text or str(face)
    if place in pool.was:
        text = f"{pool.was[place]}→{text}"
    if place in pool.exploded:
        text += "!"
    if place in pool.rerolled:
        return f"~~{text}~~↻"
    if place in pool.dropped:
        return f"~~{text}~~"
    return text + {1: "✓", -1: "✗", 0: ""}[count_successes(counters, face)] if counters else text
