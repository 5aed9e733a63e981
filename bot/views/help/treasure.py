"""Loot and experience."""

from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets import coins, experience
from bot.rules.text import code, safe
from bot.rules.treasure.loot_reader import EXAMPLE
from bot.views.help import Topic, how_to_turn_on, ruling


def _lines(rules: Ruleset) -> list[str]:
    lines = [
        f"A GM lays loot on the floor, such as {code(EXAMPLE)}.",
        "**Split** shares the coins evenly among the party, and the odd ones go to the stash. "
        "**Take** picks up an item, and **Stash** puts the rest there.",
    ]
    if not rules.treasure.xp:
        return [*lines, f"There is no XP. {how_to_turn_on('xp')}"]
    if rate := rules.treasure.xp_a_coin:
        coin = safe(coins.format_coins({coins.LARGEST: 1}, rules))
        lines += [
            f"The GM's **Go home** gives {rate:,} XP for each {coin} of loot, shared evenly.",
            ruling("Loot counts once, when it is picked up. Shares are rounded down."),
        ]
    if not rules.levels.xp:
        table = experience.xp_table(rules)
        steps = "; ".join(f"{each:,}" for each in table.xp)
        lines.append(ruling(f"XP by level: {steps}, then {table.xp_each_more:,} more a level."))
    return [*lines, "The sheet shows what the next level needs, and then offers **Level up**."]


TOPIC = Topic(
    "treasure", "Loot and XP", _lines, ("loot", "xp"), {"xp": lambda rules: rules.treasure.xp}
)
