"""Finding, adding, hiding and revealing clocks and notes, as the caller may know of them."""

from itertools import count
from typing import TypeVar

from bot.play import access
from bot.rules import names
from bot.rules.errors import Refusal, require_within
from bot.rules.hideable import Hideable
from bot.rules.text import NAME_LENGTH, bold, fold
from bot.store.transaction import Tx

H = TypeVar("H", bound=Hideable)


def titles(tx: Tx, model: type[Hideable], hidden: bool) -> dict[int, str]:
    """The names of the hidden ones, or of the public ones, by id. It checks no permission."""
    hidden_ids = tx.slots_under(model.HIDDEN_SLOT)
    return {n: title for n, title in tx.titles(model).items() if (n in hidden_ids) == hidden}


def known_names(tx: Tx, model: type[Hideable]) -> list[str]:
    """Each name that the caller may know of, once."""
    known = tx.titles(model) if tx.is_gm else titles(tx, model, hidden=False)
    return list({fold(title): title for title in known.values()}.values())


def get(tx: Tx, model: type[H], thing_id: int) -> H:
    """The one that a button names. To a player, a hidden one is the same as a removed one."""
    thing = tx.get(model, thing_id)
    if thing is None or (thing.hidden and not tx.is_gm):
        raise Refusal(f"That {model.KIND} is no longer here.")
    return thing


def named(tx: Tx, model: type[H], name: str, hidden: bool | None = None) -> H | None:
    """The one with this whole name. Of two, a GM means the hidden one, unless `hidden` is False."""
    public = _with_name(tx, model, name, hidden=False)
    if hidden:
        access.require_gm(tx, f"hide a {model.KIND}")
        if public and public.owner_id not in (0, tx.caller.user_id):
            public = None  # Somebody else's stays as it is, beside the GM's new one.
    secret = _with_name(tx, model, name, hidden=True) if tx.is_gm else None
    return public or secret if hidden is False else secret or public


def find(tx: Tx, model: type[H], typed: str, hint: str) -> H:
    """`named`, for a name that may be partial."""
    thing = named(tx, model, names.find(typed, known_names(tx, model), str, model.KIND, hint))
    assert thing
    return thing


def may_change(tx: Tx, thing: Hideable) -> bool:
    return tx.is_gm or thing.owner_id == tx.caller.user_id


def require_may_change(tx: Tx, thing: Hideable) -> None:
    if not may_change(tx, thing):
        raise Refusal(
            f"The {thing.KIND} {bold(thing.name)} is not yours to change. Ask whoever made it "
            "or a GM, or make your own under another name."
        )


def add(tx: Tx, thing: H) -> H:
    if _with_name(tx, type(thing), thing.name, thing.hidden):
        raise Refusal(f"There is already a {thing.KIND} called {bold(thing.name)}.")
    _require_room(tx, type(thing), thing.hidden)
    return tx.add(thing)


def set_hidden(tx: Tx, thing: Hideable, hidden: bool) -> None:
    """Hide or reveal it. Where its name is taken on the other side, it gains a number."""
    if thing.hidden == hidden:
        return
    _require_room(tx, type(thing), hidden)
    taken = set(map(fold, titles(tx, type(thing), hidden).values()))
    if fold(thing.name) in taken:
        numbered = (f"{thing.name[: NAME_LENGTH - 6].rstrip()} ({n})" for n in count(2))
        thing.name = next(each for each in numbered if fold(each) not in taken)
    thing.hidden = hidden


def _with_name(tx: Tx, model: type[H], name: str, hidden: bool) -> H | None:
    found = (n for n, title in titles(tx, model, hidden).items() if fold(title) == fold(name))
    return next((tx.get(model, number) for number in found), None)


def _require_room(tx: Tx, model: type[Hideable], hidden: bool) -> None:
    what = f"{'hidden' if hidden else 'public'} {model.KIND}s in a campaign"
    require_within(model.MOST, len(titles(tx, model, hidden)) + 1, what)
