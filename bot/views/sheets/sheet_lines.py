"""The lines that sheets, the party list and item replies share."""

from bot.rules.abilities import ABILITIES, Ability
from bot.rules.attacks import weapons
from bot.rules.classes.character_class import LETTERS
from bot.rules.sheets import conditions, item_kinds
from bot.rules.sheets.items import Item
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.worth import worth_note
from bot.rules.text import code, plural, safe, signed
from bot.views import style

_MARKS = {"fatigue": "💤", "hunger": "🍽️", "body": "⚰️"}


def level_and_class(sheet: Sheet) -> str:
    """Plain text, such as "Level 3 fighter (eldritch knight)"."""
    character = sheet.character
    if monster := character.monster:
        return f"{monster.hd} HD {monster.kind or 'monster'}"
    subclass = f" ({character.subclass})" if character.subclass else ""
    taken = " / ".join(f"{each.name} {LETTERS[each.templates - 1]}" for each in character.classes)
    return f"Level {character.level} {taken or character.class_name}".rstrip() + subclass


def health(sheet: Sheet) -> str:
    character = sheet.character
    hp, most = character.body.signed_hp(character.hp), character.max_hp
    if sheet.rules.health.shows == "taken":
        return f"**{most - hp}/{most}** damage taken"
    shown = signed(hp) if hp < 0 else hp
    return f"**{shown}/{most}** {'hits' if character.monster and sheet.rules.combat.hits else 'HP'}"


def health_bar(sheet: Sheet) -> str:
    character = sheet.character
    return f"{style.bar(character.hp, character.max_hp)} {health(sheet)}"


def defence(sheet: Sheet) -> str:
    """Empty where there is neither AC nor armour."""
    if (ac := sheet.ac) is not None:
        return f"AC **{ac}**"
    if stat := sheet.rules.combat.defence_stat:
        return f"{safe(sheet.stat_name(stat))} **{sheet.score(stat)}**"
    parts = [f"**{sheet.armour_weight.capitalize()}** armour"] if sheet.armour_weight else []
    if sheet.rules.armour.mode == "number" and sheet.armour:
        parts.append(f"defence **{signed(sheet.armour)}**")
    elif sheet.rules.armour.mode == "shiny" and sheet.armour_slots:
        parts.append(f"defence **{signed(sheet.armour_slots)}**")
    elif sheet.character.armour_hp:
        parts.append(f"max HP **{signed(sheet.character.armour_hp)}**")
    return ", ".join(parts)


def slots(sheet: Sheet) -> str:
    most = None if sheet.character.monster else sheet.slots
    return "" if most is None else f"**{sheet.slots_used}/{most}** slots"


def magic(sheet: Sheet) -> str:
    character = sheet.character
    most = character.max_magic_dice
    return f"**{character.magic_dice}/{most}** magic dice" if most else ""


def encumbrance(sheet: Sheet) -> list[str]:
    """The effects of encumbrance; empty if the character is not encumbered."""
    if not sheet.is_encumbered:
        return []
    over = sheet.slots_over
    why = f"{plural(over, 'slot')} over" if over else "carrying a body"
    effect = {
        "target": f"DEX checks are {over} harder." if over else "",
        "encumbered": "Routine running and swimming need a check, "
        "and the GM may forbid some actions.",
    }.get(sheet.rules.check.overload, "")
    return [f"⚠️ **Encumbered**, {why}. {effect}".rstrip()]


def condition_lines(sheet: Sheet) -> list[str]:
    held = sheet.character.conditions
    return [f"🏷️ {', '.join(map(conditions.format_condition, held))}"] if held else []


def ability_table(sheet: Sheet) -> str:
    """Monospaced, since inline fields stack into one long column on a phone."""

    def cell(key: Ability) -> str:
        shown = signed(sheet.modifier(key))
        if sheet.rules.scores.kind == "scores":
            shown = f"{sheet.score(key):>2} ({shown})"
        return f"{key.upper()} {shown}{' ★' if sheet.proficient_in(key) else ''}"

    left = [cell(key) for key in ABILITIES[:3]]
    across = max(map(len, left)) + 3
    rows = (f"{each:<{across}}{cell(key)}" for each, key in zip(left, ABILITIES[3:], strict=True))
    return "```\n" + "\n".join(rows) + "\n```"


def stat_lines(sheet: Sheet) -> list[str]:
    """Three to a line, which fits a phone."""
    stats = sheet.rules.stats
    cells = [f"{safe(each.name)} **{sheet.score(key)}**" for key, each in stats.items()]
    return [" · ".join(cells[at : at + 3]) for at in range(0, len(cells), 3)]


def item_line(sheet: Sheet, item: Item) -> str:
    """One inventory line, in bold if the item is equipped."""
    name = safe(item.name) + (f" ×{item.count:,}" if item.count > 1 else "")
    facts = []
    if item.is_weapon:
        facts.append(code(weapons.damage_of(item, sheet.rules)))
    if kind := kind_note(item):
        facts.append(kind)
    if item.is_spell:
        facts.append("a spell")
    if item.weight and not (item.worn_as and item.weight in item.name.lower()):
        facts.append(item.weight)
    if item.armour and sheet.rules.armour.mode == "number":
        facts.append(f"armour {signed(item.armour)}")
    facts += [safe(worth_note(item, sheet.rules))] if item.worth else []
    facts += [code(item.effect)] if item.effect else []
    facts += map(safe, item.arms.notes(item.count) if item.arms else ())
    if slots(sheet) and (filled := sheet.slots_of(item)) != 1:
        facts.append(plural(filled, "slot") if filled else "no slot")
    said = " · ".join([f"**{name}**" if item.equipped else name, *facts])
    return f"{_mark(item)} {said}" + (f" · *{safe(item.note)}*" if item.note else "")


def kind_note(item: Item) -> str:
    """What the rules use it as, where its name doesn't say so."""
    if item.kind == item_kinds.OTHER and (named := item_kinds.from_name(item.name)):
        return f"not used as {item_kinds.WORDS[named]}"
    word = item_kinds.WORDS.get(item.kind, "")
    return "" if word in item.name.casefold() else word


def _mark(item: Item) -> str:
    if not item.equipped:
        return _MARKS.get(item.kind, "•")
    return "✨" if item.is_spell else "🛡️" if item.worn_as else "⚔️" if item.is_weapon else "✋"
