"""The first page: the ten things that a player needs, and how a GM begins."""

from bot.rules.rulesets.ruleset import Ruleset
from bot.views.help import Topic


def _lines(rules: Ruleset) -> list[str]:
    ninth = "`/cast` a spell" if rules.magic.enabled else "`/odds check` gives your chances"
    return [
        "1. `/character create` makes you a character",
        "2. `/sheet` shows it, with buttons",
        "3. `/check` an ability",
        "4. `/roll` any dice",
        "5. `/say` something in character",
        "6. `/item add` what you pick up",
        "7. `/attack`, or press the first button on your turn",
        "8. `/rest` to heal",
        f"9. {ninth}",
        "10. `/undo` a slip",
    ]


TOPIC = Topic("start", "Getting started", _lines)
FOR_GMS = (
    "**GM:** `/explore table:` starts an expedition, and buttons lead on to the fight, the loot "
    "and the way home. **Adventure** loads one that is ready to run."
)
