"""Casting, and the odds of it."""

from bot.play import access, tickets
from bot.play.damage import targeting
from bot.play.magic import schools, spellbooks
from bot.play.magic.spell_effects import SpellEffect
from bot.play.rulesets import clock_here, rules_here
from bot.play.tables import tables
from bot.rules import names
from bot.rules.attacks.attack_options import Victim, id_of
from bot.rules.errors import Refusal
from bot.rules.magic import casting, dice_pool, spell_list
from bot.rules.magic.casting import CastResult
from bot.rules.magic.mishap_effects import MishapKind
from bot.rules.magic.odds import CastOddsTable
from bot.rules.magic.spell_text import has_placeholders
from bot.rules.magic.spellbook import Spell, name_checksum
from bot.rules.rulesets import catalogue
from bot.rules.sheets.sheet import Sheet
from bot.rules.tables.table import RandomTable
from bot.rules.text import bold, fold
from bot.store.transaction import Tx

_DEFAULT_POOL = 4
_MOST_TARGETS = 12


def cast(
    tx: Tx,
    who: access.CharacterRef,
    count: int,
    name: str | None = None,
    extra: int = 0,
    sustain: bool = False,
    target: str | None = None,
) -> CastResult:
    sheet = spellbooks.caster_sheet(tx, who)
    targets = targeting.find_targets(tx, target, _MOST_TARGETS) if target else []
    spell = _resolve_spell(tx, sheet, name) if name and name.strip() else None
    return _cast(tx, sheet, count, spell, extra, sustain, targets)


def cast_from_menu(
    tx: Tx, character_id: int, casts: int, key: int, sustain: bool, count: int
) -> tuple[Sheet, CastResult | None]:
    """`casts` is the caster's count when the menu was drawn; a later press of it casts nothing."""
    sheet = spellbooks.caster_sheet(tx, character_id)
    book = sheet.character.spellbook
    spell = next((each for each in book.spells if name_checksum(each.name) == key), None)
    if casts != book.casts or (key and not spell):
        return sheet, None
    return sheet, _cast(tx, sheet, count, spell, 0, sustain, [])


def _resolve_spell(tx: Tx, sheet: Sheet, typed: str) -> Spell:
    """One of their own; else one from the library, as from a scroll; else just what was typed."""
    if has_placeholders(typed):
        return spell_list.make_spell(casting.UNNAMED, typed)
    book = sheet.character.spellbook
    found = names.matches(typed, book.spells, lambda each: each.name)
    if not any(fold(each.name) == fold(typed) for each in found):
        for spell in schools.library(tx, book.school):
            if fold(spell.name) == fold(typed):
                return spell
    if found:
        return names.find(typed, found, lambda each: each.name, "spell")
    if guess := names.closest(typed, [each.name for each in book.spells]):
        raise Refusal(
            f"{bold(sheet.name)} has no spell of that name. Did you mean {bold(guess)}? "
            "If it is another, add it with `/spell add`, or cast with no `spell:`."
        )
    return spell_list.make_spell(typed, "")


def _cast(
    tx: Tx,
    sheet: Sheet,
    count: int,
    spell: Spell | None,
    extra: int,
    sustain: bool,
    targets: list[Victim],
) -> CastResult:
    character, book = sheet.character, sheet.character.spellbook

    def mishap_table(kind: MishapKind) -> RandomTable:
        school = schools.by_exact_name(tx, book.school) if book.school else None
        return school.table(kind) if school else tables.in_force(tx, f"{kind}s")

    rng = tx.rng_for(character.player_id)
    clock = clock_here(tx) if rules_here(tx).time.enabled else None
    tx.log(done := casting.cast(sheet, count, rng, mishap_table, spell, extra, sustain, clock))
    effect = SpellEffect(
        caster_id=character.id,
        spell=done.spell,
        amounts={kind: done.amount(kind) for kind in ("harm", "heal")},
        backlash=done.trouble.damage if done.trouble else 0,
        aimed_at=[id_of(each) for each in targets],
    )
    return CastResult(
        cast=done,
        character_id=character.id,
        number=book.casts,
        ticket_id=tickets.issue(tx, effect),
        targets=[each.name for each in targets],
        is_known=not done.spell or spell in book.spells,
    )


def casting_odds(tx: Tx, who: access.CharacterRef, count: int | None) -> CastOddsTable:
    """For a named character, else the active one, else the rules here, else the default ones."""
    sheet = None
    if tx.caller.guild_id is None and who is None:
        rules = catalogue.resolve(catalogue.DEFAULT)
    else:
        active = access.active_character(tx, tx.caller.user_id) if who is None else None
        caster = access.find_revealed(tx, who) if who else active
        sheet = spellbooks.readable_sheet(tx, caster.id) if caster else None
        rules = sheet.rules if sheet else rules_here(tx)
    dice_pool.require_magic(rules)
    return CastOddsTable(
        who=sheet.name if sheet else "",
        magic=rules.magic,
        returns_on=dice_pool.returns_on(sheet) if sheet else rules.magic.returns_on,
        dice=count or (sheet and sheet.character.max_magic_dice) or _DEFAULT_POOL,
    )
