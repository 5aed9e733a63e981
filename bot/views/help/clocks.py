"""Progress clocks."""

from bot.rules.clocks.clock import LEAST_SEGMENTS, MOST_SEGMENTS
from bot.rules.rulesets.ruleset import Ruleset
from bot.views.help import Topic, ruling


def _lines(rules: Ruleset) -> list[str]:
    return [
        f"A clock has {LEAST_SEGMENTS} to {MOST_SEGMENTS} segments, and tracks a threat or a "
        "project: `/clock name:Alarm size:4`.",
        "**+1** and **−1** tick it, and `ticks:` sets it. Its name alone shows it again.",
        "When it fills, the GM is told.",
        "Only GMs know of a `hidden:` clock, until one presses **Reveal**.",
        ruling("Anyone can start a clock. Whoever did, or a GM, moves and removes it."),
    ]


TOPIC = Topic("clocks", "Clocks", _lines, ("clock",))
