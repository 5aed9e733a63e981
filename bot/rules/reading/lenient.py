"""Validate hand-edited data against a model, allowing any key case and quoted numbers."""

import json
from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from bot.rules import patterns as re
from bot.rules.errors import Refusal
from bot.rules.names import closest
from bot.rules.reading.json_stream import not_json
from bot.rules.text import clip, code, safe

M = TypeVar("M", bound=BaseModel)
KeyPath = Sequence[str | int]
_MOST_REPORTED = 8
_MAX_DEPTH = 20


def parse_json(text: str) -> Any:
    """Refuses with the line at fault. A key that is given twice is refused too."""
    try:
        tree = json.loads(text, object_pairs_hook=unique_dict, strict=False)
    except json.JSONDecodeError as error:
        raise not_json(text, error.pos, error.lineno, error.msg.lower()) from None
    except (RecursionError, ValueError):
        raise Refusal("That file is nested too deeply, or has a number too long to read.") from None
    _check_depth_and_text(tree, 0)
    return tree


def load(model: type[M], tree: Any, path: KeyPath = ()) -> M:
    """Refuses with each wrong key and its reason."""
    try:
        return model.model_validate(normalise_tree(model, tree, path))
    except ValidationError as error:
        faults = [
            f"{format_path((*path, *each['loc']))} {_reason(each)}" for each in error.errors()
        ]
        raise Refusal(format_errors(faults)) from None


def format_errors(faults: Sequence[str]) -> str:
    left_out = len(faults) - _MOST_REPORTED
    return "\n".join([*faults[:_MOST_REPORTED], *[f"… and {left_out} more."] * (left_out > 0)])


def normalise_tree(shape: Any, value: Any, path: KeyPath = (), marks: Sequence[Any] = ()) -> Any:
    """The same tree, with its keys and fixed words spelled as the type `shape` spells them."""
    origin, inner = get_origin(shape), get_args(shape)
    if origin is Annotated:
        return normalise_tree(inner[0], value, path, inner[1:])
    if isinstance(shape, type) and issubclass(shape, BaseModel):
        return _normalise_table(shape, value, path) if isinstance(value, dict) else value
    if origin is Literal:
        return next((word for word in inner if normalise_key(word) == normalise_key(value)), value)
    if origin is dict and isinstance(value, dict):
        pairs = [(normalise_tree(inner[0], key), each) for key, each in value.items()]
        return {
            key: normalise_tree(inner[1], each, (*path, key))
            for key, each in unique_dict(pairs, path).items()
        }
    if origin is tuple and isinstance(value, list) and ... not in inner:
        shapes = [*inner, *[Any] * len(value)]
        return [normalise_tree(shapes[at], each, (*path, at)) for at, each in enumerate(value)]
    if origin in (list, tuple, set, frozenset) and isinstance(value, list):
        return [normalise_tree(inner[0], each, (*path, at)) for at, each in enumerate(value)]
    if type(None) in inner and len(inner) == 2:
        return normalise_tree(
            next(each for each in inner if each is not type(None)), value, path, marks
        )
    if shape is str and type(value) is int:
        return str(value)
    if shape is str and isinstance(value, str):
        words = [word for mark in marks for word in getattr(mark, "words", ())]
        return next((word for word in words if word == value.strip().casefold()), value)
    if shape is int and isinstance(value, bool):
        return str(value)  # so that it is refused, not read as 0 or 1
    return value.replace("−", "-") if shape is int and isinstance(value, str) else value


def normalise_key(key: object) -> str:
    """`Max HP`, `max-hp` and `maxHp` are all one key."""
    return re.sub(r"[\s_-]", "", str(key).casefold())


def unique_dict(pairs: Sequence[tuple[str, Any]], path: KeyPath = ()) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise Refusal(f"{format_path((*path, key))} is given twice. Keep one.")
        table[key] = value
    return table


def format_path(path: KeyPath) -> str:
    steps = [f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in path]
    named = "".join(step for step in steps if step != ".[key]").lstrip(".")
    return code(clip(named, 80)) if named else "The file"


def _check_depth_and_text(value: Any, depth: int) -> None:
    if depth > _MAX_DEPTH:
        raise Refusal("That file is nested too deeply.")
    if isinstance(value, str) and not value.isascii() and re.search("[\ud800-\udfff]", value):
        raise Refusal("That file has half of a `\\u` escape pair in it. Remove it.")
    inner = [*value, *value.values()] if isinstance(value, dict) else value
    for each in inner if isinstance(inner, list) else ():
        _check_depth_and_text(each, depth + 1)


def _normalise_table(
    model: type[BaseModel], table: dict[str, Any], path: KeyPath
) -> dict[str, Any]:
    fields = model.model_fields
    named = table
    if not table.keys() <= fields.keys():
        known = {normalise_key(name): name for name in fields}
        named = unique_dict(
            [(known.get(normalise_key(key), key), each) for key, each in table.items()], path
        )
    if unknown := [key for key in named if key not in fields][:_MOST_REPORTED]:
        raise Refusal("\n".join(_unknown_key_message(key, list(fields), path) for key in unknown))
    return {
        key: normalise_tree(fields[key].annotation, each, (*path, key), fields[key].metadata)
        for key, each in named.items()
    }


def _unknown_key_message(key: str, known: list[str], path: KeyPath) -> str:
    guess = closest(clip(key, 80), known)
    advice = f"Did you mean `{guess}`?" if guess else "Remove it, or correct it."
    return f"{format_path((*path, key))} is not a key that I know. {advice}"


def _reason(fault: ErrorDetails) -> str:
    if fault["type"] == "missing":
        return "is missing. Add it."
    if fault["type"] in ("model_type", "dict_type"):
        return "should hold keys and values."
    if fault["type"] in ("list_type", "tuple_type"):
        return "should be a list in square brackets, like `[1, 2]`."
    if fault["type"].startswith("bool_"):
        return f"should be `true` or `false`, not {code(clip(str(fault['input']), 40))}."
    if fault["type"].startswith("int_"):
        return f"should be a whole number, not {code(clip(str(fault['input']), 40))}."
    said = re.sub(r"^(Input|String|List|Tuple|Dictionary) |^Value error, ", "", fault["msg"])
    return safe(clip(said, 200)).rstrip(".") + "."
