"""XP, and the levels that it earns."""

from bot.rules.rulesets import catalogue
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.rulesets.sheet_rules import LevelRules
from bot.rules.sheets.sheet import Sheet

_USUAL_TABLE = "classic"


def xp_table(rules: Ruleset) -> LevelRules:
    """The ruleset's own levels, or the usual ones where it gives no XP for them."""
    return rules.levels if rules.levels.xp else catalogue.resolve(_USUAL_TABLE).levels


def xp_for_level(rules: Ruleset, level: int) -> int | None:
    """None for a level that no amount of XP reaches."""
    table = xp_table(rules)
    beyond = level - len(table.xp)
    if level > rules.levels.highest or (beyond > 0 and not table.xp_each_more):
        return None
    needed = table.xp[-1] + beyond * table.xp_each_more if beyond > 0 else table.xp[level - 1]
    return max(1, needed)  # Even level 1 has to be earned, from level 0.


def earns_xp(sheet: Sheet) -> bool:
    return sheet.rules.treasure.xp and not (sheet.character.monster or sheet.character.hireling)


def is_due_a_level(sheet: Sheet) -> bool:
    character = sheet.character
    needed = xp_for_level(sheet.rules, character.level + 1)
    is_reached = needed is not None and character.xp >= needed
    return is_reached and earns_xp(sheet) and not character.body.dead


def xp_line(sheet: Sheet) -> str:
    """Such as "XP **150** of 200 for level 2". Empty where the character earns none."""
    if not earns_xp(sheet):
        return ""
    has, level = f"XP **{sheet.character.xp:,}**", sheet.character.level + 1
    if is_due_a_level(sheet):
        return f"{has}, enough for **level {level}**"
    needed = xp_for_level(sheet.rules, level)
    return has if needed is None else f"{has} of {needed:,} for level {level}"
