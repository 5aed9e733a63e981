"""The built-in rulesets, their settings, and the rules that result from choosing them."""

import json
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

import data
from bot.rules import names
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.rulesets.section import RulesSection
from bot.rules.text import fold
from bot.rules.things import Thing

BUILT_IN = ("variant", "variant-knave", "glog", "classic", "grim5e", "guerilla")
DEFAULT = BUILT_IN[0]
Tree = dict[str, Any]


class SettingChoice(RulesSection):
    label: str
    note: str = ""
    sets: Tree  # the keys of the ruleset that it changes


class Setting(RulesSection):
    """A setting has no default of its own: until a GM chooses, the ruleset's file stands."""

    label: str
    everywhere: bool = False  # offered by every ruleset, stored house rules included
    choices: dict[str, SettingChoice]


class HouseRulesRevision(Thing):
    """House rules as they were uploaded. It never changes; an upload makes another."""

    KIND = "revision"
    JOURNALLED = False  # Undoing an upload must not take it from the sheets that name it.

    name: str
    base: str = DEFAULT  # the built-in ruleset that its characters name beside it
    rules: str  # the whole ruleset as JSON, so that it depends on no built-in one


def deep_merge(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Tree:
    result = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        result[key] = deep_merge(base[key], value) if both_tables else value
    return result


def built_in_tree(key: str) -> Tree:
    return dict(data.load(f"rulesets/{key}.toml"))


@cache
def all_settings() -> dict[str, Setting]:
    files = (data.load(f"settings/{stem}.toml") for stem in data.stems("settings"))
    return {key: Setting.model_validate(body) for file in files for key, body in file.items()}


@lru_cache(maxsize=512)
def resolve(key: str, house: str = "", chosen: tuple[tuple[str, str], ...] = ()) -> Ruleset:
    """A built-in ruleset, or a revision's `house` rules, with settings chosen."""
    tree = json.loads(house) if house else built_in_tree(key)
    return Ruleset.model_validate(with_choices(tree, chosen))


def with_choices(tree: Tree, chosen: Iterable[tuple[str, str]]) -> Tree:
    """A choice that this release no longer offers is passed over, so that play goes on."""
    for key, picked in chosen:
        setting = all_settings().get(key)
        if setting and picked in setting.choices:
            tree = deep_merge(tree, setting.choices[picked].sets)
    return tree


def offered_settings(rules: Ruleset) -> list[str]:
    everywhere = (key for key, each in all_settings().items() if each.everywhere)
    return list(dict.fromkeys([*rules.settings, *everywhere]))


def choices_in_force(rules: Ruleset) -> dict[str, str | None]:
    """Each setting's current choice; None where house rules match none."""
    tree, known = rules.model_dump(mode="json"), all_settings()
    return {
        key: next((name for name, each in choices.items() if _is_subtree(tree, each.sets)), None)
        for key in offered_settings(rules)
        if key in known and (choices := known[key].choices)
    }


def _is_subtree(tree: Any, wanted: Any) -> bool:
    if isinstance(wanted, dict) and isinstance(tree, dict):
        return all(_is_subtree(tree.get(key), value) for key, value in wanted.items())
    return bool(tree == wanted)


def read_key(typed: str) -> str:
    """A built-in ruleset's key, from that key or the ruleset's name."""
    by_name = {fold(resolve(key).name): key for key in BUILT_IN} | {"guerrilla": "guerilla"}
    hint = f"Use {', '.join(f'`{key}`' for key in BUILT_IN)}."
    return by_name.get(fold(typed)) or names.find(typed, BUILT_IN, str, "ruleset", hint)
