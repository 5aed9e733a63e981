"""Random tables."""

from bot.rules.rulesets.ruleset import Ruleset
from bot.views.help import Topic


def lines(rules: Ruleset) -> list[str]:
    return [
        "Anyone can roll on the built-in tables and the campaign's own.",
        "A GM adds a table by pasting it, or as a text or CSV file: bare lines, or numbered "
        "like `1.`, `1)`, `01-05` or `96–00`. d66 and 2d6 tables work too.",
        "Weights, columns, Fudge dice and several tables in one file are read too. "
        "Where I had to guess, you get a preview to keep or fix.",
        "`column:` rolls one column, and `modifier:` adds to the die. "
        "A roll past either end takes the row at that end.",
        "`[Birds]` or `[[Birds]]` in an entry rolls the table called Birds.",
        "Only GMs can see or roll a `hidden:` table, and its rolls are always secret.",
        "Dice inside an entry are rolled, unless they stand between backticks.",
        "On an expedition, a result that names monsters gets **Fight**, **Flee** and **Reaction**, "
        "and one that could be treasure can be laid out as loot.",
        "A campaign's table may replace one of ours, such as chase complications, "
        "mishaps or starting items. The bot then uses it wherever it used the other.",
    ]


TOPIC = Topic(
    "tables",
    "Random tables",
    lines,
    ("table roll", "table list", "table show", "table add", "table replace", "table remove"),
)
