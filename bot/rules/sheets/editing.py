"""Apply edits to a sheet, and describe what changed."""

from dataclasses import dataclass, replace

from bot.rules.abilities import ABILITIES
from bot.rules.chance import Rng
from bot.rules.classes import templates
from bot.rules.classes.character_class import CharacterClass
from bot.rules.classes.class_spells import BUILT_IN_MAGIC, Magic
from bot.rules.errors import Refusal
from bot.rules.sheets import advancement, classes, coins, derived, features_box, sheet_input, skills
from bot.rules.sheets.character import (
    DESCRIPTION_LENGTH,
    LINE_LENGTH,
    MOST_BONUS,
    MOST_COINS,
    MOST_HP,
    MOST_MAGIC_DICE,
    NOTES_LENGTH,
)
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.sheet_input import clean_line, clean_text, require_range
from bot.rules.text import bold, clean_name, fold, plural, safe


@dataclass(frozen=True, slots=True)
class SheetEdit:
    """Whatever is None stays as it is."""

    name: str | None = None
    scores: str | None = None
    level: int | None = None
    class_name: str | None = None
    subclass: str | None = None
    class_hp: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    magic_dice: int | None = None  # the pool's size
    dice_left: int | None = None
    coins: int | None = None  # of the largest denomination
    purse: str | None = None  # all of it, as typed
    bonuses: str | None = None
    features: str | None = None
    skills: str | None = None
    inabilities: str | None = None
    description: str | None = None
    exploit: str | None = None
    background: dict[str, str] | None = None
    portrait: str | None = None
    notes: str | None = None


def apply(
    sheet: Sheet,
    edit: SheetEdit,
    rng: Rng,
    chosen: CharacterClass | None = None,
    magic: Magic = BUILT_IN_MAGIC,
) -> list[str]:
    """`chosen` is the class that the edit names, if it is no free name. Says what that gave."""
    character = sheet.character
    if edit.features is not None:
        character.features = features_box.read(edit.features, character.features)
    held = [fold(character.class_name)] if character.classes else []
    held += [fold(character.classes[0].name)] if len(character.classes) == 1 else []
    if edit.class_name is not None and fold(edit.class_name) in held:
        edit, chosen = replace(edit, class_name=None), None
    if edit.class_name is not None and not chosen:
        templates.set_class(sheet, None, magic, rng)
    with advancement.adjusting_derived_stats(sheet, rng):
        _edit_base_stats(sheet, edit)
    if edit.level is not None:
        _edit_level(sheet, edit.level, rng)
    gains = templates.set_class(sheet, chosen, magic, rng) if chosen else []
    derived.refresh(sheet)
    _edit_numbers(sheet, edit)
    _edit_training(sheet, edit)
    _edit_text(sheet, edit)
    if edit.scores and sheet.rules.scores.zero_kills and min(character.abilities.values()) <= 0:
        character.hp, character.body.dead = 0, True
        character.body.steady()
    return gains


def changes(before: Sheet, after: Sheet) -> list[str]:
    """A Markdown line for each difference."""
    old, new = _displayed_values(before), _displayed_values(after)
    lines = [
        f"{what}: {safe(str(old[what])) or 'none'} → {bold(str(now) or 'none')}"
        for what, now in new.items()
        if now != old[what]
    ]
    texts = ("bonuses", "features", "skills", "description", "exploit", "background")
    lines += [
        f"{key.capitalize()} {'changed' if getattr(after.character, key) else 'removed'}"
        for key in (*texts, "portrait", "notes")
        if getattr(before.character, key) != getattr(after.character, key)
    ]
    if after.character.body.dead and not before.character.body.dead:
        lines.append(f"💀 With a score at 0, {bold(after.name)} dies.")
    return lines


def _displayed_values(sheet: Sheet) -> dict[str, int | str]:
    character = sheet.character
    return {
        "Name": character.name,
        "Class": character.class_name,
        "Subclass": character.subclass,
        "Level": character.level,
        **{key.upper(): sheet.written_score(key) for key in ABILITIES},
        "Class HP": character.class_hp,
        "Max HP": character.max_hp,
        "HP": character.body.signed_hp(character.hp),
        "Magic dice": character.max_magic_dice,
        "Magic dice left": character.magic_dice,
        "Ability improvements to place": character.improvements,
        "Purse": coins.format_balance(coins.purse_of(character), sheet.rules),
    }


def _edit_base_stats(sheet: Sheet, edit: SheetEdit) -> None:
    character = sheet.character
    if edit.scores is not None:
        character.abilities |= sheet_input.read_scores(edit.scores, sheet.rules, editing=True)
    if edit.class_name is not None:
        classes.set_class(sheet, edit.class_name)
    if edit.subclass is not None:
        classes.set_subclass(sheet, edit.subclass)
    if edit.class_hp is not None and edit.class_hp != character.class_hp:
        classes.set_class_hp(sheet, edit.class_hp)


def _edit_level(sheet: Sheet, level: int, rng: Rng) -> None:
    require_range(level, 0, sheet.rules.levels.highest, "The level")
    if level > sheet.character.level and not sheet.character.monster:
        advancement.level_up(sheet, level, rng)
        return
    with advancement.adjusting_derived_stats(sheet, rng):
        sheet.character.level = level
    templates.drop_above_level(sheet, rng)


def _edit_numbers(sheet: Sheet, edit: SheetEdit) -> None:
    character = sheet.character
    if edit.max_hp is not None:
        was_unhurt = character.hp == character.max_hp
        character.max_hp = require_range(edit.max_hp, 1, MOST_HP, "Max HP")
        character.hp = character.max_hp if was_unhurt else min(character.hp, character.max_hp)
    if edit.hp is not None:
        if edit.hp and character.body.dead:
            raise Refusal(
                f"{bold(sheet.name)} is dead. A GM can bring them back with `/character revive`."
            )
        character.hp = require_range(edit.hp, 0, character.max_hp, "HP")
        if character.hp:
            character.body.steady()
    if edit.magic_dice is not None:
        if edit.magic_dice and not sheet.rules.magic.enabled:
            raise Refusal(f"{safe(sheet.rules.name)} has no magic dice.")
        advancement.resize_pool(
            character, require_range(edit.magic_dice, 0, MOST_MAGIC_DICE, "The pool")
        )
    if edit.dice_left is not None:
        free = max(0, character.max_magic_dice - character.spellbook.held)
        character.magic_dice = require_range(edit.dice_left, 0, free, "The magic dice left")
    if edit.coins is not None:
        character.coins = require_range(edit.coins, 0, MOST_COINS, "A purse")
    if edit.purse:
        held = coins.purse_of(character)
        coins.set_purse(character, coins.read_amount(edit.purse, sheet.rules, held))


def _edit_training(sheet: Sheet, edit: SheetEdit) -> None:
    character, most = sheet.character, sheet.rules.creation.bonuses
    if edit.bonuses is not None:
        character.bonuses = sheet_input.read_bonuses(edit.bonuses)
        if len(character.bonuses) > most:
            allowed = f"{plural(most, 'ability', 'abilities')} at most" if most else "no ability"
            raise Refusal(f"In {safe(sheet.rules.name)}, a class gives a bonus to {allowed}.")
        for bonus in character.bonuses.values():
            require_range(bonus, -MOST_BONUS, MOST_BONUS, "A bonus")
    if edit.skills is not None or edit.inabilities is not None:
        picks, inabilities = (
            None if text is None else skills.read_list(text)
            for text in (edit.skills, edit.inabilities)
        )
        skills.choose(sheet, picks, inabilities)


def _edit_text(sheet: Sheet, edit: SheetEdit) -> None:
    character = sheet.character
    if edit.name is not None:
        character.name = clean_name(edit.name)
    if edit.description is not None:
        character.description = clean_line(edit.description, "description", DESCRIPTION_LENGTH)
    if edit.exploit is not None:
        character.exploit = clean_line(edit.exploit, "exploit", LINE_LENGTH)
    if edit.background is not None:
        answers = {
            key: clean_line(text, "line", LINE_LENGTH) for key, text in edit.background.items()
        }
        character.background = {key: text for key, text in answers.items() if text}
    if edit.portrait is not None:
        character.portrait = sheet_input.read_link(edit.portrait)
    if edit.notes is not None:
        character.notes = clean_text(edit.notes, "notes", NOTES_LENGTH)
