"""Light: what it burns, and how it burns down, by the encounter die or by game time."""

from collections.abc import Sequence

from bot.rules.adventuring.delve import Delve, Light, LightSource
from bot.rules.adventuring.game_time import DAY, HOUR
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets import inventory, item_kinds
from bot.rules.sheets.character import Character
from bot.rules.sheets.items import Item


def is_timed(rules: Ruleset) -> bool:
    """A ruleset whose encounter die burns the light keeps that rule under game time."""
    return rules.time.enabled and "light" not in rules.procedures.encounter_die


def minutes_left(delve: Delve, now: int) -> int:
    return max(0, delve.flame.ends_at - now) if delve.flame else 0


def brightness(delve: Delve, rules: Ruleset, now: int) -> Light:
    """A timed light is dim for its last turn."""
    if not is_timed(rules):
        return delve.light
    left = minutes_left(delve, now)
    if left > rules.time.turn_minutes:
        return "bright"
    return "dim" if left else "out"


def is_daylight(delve: Delve, rules: Ruleset, now: int) -> bool:
    since_morning = (now - rules.time.morning_hour * HOUR) % DAY
    is_outside = rules.time.enabled and delve.scale == "wilderness"
    return is_outside and since_morning < rules.time.daylight_hours * HOUR


def burn_lower(delve: Delve, rules: Ruleset) -> str:
    """The encounter die's light face."""
    if delve.light == "bright":
        delve.light = "dim"
        return "🕯️ The light burns lower, and is now **dim**."
    if rules.procedures.light == "dramatic":
        delve.light = "dim"
        return "🕯️ The light gutters, but it is never quite dark: still **dim**."
    was, delve.light = delve.light, "out"
    return "🌑 The light goes **out**." if was == "dim" else "🌑 It is still dark."


def carried(group: Sequence[Character], kind: str) -> tuple[Character, Item] | None:
    """The first torch, lantern or oil that any of them has."""
    for character in group:
        for item in character.items:
            if item_kinds.used_as(item.name, item.kind) == kind:
                return character, item
    return None


def use_fuel(group: Sequence[Character], source: LightSource) -> Character | None:
    """Use up a torch, or a flask for a lantern, and return who holds the light."""
    light = carried(group, source)
    fuel = light and (carried([light[0], *group], "oil") if source == "lantern" else light)
    if not (light and fuel):
        return None
    inventory.remove(*fuel, 1)
    return light[0]
