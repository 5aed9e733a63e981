"""Take a class's templates, and take them back."""

from bot.rules.abilities import ABILITIES
from bot.rules.chance import Rng
from bot.rules.classes import class_spells
from bot.rules.classes.character_class import LETTERS, CharacterClass, Grant, TakenClass, Template
from bot.rules.classes.class_spells import Magic
from bot.rules.effects import effect
from bot.rules.errors import require_within
from bot.rules.sheets import advancement, derived, gear, starting_gear
from bot.rules.sheets.character import MOST_FEATURES, MOST_SKILLS, Character
from bot.rules.sheets.features import Feature
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import NAME_LENGTH, bold, clean_name, clip, fold, listing, plural, safe


def taken_class(character: Character, name: str) -> TakenClass | None:
    return next((each for each in character.classes if fold(each.name) == fold(name)), None)


def due(sheet: Sheet) -> int:
    """How many templates a character with a class has at this level."""
    if sheet.rules.creation.templates == "first_two":
        return 2
    return max(1, min(len(LETTERS), sheet.character.level))


def owed(sheet: Sheet) -> int:
    """The templates that its level has earned, and that are still to be chosen."""
    if not sheet.character.classes or sheet.rules.creation.templates != "levelled":
        return 0
    return max(0, due(sheet) - count_held(sheet.character))


def set_class(sheet: Sheet, chosen: CharacterClass | None, magic: Magic, rng: Rng) -> list[str]:
    """Replace its classes with this one, up to its level, or with none. Says what that gave."""
    character = sheet.character
    was_free = not character.classes
    if was_free and not chosen:
        return []
    with advancement.adjusting_derived_stats(sheet, rng):
        while character.classes:
            _give_back_last(sheet)
    derived.refresh(sheet)
    kit = []
    if character.setup:
        kit = [gear.roll_count(each, sheet.rules, rng) for each in (chosen.items if chosen else [])]
        starting_gear.give_class_kit(sheet, [name for name, _ in kit])
    if not chosen:
        return []
    typed_pool, known = character.max_magic_dice, len(character.spellbook.spells)
    typed_pool -= character.effect_dice
    lines = [_take(sheet, chosen, magic, rng) for _ in range(due(sheet))]
    if was_free:
        # The dice and spells that were typed in stood for these, and aren't added to them.
        class_spells.count_as_learnt(character, known)
        if advancement.class_pool(sheet):
            advancement.resize_pool(character, character.max_magic_dice - max(0, typed_pool))
    if character.setup:
        class_spells.draw_school(character, magic, rng)
    return [*lines, *(line for _, rolls in kit for line in rolls), *_settle(sheet, magic, rng)]


def take_next(sheet: Sheet, chosen: CharacterClass, magic: Magic, rng: Rng) -> list[str]:
    return [_take(sheet, chosen, magic, rng), *_settle(sheet, magic, rng)]


def drop_above_level(sheet: Sheet, rng: Rng) -> None:
    """A lowered level takes templates back, from the newest class first."""
    with advancement.adjusting_derived_stats(sheet, rng):
        while count_held(sheet.character) > due(sheet):
            _give_back_last(sheet)


def summary(chosen: CharacterClass, at: int, *, with_dice: bool = True) -> str:
    """What one template gives, as plain text."""
    template = chosen.templates[at]
    parts = [each.name for each in template.features]
    if template.magic_dice and with_dice:
        parts.append(f"+{plural(template.magic_dice, 'magic die', 'magic dice')}")
    if template.pool_dice:
        parts.append(f"{_pool_name(chosen)} +{template.pool_dice}")
    if template.school:
        parts.append("a school")
    if spells := len(template.spells) + template.rolled_spells + template.chosen_spells:
        parts.append(plural(spells, "spell"))
    if chosen.effect and (at == 0 or "template" in chosen.effect) and with_dice:
        parts.append(chosen.effect)
    return ", ".join(parts) or "nothing new"


def count_held(character: Character) -> int:
    return sum(each.templates for each in character.classes)


def _take(sheet: Sheet, chosen: CharacterClass, magic: Magic, rng: Rng) -> str:
    character = sheet.character
    with advancement.adjusting_derived_stats(sheet, rng):
        if taken := taken_class(character, chosen.name):
            taken.templates += 1
        else:
            character.classes.append(taken := TakenClass(name=chosen.name))
        taken.effect = _allowed_effect(sheet, chosen.effect)
        template = chosen.templates[at := taken.templates - 1]
        taken.grants.append(grant := Grant(magic_dice=template.magic_dice))
        grant.features = [_add_feature(character, taken, each) for each in template.features]
        _grow_pool(character, taken, _pool_name(chosen), template)
        if at == 0:
            grant.skills = _add_skills(sheet, chosen, rng)
        if sheet.rules.magic.enabled:
            class_spells.grant_spells(character, taken, template, magic)
        _write_class_name(sheet)
    is_levelled = sheet.rules.creation.templates == "levelled"
    gives = [safe(summary(chosen, at, with_dice=is_levelled))]
    gives += [safe(taken.effect)] if taken.effect and not (is_levelled or at) else []
    gives += [f"skilled as {safe(listing(grant.skills))}"] if grant.skills else []
    return f"{bold(f'{taken.name} {LETTERS[at]}')}: {'; '.join(gives)}"


def _settle(sheet: Sheet, magic: Magic, rng: Rng) -> list[str]:
    lines = class_spells.roll_spells(sheet.character, magic, rng)
    derived.refresh(sheet)
    return lines


def _allowed_effect(sheet: Sheet, text: str) -> str:
    """Without templates, a class's passive bonuses are on only so many abilities."""
    if sheet.rules.creation.templates != "first_two":
        return text
    effects = effect.parse(text)
    abilities = list(dict.fromkeys(each.subject for each in effects if each.subject in ABILITIES))
    extra = abilities[sheet.rules.creation.bonuses :]
    return ", ".join(str(each) for each in effects if each.subject not in extra) if extra else text


def _add_feature(character: Character, taken: TakenClass, feature: Feature) -> str:
    """Returns its name on the sheet, where no two are alike."""
    require_within(MOST_FEATURES, len(character.features) + 1, "features on a sheet")
    used = {fold(each.name) for each in character.features}
    name = clean_name(feature.name)
    numbered = (f"{name[: NAME_LENGTH - 5]} ({number})" for number in range(2, MOST_FEATURES + 2))
    name = next(each for each in (name, *numbered) if fold(each) not in used)
    own = {"name": name, "class_name": taken.name, "used": 0}
    character.features.append(feature.model_copy(update=own, deep=True))
    return name


def _pool_name(chosen: CharacterClass) -> str:
    return chosen.pool or "Class dice"


def _grow_pool(character: Character, taken: TakenClass, name: str, template: Template) -> None:
    if not template.pool_dice:
        return
    taken.grants[-1].pool_dice = template.pool_dice
    if not any(each.name == taken.pool for each in character.features):
        taken.pool = _add_feature(character, taken, Feature(name=name[:1].upper() + name[1:]))
    _size_pool(character, taken)


def _size_pool(character: Character, taken: TakenClass) -> None:
    size = sum(each.pool_dice for each in taken.grants)
    for feature in [each for each in character.features if each.name == taken.pool]:
        feature.uses, feature.used = f"{size} dice", min(size, feature.used)
        if not size:
            character.features.remove(feature)


def _add_skills(sheet: Sheet, chosen: CharacterClass, rng: Rng) -> list[str]:
    creation, held, offered = sheet.rules.creation, sheet.character.skills, chosen.skills
    if creation.skills == "none" or not offered:
        return []
    if chosen.rolls_skill:
        offered = [offered[rng.die(len(offered)) - 1]]
    known = set(map(fold, held))
    new = list(
        {fold(each): clean_name(each) for each in offered if fold(each) not in known}.values()
    )
    require_within(MOST_SKILLS, len(held) + len(new), "skills")
    held |= dict.fromkeys(new, creation.pick_worth if creation.skills == "picks" else 0)
    return new


def _give_back_last(sheet: Sheet) -> None:
    character = sheet.character
    taken = character.classes[-1]
    # A file that was written by hand may not say what each template gave.
    grant = taken.grants.pop() if len(taken.grants) >= taken.templates else Grant()
    is_first = taken.templates == 1
    _size_pool(character, taken)
    character.features = [
        each
        for each in character.features
        if each.class_name != taken.name or not (is_first or each.name in grant.features)
    ]
    character.skills = {key: n for key, n in character.skills.items() if key not in grant.skills}
    class_spells.take_back(character, grant)
    if is_first:
        character.classes.pop()
    else:
        taken.templates -= 1
    _write_class_name(sheet)


def _write_class_name(sheet: Sheet) -> None:
    """Such as "Fighter B / Wizard A". Long names are cut, and their letters never are."""
    classes, lettered = sheet.character.classes, sheet.rules.creation.templates == "levelled"
    for room in range(NAME_LENGTH, 0, -1):
        label = " / ".join(
            clip(each.name, room) + f" {LETTERS[each.templates - 1]}" * lettered for each in classes
        )
        if len(label) <= NAME_LENGTH:
            break
    sheet.character.class_name = label
