"""What a caster knows, and the state of their magic between casts."""

from collections.abc import Sequence

from bot.play import access
from bot.play.magic import schools
from bot.play.rulesets import sheet_of
from bot.rules import names
from bot.rules.errors import Refusal, require_within
from bot.rules.events import Event
from bot.rules.magic import dice_pool
from bot.rules.magic.spell_reader import SpellList
from bot.rules.magic.spellbook import MOST_SPELLS, Spell, name_checksum
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, fold, listing, plural, safe
from bot.store.transaction import Tx

_MOST_NAMED = 25


def readable_sheet(tx: Tx, who: access.CharacterRef) -> Sheet:
    """Anyone may read a character's spells, but not a monster's."""
    found = access.find_character(tx, who)
    return access.sheet_to_act_as(tx, found.id) if found.monster else sheet_of(tx, found)


def caster_sheet(tx: Tx, who: access.CharacterRef, allow_hidden: bool = False) -> Sheet:
    sheet = access.sheet_to_act_as(tx, who, allow_hidden)
    dice_pool.require_magic(sheet.rules)
    return sheet


def add_spells(
    tx: Tx, who: access.CharacterRef, spells: Sequence[Spell]
) -> tuple[Sheet, list[Event]]:
    """Put spells in a book. One with a name that is already there replaces the old one."""
    sheet = caster_sheet(tx, who, allow_hidden=True)
    book, name = sheet.character.spellbook, bold(sheet.name)
    known = {fold(spell.name): spell for spell in book.spells}
    new = book.unknown(spells)
    changed = [spell for spell in spells if known.get(fold(spell.name), spell) != spell]
    if not new and not changed:
        raise Refusal(f"{name} already knows {_names(spells)}.")
    if new:
        _check_room(tx, sheet, len(book.spells) + len(new))
    book.spells = list((known | {fold(each.name): each.model_copy() for each in spells}).values())
    said = [(new, "learns"), (changed, "rewrites")]
    return sheet, [_note(tx, sheet, f"{verb} {_names(some)}") for some, verb in said if some]


def add_list(tx: Tx, read: SpellList, character_id: int) -> tuple[Sheet, list[Event], list[str]]:
    """Also returns the list's headings, which are in no spell."""
    return *add_spells(tx, character_id, read.spells), read.headings


def _note(tx: Tx, sheet: Sheet, what: str) -> Event:
    """What a monster knows is the GM's secret."""
    return tx.note(f"{bold(sheet.name)} {what}.", secret=sheet.character.monster is not None)


def _check_room(tx: Tx, sheet: Sheet, count: int) -> None:
    require_within(MOST_SPELLS, count, "spells a spellbook")
    if (most := sheet.spells_known) is not None and count > most and not tx.is_gm:
        raise Refusal(
            f"{bold(sheet.name)} can know {plural(most, 'spell')} at level "
            f"{sheet.character.level}, and that would make {count}. "
            "Make room with `/spell remove`, or ask a GM, who can add more."
        )


def _names(spells: Sequence[Spell]) -> str:
    shown = [bold(spell.name) for spell in spells[:_MOST_NAMED]]
    more = len(spells) - len(shown)
    return listing([*shown, f"{more} more"] if more else shown)


def learn(tx: Tx, who: access.CharacterRef, name: str | None) -> tuple[Sheet, Spell, list[Event]]:
    """From the library. With no name, a new one at random, from their school while it has any."""
    sheet = caster_sheet(tx, who, allow_hidden=True)
    book = sheet.character.spellbook
    library = schools.library(tx, book.school)
    if name:
        hint = "`/spell library` lists them, and `/spell add` takes any other."
        spell = names.find(name, library, lambda each: each.name, "spell", hint)
    else:
        school = schools.by_exact_name(tx, book.school)
        choices = book.unknown(school.spells if school else []) or book.unknown(library)
        if not choices:
            raise Refusal(f"{bold(sheet.name)} knows the whole library. Try `/spell paste`.")
        spell = choices[tx.rng_for(0).die(len(choices)) - 1]
    return sheet, spell, add_spells(tx, sheet.character.id, [spell])[1]


def spells_of_school(tx: Tx, school_key: int) -> tuple[str, list[Spell]]:
    """A school's name and spells, or the whole library for 0."""
    if not school_key:
        return "", schools.library(tx)
    school = schools.find_school(tx, school_key)
    return school.name, school.spells


def learn_picked(
    tx: Tx, who: access.CharacterRef, school_key: int, keys: Sequence[int]
) -> tuple[Sheet, list[Event]]:
    _, offered = spells_of_school(tx, school_key)
    picked = [spell for spell in offered if name_checksum(spell.name) in keys]
    if len(picked) < len(keys):
        raise Refusal("That list has changed. Open it again with `/spell library`.")
    return add_spells(tx, who, picked)


def remove(tx: Tx, who: access.CharacterRef, name: str) -> Event:
    sheet = access.sheet_to_edit(tx, who)
    spells = sheet.character.spellbook.spells
    spell = names.find(name, spells, lambda each: each.name, "spell", "`/spell list` shows them.")
    spells.remove(spell)
    return _note(tx, sheet, f"forgets {bold(spell.name)}")


def end_sustained(tx: Tx, who: access.CharacterRef, which: str | int | None) -> Event:
    """End a sustained spell, by name or cast number. With neither, the only one."""
    sheet = access.sheet_to_act_as(tx, who)
    kept = sheet.character.spellbook.sustained
    if isinstance(which, int):
        if not (kept := [each for each in kept if each.cast == which]):
            raise Refusal("That spell has already ended.")
    elif not kept:
        raise Refusal(f"{bold(sheet.name)} is sustaining nothing. See `/cast sustain:True`.")
    elif which:
        name = names.find(which, dict.fromkeys(each.name for each in kept), str, "sustained spell")
        kept = [each for each in kept if each.name == name]
    elif len({each.name for each in kept}) > 1:
        choices = listing((bold(each.name) for each in kept), "or")
        raise Refusal(f"Say which with `name:`: {choices}.")
    tx.log(event := dice_pool.end_sustained(sheet, kept[0]))
    return event


def set_returns(tx: Tx, who: access.CharacterRef, face: int | None) -> Event:
    tx.log(event := dice_pool.set_return_face(caster_sheet(tx, who), face))
    return event


def set_dooms(tx: Tx, who: access.CharacterRef, count: int) -> Event:
    sheet = caster_sheet(tx, who)
    book, what = sheet.character.spellbook, safe(sheet.rules.magic.doom_name)
    if count < book.dooms:
        access.require_gm(tx, f"lift a {what}")
    was, book.dooms = book.dooms, count
    return tx.note(f"{bold(sheet.name)}'s {what} count goes from {was} to **{count}**.")
