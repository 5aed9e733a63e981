"""Rewriting the values inside a stored thing of any kind."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import cache
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel

# Given a field's name and one number or text in it, returns its replacement.
Rewrite = Callable[[str, Any], Any]
_AMOUNT_BOUND = 10**13


def rewritten(value: Any, kind: type, rewrite: Rewrite, field: str = "") -> Any:
    """A copy of the value with every `int`, or every `str`, rewritten, keys included."""
    if type(value) is kind:
        return rewrite(field, value)
    if value is None or isinstance(value, int | str | float):
        return value
    if isinstance(value, dict):
        pairs = (rewritten(pair, kind, rewrite, field) for pair in value.items())
        return dict(pairs)
    if type(value) in (list, tuple, set, frozenset):
        return type(value)([rewritten(each, kind, rewrite, field) for each in value])
    changes = {}
    for name in _rewritable_fields(value.__class__, kind):
        old = getattr(value, name)
        if old and (new := rewritten(old, kind, rewrite, name)) != old:
            changes[name] = new
    if not changes:
        return value
    if isinstance(value, BaseModel):
        return value.model_copy(update=changes)
    return dataclasses.replace(value, **changes)


def field_names(kind: type) -> tuple[str, ...]:
    """The fields of a model or a dataclass. Other types have none."""
    if issubclass(kind, BaseModel):
        return tuple(kind.model_fields)
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    return tuple(each.name for each in fields)


@cache
def _rewritable_fields(model: type, kind: type) -> tuple[str, ...]:
    """Numbers with a low upper bound are skipped: they are amounts, never ids."""
    if kind is int and issubclass(model, BaseModel):
        fields = model.model_fields.items()
        return tuple(name for name, info in fields if _may_hold_id(info.annotation, info.metadata))
    return field_names(model)


def _may_hold_id(hint: Any, marks: Sequence[Any] = ()) -> bool:
    """A bound counts at any depth, such as on the values of a dict."""
    if any(getattr(mark, "le", _AMOUNT_BOUND) < _AMOUNT_BOUND for mark in marks):
        return False
    if get_origin(hint) is Annotated:
        inner, *extras = get_args(hint)
        return _may_hold_id(inner, [mark for e in extras for mark in getattr(e, "metadata", [e])])
    if parts := get_args(hint):
        return get_origin(hint) is not Literal and any(map(_may_hold_id, parts))
    return hint not in (str, bool, float, NoneType)
