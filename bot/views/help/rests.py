"""What each rest restores."""

from bot.rules.rulesets.check_rules import RestRules
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.text import code, listing, plural, safe
from bot.views.help import Topic, ruling


def _rest(kind: str, rest: RestRules, rules: Ruleset) -> str:
    gains = {"all": ["all HP"], "0": []}.get(rest.hp, [f"{code(rest.hp)} HP"])
    gains = gains + ["magic dice"] * (rest.magic and rules.magic.enabled)
    text = f"{code(kind)} restores {listing(gains) or 'nothing'}"
    if rest.rations:
        text += f", for {plural(rest.rations, 'ration')}"
    if rest.only_to_zero:
        text += ", but from below 0 HP it heals only to 0"
    if rest.surges and rules.procedures.surges:
        text += ", and is the time for surges"
    return ruling(f"{text}.") if rest.is_ruling else f"{text}."


def _lines(rules: Ruleset) -> list[str]:
    lines = [_rest(kind, rest, rules) for kind, rest in rules.rests.items()]
    if any(rest.rations for rest in rules.rests.values()):
        lines.append("Without a ration there is no healing, but magic dice still come back.")
        lines.append(ruling("The unhurt eat too, and a meal empties the slots that hunger fills."))
    if rules.inventory.slots and any(rest.overnight for rest in rules.rests.values()):
        lines.append(ruling("A night's rest empties the slots that fatigue fills."))
    if rules.time.enabled:
        lines.append(
            "A rest moves the game time, and those who take it one by one share that time. "
            "During a fight or chase it takes none."
        )
    if rules.hirelings.sheets:
        lines.append(ruling("Hirelings rest with their employer, and need no ration."))
    if rules.procedures.surges:
        others = [
            f"{name}: {each.surges}" for name, each in rules.classes.items() if each.surges != 1
        ]
        exceptions = f" ({', '.join(map(safe, others))})" if others else ""
        lines.append(f"A surge heals a hit die + your level, once a fight{exceptions}.")
        lines.append(ruling("Outside a fight you count as resting, and may surge freely."))
    return lines


TOPIC = Topic(
    "rests", "Rests", _lines, ("rest", "surge"), {"surge": lambda rules: rules.procedures.surges}
)
