"""What a usual name for a weapon or an armour counts as, where a ruleset doesn't list it."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal

import data
from bot.rules import patterns as re
from bot.rules.text import fold

Group = Literal["weapons", "armour"]


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """`Short sword` and `shortsword` are one thing."""
    return re.sub(r"[\s-]", "", fold(name))


def stand_ins(name: str, group: Group) -> Iterator[str]:
    """The names that this one may count as, nearest first."""
    while name := _table(group).get(name_key(name), ""):
        yield name


@cache
def _table(group: Group) -> dict[str, str]:
    return {name_key(name): like for name, like in data.load("usual_names.toml")[group].items()}
