"""The rules in force, in words. Most modules here have one `TOPIC` of /help."""

import importlib
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache

from bot.rules.rulesets.catalogue import all_settings
from bot.rules.rulesets.ruleset import Ruleset

RULING = "⚖️"
RULING_KEY = f"{RULING} is a ruling by Boxcars, where the game itself is silent."
# The order of a game at the table. A topic that isn't listed comes between these two.
_FIRST = (
    "start", "dice", "characters", "inventory", "checks", "effects", "classes", "features",
    "heroics", "rests", "stress", "exploring", "encounters", "magic", "fights", "attacks",
    "weapons", "death", "monsters", "treasure", "hirelings", "vehicles", "chase", "foot-chase",
    "race",
)  # fmt: skip
_LAST = ("tables", "clocks", "notes", "undo", "campaigns", "settings")


@dataclass(frozen=True, slots=True)
class Topic:
    key: str  # what is typed after /help
    title: str
    # Short Markdown lines that state these rules, with their settings. Empty where none apply.
    lines: Callable[[Ruleset], list[str]]
    commands: tuple[str, ...] = ()  # such as "item add"
    # For a command or group that only some rulesets have: what in the rules turns it on.
    needs: Mapping[str, Callable[[Ruleset], object]] = field(default_factory=dict, compare=False)
    setting: str = ""  # the key of the setting that gives it lines where it has none

    def commands_in(self, rules: Ruleset) -> list[str]:
        lacking = {name for name, in_use in self.needs.items() if not in_use(rules)}
        return [path for path in self.commands if lacking.isdisjoint((path, path.split()[0]))]


def how_to_turn_on(setting: str) -> str:
    return f"A GM can turn **{all_settings()[setting].label}** on in `/campaign settings`."


def ruling(text: str) -> str:
    """Sets our own decision apart from what the designers wrote."""
    return f"{RULING} {text}"


@cache
def topics() -> tuple[Topic, ...]:
    modules = pkgutil.iter_modules(__path__, f"{__name__}.")
    found = [getattr(importlib.import_module(each.name), "TOPIC", None) for each in modules]
    ranks = {key: at for at, key in enumerate((*_FIRST, "", *_LAST))}
    return tuple(sorted(filter(None, found), key=lambda each: ranks.get(each.key, ranks[""])))


def explained(rules: Ruleset) -> dict[Topic, list[str]]:
    """The topics that have something to say about these rules, each with its lines."""
    return {topic: lines for topic in topics() if (lines := topic.lines(rules))}
