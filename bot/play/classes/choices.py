"""Choosing a character's class, next template, school and spells."""

from collections.abc import Sequence

from bot.play import access
from bot.play.classes import library
from bot.play.magic import schools
from bot.rules import names
from bot.rules.classes import class_spells, templates
from bot.rules.classes.character_class import LETTERS, CharacterClass
from bot.rules.classes.class_spells import Magic
from bot.rules.classes.offers import CLASSES_A_PAGE, ClassOffers, Offer
from bot.rules.errors import Refusal
from bot.rules.magic.spellbook import name_checksum
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets import classes, derived
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet, SheetUpdate
from bot.rules.text import bold, fold, listing
from bot.store.transaction import Tx

_MOST_OPTIONS = 25


def magic_of(tx: Tx) -> Magic:
    return Magic(
        lambda: schools.all_names(tx),
        lambda name: schools.by_exact_name(tx, name),
        lambda: schools.library(tx),
    )


def class_names(tx: Tx, rules: Ruleset, character: Character | None = None) -> list[str]:
    """What can be typed as a class. A character's own come first."""
    if not classes.has_templates(rules):
        return classes.class_names(rules)
    held = [each.name for each in character.classes] if character else []
    known = set(map(fold, held))
    return [*held, *(name for name in library.names(tx) if fold(name) not in known)]


def names_for(tx: Tx, who: access.CharacterRef) -> list[str]:
    sheet = access.sheet_to_act_as(tx, who)
    return class_names(tx, sheet.rules, sheet.character)


def class_named(tx: Tx, sheet: Sheet, name: str) -> CharacterClass | None:
    """None for a free name. The campaign's own wins, then one that came in the sheet's file."""
    if sheet.character.monster or not classes.has_templates(sheet.rules):
        return None
    found, taken = library.by_exact_name(tx, name), templates.taken_class(sheet.character, name)
    return found if found and found.id else (taken and taken.definition) or found


def find_class(tx: Tx, sheet: Sheet, which: str | int) -> CharacterClass:
    """By a typed name, or by the key in a menu."""
    offered = class_names(tx, sheet.rules, sheet.character)
    if isinstance(which, str):
        name = names.find(which, offered, str, "class", "`/class list` has them.")
    else:
        name = next((each for each in offered if name_checksum(each) == which), "")
    if found := class_named(tx, sheet, name):
        return found
    raise Refusal("That class has been removed. Pick another, or have a GM `/class add` it again.")


def offers(tx: Tx, character_id: int, page: int = 0, *, with_classes: bool = True) -> ClassOffers:
    """`with_classes` also offers a first class, or another during set-up."""
    sheet, found = access.sheet_to_act_as(tx, character_id), ClassOffers()
    character, magic = sheet.character, magic_of(tx)
    if character.monster or not classes.has_templates(sheet.rules):
        return found
    if templates.owed(sheet) or (with_classes and (character.setup or not character.classes)):
        _offer_classes(tx, sheet, page, found)
    if class_spells.awaits_school(character, magic) or class_spells.may_change_school(character):
        shown = filter(None, map(magic.school, magic.school_names()[-_MOST_OPTIONS:]))
        found.schools = [Offer(each.name, gives=each.perk) for each in shown]
    if choice := class_spells.spell_choice(character, magic):
        found.spells = [Offer(each.name, gives=each.text) for each in choice[1][:_MOST_OPTIONS]]
        found.spells_to_choose = choice[0].to_choose
    return found


def take_template(tx: Tx, character_id: int, held: int, key: int) -> SheetUpdate:
    """`held` is how many it had when the menu was drawn, so that one menu takes only one."""
    sheet = access.sheet_to_act_as(tx, character_id)
    character = sheet.character
    if not templates.owed(sheet) or held != templates.count_held(character):
        raise Refusal("That template has been chosen. `/character edit` shows any that wait.")
    rng = tx.rng_for(character.player_id)
    lines = templates.take_next(sheet, find_class(tx, sheet, key), magic_of(tx), rng)
    return _log(tx, sheet, f"{bold(sheet.name)} is now {bold(character.class_name)}", *lines)


def pick_school(tx: Tx, character_id: int, key: int) -> SheetUpdate:
    sheet, school = access.sheet_to_act_as(tx, character_id), schools.find_school(tx, key)
    rng = tx.rng_for(sheet.character.player_id)
    lines = class_spells.choose_school(sheet.character, school, magic_of(tx), rng)
    derived.refresh(sheet)
    return _log(tx, sheet, f"{bold(sheet.name)} joins the {bold(school.name)} school", *lines)


def pick_spells(tx: Tx, character_id: int, keys: Sequence[int]) -> SheetUpdate:
    sheet = access.sheet_to_act_as(tx, character_id)
    choice = class_spells.spell_choice(sheet.character, magic_of(tx))
    picked = [each for each in choice[1] if name_checksum(each.name) in keys] if choice else []
    if not choice or not 0 < len(picked) == len(keys) <= choice[0].to_choose:
        raise Refusal("Those spells have been chosen. `/character edit` shows any that wait.")
    class_spells.choose_spells(sheet.character, choice[0], picked)
    return _log(tx, sheet, f"{bold(sheet.name)} learns {listing(bold(s.name) for s in picked)}")


def _offer_classes(tx: Tx, sheet: Sheet, page: int, found: ClassOffers) -> None:
    """Only the classes on this page are loaded."""
    is_next = templates.owed(sheet) > 0
    every = class_names(tx, sheet.rules, sheet.character)
    pages = -(-len(every) // CLASSES_A_PAGE)
    start = page % pages * CLASSES_A_PAGE
    found.next_page = (page + 1) % pages if pages > 1 else None
    for name in every[start : start + CLASSES_A_PAGE]:
        if each := class_named(tx, sheet, name):
            taken = templates.taken_class(sheet.character, name)
            at = taken.templates if taken and is_next else 0
            found.classes.append(Offer(name, LETTERS[at], templates.summary(each, at)))


def _log(tx: Tx, sheet: Sheet, *lines: str) -> SheetUpdate:
    tx.note("; ".join(lines))
    return SheetUpdate(sheet, list(lines))
