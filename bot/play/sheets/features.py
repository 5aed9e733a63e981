"""Features and their counters."""

from bot.play import access
from bot.play.sheets import roster
from bot.play.sheets.characters import log_change
from bot.rules.sheets import counters, feature_actions
from bot.rules.sheets.feature_actions import FeatureEdit
from bot.rules.sheets.features import Feature
from bot.rules.sheets.sheet import Sheet, SheetUpdate
from bot.rules.text import bold
from bot.store.transaction import Tx


def names_held(tx: Tx, who: access.CharacterRef) -> list[str]:
    """For autocomplete: those that can be used come first."""
    character = access.sheet_to_edit(tx, who).character
    features = (*feature_actions.usable(character), *character.features)
    return list(dict.fromkeys(each.name for each in features))


def add(
    tx: Tx, who: access.CharacterRef, name: str, edit: FeatureEdit
) -> tuple[SheetUpdate, Feature]:
    sheet = access.sheet_to_edit(tx, who)
    before = _maximums(sheet)
    feature, is_new = feature_actions.add(sheet, name, edit)
    line = f"{bold(sheet.name)} {'gains' if is_new else 'changes'} {bold(feature.name)}."
    return log_change(tx, sheet, line, *_changes(before, sheet)), feature


def remove(tx: Tx, who: access.CharacterRef, name: str) -> SheetUpdate:
    sheet = access.sheet_to_edit(tx, who)
    before, feature = _maximums(sheet), feature_actions.find(sheet.character, name)
    feature_actions.remove(sheet, feature)
    line = f"{bold(sheet.name)} loses {bold(feature.name)}."
    return log_change(tx, sheet, line, *_changes(before, sheet))


def use(
    tx: Tx, who: access.CharacterRef, which: str | int, amount: int | None
) -> tuple[SheetUpdate, Feature]:
    """With no amount, one use; but a pool of several dice is left, with no lines, to the player."""
    sheet = roster.with_hireling_names(tx, access.sheet_to_edit(tx, who))
    before, feature = _maximums(sheet), feature_actions.find(sheet.character, which)
    counter = counters.counter_of(sheet.character, feature)
    if amount is None and counter and counter.uses.kind == "pool" and counter.left > 1:
        return SheetUpdate(sheet), feature
    rng = tx.rng_for(sheet.character.player_id)
    lines = feature_actions.use(sheet, feature, 1 if amount is None else amount, rng)
    lines = "\n".join(lines).split("\n")
    return log_change(tx, sheet, *lines, *_changes(before, sheet)), feature


def _maximums(sheet: Sheet) -> dict[str, int]:
    return {"Max HP": sheet.character.max_hp, "Magic dice": sheet.character.max_magic_dice}


def _changes(before: dict[str, int], sheet: Sheet) -> list[str]:
    now = _maximums(sheet)
    return [f"{key} {old} → **{now[key]}**" for key, old in before.items() if old != now[key]]
