"""Hirelings and pack animals."""

from bot.rules.adventuring.hirelings import money
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets import coins
from bot.rules.text import listing, plural, safe
from bot.views.help import Topic, how_to_turn_on, ruling

_SETTING = "hireling_sheets"


def _lines(rules: Ruleset) -> list[str]:
    usual, lines = rules.hirelings, []
    if rules.procedures.hirelings or usual.sheets:
        lines.append("Hirelings keep out of danger unless you spend an action on a CHA check.")
    if not usual.sheets:
        return [*lines, f"They are only names. {how_to_turn_on(_SETTING)}"] if lines else []
    slots = f", {plural(usual.slots, 'slot')}" if rules.inventory.slots else ""
    wage = money(usual.wage * coins.largest_value(rules), rules)
    lines += [
        f"A hireling has average scores, {usual.hp} HP{slots} and morale {usual.morale}. "
        "Name them in `/item give`, `/sheet`, `/damage` or `/rest`, as you would a character.",
        "They take no share of loot or XP.",
        ruling(f"The usual wage is {wage} a day, taken from their employer's purse.")
        if rules.time.enabled
        else "Wages fall due only while **Game time** is on.",
        ruling(
            f"Owed more than {plural(usual.patience_days, 'day')} of wages, they check morale "
            "each day, and quit if it breaks."
        ),
        ruling("One who leaves hands back what they carry."),
    ]
    if usual.pack_animals:
        room = f" has {plural(usual.pack_slots, 'slot')} and" if rules.inventory.slots else ""
        jobs = listing(map(safe, usual.pack_animals[:8]), "or")
        lines.append(ruling(f"One whose job is {jobs}{room} takes no wage."))
    return lines


TOPIC = Topic(
    "hirelings",
    "Hirelings",
    _lines,
    ("hireling hire", "hireling command", "hireling dismiss", "hireling list"),
    {"hireling": lambda rules: rules.procedures.hirelings or rules.hirelings.sheets},
    setting=_SETTING,
)
