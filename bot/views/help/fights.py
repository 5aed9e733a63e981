"""The order of a fight."""

from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.text import safe
from bot.views.help import Topic, ruling


def _order(rules: Ruleset) -> list[str]:
    order = rules.order
    if order.method == "initiative":
        roll = f"{safe(order.initiative_dice)} + {order.initiative_ability.upper()}"
        return [
            f"Everyone rolls {roll}, plus any initiative skill, and the highest goes first.",
            ruling("A tie goes to the higher modifier, then to whoever joined first."),
            ruling("Monsters that are added together share one roll and one turn."),
        ]
    sides = (
        f"Each character checks {order.sides_ability.upper()}. Those who pass act, "
        "then the foes, then the rest."
    )
    # Only the game in which players roll their own defence states this order itself.
    return [
        sides if rules.combat.defence == "check" else ruling(sides),
        ruling("Those who share a turn act in any order, and each presses **End turn** when done."),
    ]


def _morale(rules: Ruleset) -> list[str]:
    if not rules.encounters.morale:
        return []
    return [
        "A side checks morale at its first death, and when half are down: 2d6 over a monster's or "
        "hireling's morale breaks it. 2 never stands and 12 never breaks. "
        "The GM picks: they flee, surrender or fight on.",
        ruling(
            f"Morale is {rules.encounters.usual_morale} where a stat block gives none. "
            "One roll serves the side, even when one blow calls for both checks."
        ),
    ]


def _lines(rules: Ruleset) -> list[str]:
    return [
        "`/combat start` posts a tracker. Players press **Join**, or its GM presses "
        "**Bring the party**, and then **Begin**. Boxcars rolls the order.",
        "**Quick attack** strikes your last target and ends your turn; **Attack** has the other "
        "choices. The GM has **Foes attack**, and **Defend** rolls all that wait on you.",
        *_order(rules),
        f"The order is rolled {'every round' if rules.order.every_round else 'once'}.",
        "An ambush acts before round 1, while the other side is surprised.",
        "Each round opens with a warning of any slow attacks.",
        "A monster shows only as unhurt, hurt or nearly dead. **GM's view** has the numbers.",
        ruling("A condition loses a round as its bearer's turn ends, and ends with the fight."),
        ruling("A hidden foe takes no turn until it attacks, or is revealed from **GM's view**."),
        ruling("A late joiner rolls at once, and waits for the next round if that turn is past."),
        ruling("**Flee** opens Chaces High while the fight waits. Only an escape ends the fight."),
        *_morale(rules),
    ]


TOPIC = Topic(
    "fights",
    "Fights",
    _lines,
    ("combat start", "combat add", "combat next", "combat remove", "combat show", "combat end"),
)
