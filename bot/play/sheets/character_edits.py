"""Editing a sheet, by command or on its panel."""

from collections.abc import Sequence

from bot.play import access
from bot.play.classes import choices
from bot.play.sheets import roster
from bot.play.sheets.characters import log_change, require_free_name
from bot.rules.abilities import read_ability
from bot.rules.errors import Refusal
from bot.rules.events import TextEvent
from bot.rules.sheets import creation, editing, gear, skills, starting_gear
from bot.rules.sheets.editing import SheetEdit
from bot.rules.sheets.sheet import Sheet, SheetUpdate
from bot.rules.text import bold, clean_name, listing, safe
from bot.store.transaction import Tx


def edit(tx: Tx, who: access.CharacterRef, wanted: SheetEdit) -> SheetUpdate:
    """With nothing changed there are no lines, and nothing is logged."""
    sheet = access.sheet_to_edit(tx, who)
    if wanted.name is not None:
        require_free_name(tx, clean_name(wanted.name), sheet.character.id)
    before = sheet.snapshot()
    chosen = choices.class_named(tx, sheet, wanted.class_name) if wanted.class_name else None
    rng = tx.rng_for(sheet.character.player_id)
    gains = editing.apply(sheet, wanted, rng, chosen, choices.magic_of(tx))
    return _log_changes(tx, before, sheet, gains)


def take_class(tx: Tx, character_id: int, key: int) -> SheetUpdate:
    """One of the library's classes, from the panel's menu."""
    sheet = access.sheet_to_act_as(tx, character_id)
    if sheet.character.classes and not sheet.character.setup:
        raise Refusal(f"{bold(sheet.name)} has a class now. `/character edit class:` replaces it.")
    return edit(tx, character_id, SheetEdit(class_name=choices.find_class(tx, sheet, key).name))


def pick_class(tx: Tx, character_id: int, name: str) -> SheetUpdate:
    sheet = access.sheet_to_act_as(tx, character_id)
    before = sheet.snapshot()
    creation.change_class(sheet, name, tx.rng_for(sheet.character.player_id))
    return _log_changes(tx, before, sheet)


def swap(tx: Tx, character_id: int, stamp: int, abilities: Sequence[str]) -> SheetUpdate:
    sheet = _sheet_if_unchanged(tx, character_id, stamp)
    before = sheet.snapshot()
    first, second = map(read_ability, abilities)
    creation.swap_scores(sheet, first, second, tx.rng_for(sheet.character.player_id))
    return _log_changes(tx, before, sheet)


def answer_reroll(
    tx: Tx, character_id: int, stamp: int, keep: bool
) -> tuple[SheetUpdate, list[int]]:
    """Also returns the GMs whom the campaign names."""
    sheet = _sheet_if_unchanged(tx, character_id, stamp)
    line = creation.answer_reroll(sheet, tx.rng_for(sheet.character.player_id), keep=keep)
    return log_change(tx, sheet, line), tx.campaign.gm_users


def pick_skills(tx: Tx, character_id: int, menu: str, names: Sequence[str]) -> SheetUpdate:
    """`menu` is "skills", "twice" or "inabilities"."""
    sheet = access.sheet_to_act_as(tx, character_id)
    before, picks = sheet.snapshot(), skills.picks_of(sheet)
    if menu == "inabilities":
        skills.choose(sheet, inabilities=names)
    elif menu == "twice":
        once = list(dict.fromkeys(picks))
        skills.choose(sheet, once + [name for name in names if name in once])
    else:
        twice = [name for name in names if picks.count(name) > 1]
        skills.choose(sheet, [*names, *twice[: sheet.rules.creation.picks - len(names)]])
    return _log_changes(tx, before, sheet)


def pick_weapon(tx: Tx, character_id: int, place: int, name: str | None) -> SheetUpdate:
    starting_gear.pick_weapon(sheet := access.sheet_to_act_as(tx, character_id), place, name)
    return _log_outfit(tx, sheet)


def pick_armour(tx: Tx, character_id: int, names: Sequence[str]) -> SheetUpdate:
    starting_gear.pick_armour(sheet := access.sheet_to_act_as(tx, character_id), names)
    return _log_outfit(tx, sheet)


def take_as_spell(tx: Tx, character_id: int, pick: str, name: str) -> SheetUpdate:
    starting_gear.take_as_spell(sheet := access.sheet_to_act_as(tx, character_id), pick, name)
    return _log_outfit(tx, sheet)


def take_boon(tx: Tx, character_id: int, extra: str, improved: str, how: str) -> SheetUpdate:
    sheet = access.sheet_to_act_as(tx, character_id)
    extra, rolls = gear.roll_count(extra, sheet.rules, tx.rng_for(sheet.character.player_id))
    item = starting_gear.take_boon(sheet, extra, improved, how)
    did = "also starts with" if extra.strip() else "starts with a better"
    return log_change(tx, sheet, f"{bold(sheet.name)} {did} {bold(item.name)}.", *rolls)


def finish(tx: Tx, character_id: int) -> Sheet:
    """Close set-up, unless a choice that was offered would be lost with it."""
    sheet = access.sheet_to_act_as(tx, character_id)
    setup = sheet.character.setup
    if setup and setup.has_boon:
        raise Refusal("There is still an item to add or improve. Press **One more item** first.")
    if setup:
        sheet.character.setup = None
        tx.note(f"{bold(sheet.name)} is set up.")
    return roster.with_hireling_names(tx, sheet)


def _sheet_if_unchanged(tx: Tx, character_id: int, stamp: int) -> Sheet:
    sheet = access.sheet_to_act_as(tx, character_id)
    if sheet.scores_checksum != stamp:
        raise Refusal("Those scores have changed since. `/character edit` shows them as they are.")
    return sheet


def _log_changes(tx: Tx, before: Sheet, sheet: Sheet, gains: Sequence[str] = ()) -> SheetUpdate:
    if not (lines := [*editing.changes(before, sheet), *gains]):
        return SheetUpdate(sheet)
    died = sheet.character.body.dead and not before.character.body.dead
    text = f"{bold(before.name)} is edited. {'; '.join(lines)}"
    secret = sheet.character.monster is not None
    tx.log(TextEvent(text=text, heading="death" if died else None, secret=secret))
    return SheetUpdate(sheet, lines)


def _log_outfit(tx: Tx, sheet: Sheet) -> SheetUpdate:
    held = {item.name for item in sheet.character.items}
    kept = [safe(name) for name in starting_gear.require_setup(sheet).issued if name in held]
    issued = listing(kept) or "no weapons or armour"
    return log_change(tx, sheet, f"{bold(sheet.name)} starts with {issued}.")
