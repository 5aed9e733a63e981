"""Stress and quirks."""

from bot.rules.rulesets.ruleset import Ruleset
from bot.views.help import Topic, ruling


def _lines(rules: Ruleset) -> list[str]:
    procedures = rules.procedures
    if not procedures.stress:
        return []
    return [
        f"Stress starts at 0. Over {procedures.stress_urge}, a character takes any chance to "
        f"ease it; over {procedures.stress_defiance}, they defy their player to do so.",
        "Stress can be traded for a named, lasting quirk.",
        ruling("One quirk takes all of it."),
    ]


TOPIC = Topic("stress", "Stress", _lines, ("stress",))
