"""Encounters and reactions."""

from bot.rules.adventuring import encounter_die
from bot.rules.rulesets.encounter_rules import EncounterRules
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.text import code
from bot.views.help import Topic, ruling


def _reaction(rules: EncounterRules) -> str:
    if rules.reaction == "check":
        return "**Reaction** is a CHA check by whoever presses it."
    return (
        "**Reaction** is 2d6 + the CHA modifier of whoever presses it. "
        f"They are friendly from {rules.friendly_from}, will talk from {rules.talks_from}, "
        f"are unfriendly from {rules.unfriendly_from}, and attack below that."
    )


def _lines(rules: Ruleset) -> list[str]:
    while_exploring = [
        "While exploring, the place's table is rolled for the GM alone, who presses **Show** or "
        "**Roll again**. **Go on** leaves it behind."
    ]
    return [
        "A table's result that names monsters is an encounter.",
        *(while_exploring if encounter_die.faces(rules) else []),
        "Monsters like `2d6 goblins`, `an ogre` or `Goblins (1d6)` are known from the bestiary. "
        "**Monsters** lets a GM correct them, or say who is here.",
        "**Fight** opens the tracker with them and the party in it, and **Flee** a chase.",
        _reaction(rules.encounters),
        ruling("When a GM with no character presses it, the party's best CHA leads."),
        ruling(
            "A plural with no number takes the stat block's number appearing, "
            f"or else {code(rules.encounters.usual_number)}."
        ),
    ]


TOPIC = Topic("encounters", "Encounters", _lines, ("table roll", "bestiary add"))
