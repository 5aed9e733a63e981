"""The kind that an item is given when it is made: what the rules use it as."""

from functools import lru_cache

FUEL = "canister"
# Stated to be of no kind, whatever its name suggests.
OTHER = "other"
# The word that users type and read, for each stored kind.
WORDS = {FUEL: "fuel"} | {
    each: each for each in ("ration", "torch", "lantern", "oil", "body", "fatigue", "hunger")
}
_BY_NAME = {"ration": "ration", "rations": "ration", "torch": "torch", "torches": "torch"}
_FUELS = {"fuel", "petrol", "gasoline", "diesel", "guzzoline", "jerry", "jerrycan", "jerrican"}
_CONTAINERS = {"can", "canister", "cannister", "tin", "jug", "drum", "barrel", "jerrycan"}
_ADJECTIVES = {"a", "spare", "full", "extra", "small", "large", "big", "old", "rusty", "dented"}
_NOT_BURNT = {"blow", "cutting", "welding", "electric", "plasma", "spent", "burnt"}
_UNUSABLE = {"broken", "smashed", "electric"}
_OILS = {"oil", "kerosene", "paraffin"}
_BESIDE_OIL = {"of", "flask", "pint", "bottle", "vial", "jar", "pot", "lamp", "lantern", "whale"}


@lru_cache(maxsize=4096)
def from_name(name: str) -> str:
    """The kind that a name leaves no doubt about, or ""."""
    plain, words = _plain(name), _words(name)
    if words in (["canister"], ["gas", "can"], ["can", "of", "gas"]):
        return FUEL
    head = words[: words.index("of")] if "of" in words else words
    is_held = bool(head) and {head[-1], words[-1]} <= _FUELS | _CONTAINERS
    if is_held and not _FUELS.isdisjoint(words) and "empty" not in words:
        return FUEL
    return _BY_NAME.get(plain, "")


def used_as(name: str, kind: str) -> str:
    """An item's kind. A lantern or its oil needs none stored, and is known by its name."""
    if kind:
        return kind
    words = _words(name.partition(",")[0])
    head = words[: words.index("of")] if "of" in words else words
    if head[-1:] in (["lantern"], ["lamp"]):
        return "lantern" if _UNUSABLE.isdisjoint(words) else ""
    is_oil = not _OILS.isdisjoint(words) and set(words) <= _OILS | _BESIDE_OIL | _CONTAINERS
    return "oil" if is_oil else ""


def inherited(name: str, kind: str) -> str:
    """The kind of an item that is named like a known one: a `Tear gas canister` is no fuel."""
    if kind == FUEL or (kind == "torch" and not _NOT_BURNT.isdisjoint(name.casefold().split())):
        kind = ""
    return kind or from_name(name)


def from_word(word: str) -> str:
    return next((kind for kind, each in WORDS.items() if each == word), OTHER)


def _plain(name: str) -> str:
    return " ".join(name.casefold().partition("(")[0].replace("-", " ").split())


def _words(name: str) -> list[str]:
    words = [word if word == "gas" else word.removesuffix("s") for word in _plain(name).split()]
    return [word for word in words if word not in _ADJECTIVES]
