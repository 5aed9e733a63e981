"""A sheet's own features as lines to edit. What a line can't show is kept."""

from collections.abc import Sequence

from bot.rules.errors import Refusal, require_within
from bot.rules.reading.pasted_text import one_line
from bot.rules.sheets.character import MOST_FEATURES
from bot.rules.sheets.features import FEATURE_LENGTH, Feature
from bot.rules.sheets.sheet_input import clean_line, means_empty
from bot.rules.text import bold, clean_name, fold, width

BOX_LENGTH = 4000


def write(features: Sequence[Feature]) -> str:
    """A class's features are left out. Where the rest don't fit, the longest show only a name."""
    own = [each for each in features if not each.class_name]
    lines = [_line(each) for each in own]
    for at in sorted(range(len(own)), key=lambda at: -len(lines[at])):
        if width("\n".join(lines)) > BOX_LENGTH:
            lines[at] = own[at].name
    return "\n".join(lines)


def read(text: str, held: Sequence[Feature]) -> list[Feature]:
    """`Name: what it does`, one a line or between `|`. A name alone keeps that feature as it is."""
    unchanged = {line: each for each in held for line in (each.name, _line(each))}
    lines = [
        part.strip()
        for line in ([] if means_empty(text) else text.split("\n"))
        for part in ([line] if line.strip() in unchanged else line.split(" | "))
        if fold(part)
    ]
    require_within(MOST_FEATURES, len(lines), "features")
    typed = [unchanged.get(line) or _read_line(line, held) for line in lines]
    names = [fold(each.name) for each in typed]
    for at, feature in enumerate(typed):
        if names[at] in names[:at] and lines[at] not in unchanged:
            raise Refusal(f"{bold(feature.name)} is there twice. Give each its own name.")
    dropped = [each for each in held if fold(each.name) not in names]
    kept = [each for each in dropped if each.class_name]
    require_within(MOST_FEATURES, len(kept) + len(typed), "features")
    # A new name for the same words is a renaming.
    by_text = {one_line(each.text): each for each in dropped if each.text and not each.class_name}
    known = {fold(each.name) for each in held}
    for at, feature in enumerate(typed):
        if names[at] not in known and (old := by_text.pop(feature.text, None)):
            typed[at] = old.model_copy(update={"name": feature.name})
    order = {id(each): at for at, each in enumerate(held)}
    is_same = len(kept) + len(typed) == len(held) and all(id(each) in order for each in typed)
    own_order = [order.get(id(each), 0) for each in typed]
    return list(held) if is_same and own_order == sorted(set(own_order)) else kept + typed


def _read_line(line: str, held: Sequence[Feature]) -> Feature:
    with_colons = (each.name for each in held if ":" in each.name)
    name = next((each for each in with_colons if line.startswith(each)), line.partition(":")[0])
    rest = line[len(name) :]
    name = clean_name(name, "feature's name (before a colon)")
    old = next((each for each in held if fold(each.name) == fold(name)), Feature(name=name))
    text = clean_line(rest.removeprefix(":"), "feature", FEATURE_LENGTH) if rest else old.text
    return old.model_copy(update={"name": old.name if old.class_name else name, "text": text})


def _line(feature: Feature) -> str:
    return f"{feature.name}: {one_line(feature.text)}" if feature.text else feature.name
