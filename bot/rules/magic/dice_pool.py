"""A caster's pool of magic dice, between casts."""

from bot.rules.errors import Refusal
from bot.rules.events import Event, TextEvent
from bot.rules.magic.spellbook import (
    MOST_RESTS_LOST,
    LostDice,
    SustainedSpell,
    format_dice_count,
    returning_faces,
)
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets.character import Character, Condition, ConditionSource
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, safe


def require_magic(rules: Ruleset) -> None:
    if not rules.magic.enabled:
        instead = safe(rules.magic.instead) or "Make a `/check` or an `/attack` instead."
        raise Refusal(f"{bold(rules.name)} has no magic dice. {instead}")


def returns_on(sheet: Sheet) -> int:
    """The highest face that goes back to this caster's pool today."""
    own, magic = sheet.character.spellbook.returns_on, sheet.rules.magic
    return magic.returns_on if own is None else min(own, magic.die)


def set_return_face(sheet: Sheet, face: int | None) -> Event:
    """Set the highest returning face until the caster sleeps. None resets it."""
    magic = sheet.rules.magic
    if face is not None and face > magic.die:
        raise Refusal(f"The magic die is a d{magic.die}. Give a number from 0 to {magic.die}.")
    book = sheet.character.spellbook
    book.returns_on = None if face == magic.returns_on else face
    book.returns_timed = False
    _drop_timers(sheet.character, "return face")
    until = "as usual" if book.returns_on is None else "until the next sleep"
    faces = returning_faces(returns_on(sheet))
    return TextEvent(text=f"{bold(sheet.name)}'s magic dice return on {faces} {until}.")


def lose(sheet: Sheet, count: int, rests: int, overnight: bool) -> LostDice | None:
    """Take dice out of the pool for some rests. None where there is nothing to lose."""
    character, book = sheet.character, sheet.character.spellbook
    count = min(count, character.max_magic_dice - book.dice_lost)
    if min(count, rests) < 1:
        return None
    lost = LostDice(count=count, rests=min(rests, MOST_RESTS_LOST), overnight=overnight)
    lost.returning = min(count, character.magic_dice)
    book.lost.append(lost)
    character.magic_dice = max(0, character.magic_dice - count)
    return lost.model_copy()


def restore(sheet: Sheet, new_day: bool = True) -> list[Event]:
    """Restore magic dice on a rest. One that isn't a night's sleep passes `new_day=False`."""
    character, book = sheet.character, sheet.character.spellbook
    events: list[Event] = []
    for spell in book.sustained:
        spell.returning = spell.held  # They have been rested, but the spell still has them.
    for lost in list(book.lost):
        lost.returning = lost.count
        is_timed = lost.cast and _is_on_the_clock(character, "lost dice", lost.cast)
        if is_timed or (lost.overnight and not new_day):
            continue
        if lost.rests > 1:
            lost.rests -= 1
        else:
            book.lost = [each for each in book.lost if each is not lost]
            _drop_timers(character, "lost dice", lost.cast)
    events += [TextEvent(text=f"{bold(sheet.name)} has {each.line()}.") for each in book.lost]
    full = character.max_magic_dice - book.held - book.dice_lost
    if (gained := full - character.magic_dice) > 0:
        character.magic_dice = full
        held = f", with {book.held} still sustaining" if book.held else ""
        pool = f"{full}/{character.max_magic_dice}{held}"
        noun = "magic die" if gained == 1 else "magic dice"
        events.append(TextEvent(text=f"{bold(sheet.name)} regains **{gained}** {noun}: {pool}"))
    if new_day and book.returns_on is not None and not _is_on_the_clock(character, "return face"):
        events.append(set_return_face(sheet, None))
    return events


def end_sustained(sheet: Sheet, spell: SustainedSpell) -> Event:
    """End a sustained spell. Its dice return or are spent, according to their faces."""
    _drop_timers(sheet.character, "spell", spell.cast)
    dice = _free_held_dice(sheet.character, spell)
    return TextEvent(text=f"{bold(sheet.name)} ends {bold(spell.name)}.{dice}")


def release(character: Character, ended: Condition) -> str:
    """End whatever a condition was timing. Returns words on the dice, to follow a sentence."""
    book = character.spellbook
    if ended.source == "spell":
        spell = next((each for each in book.sustained if each.cast == ended.cast), None)
        return _free_held_dice(character, spell) if spell else ""
    if ended.source == "lost dice":
        returning = sum(each.returning for each in book.lost if each.cast == ended.cast)
        book.lost = [each for each in book.lost if each.cast != ended.cast]
        back = format_dice_count(_put_back(character, returning))
        return f" {back} back in the pool: {character.magic_dice}/{character.max_magic_dice}"
    if ended.source == "return face":
        book.returns_on, book.returns_timed = None, False
        return " Magic dice return as usual."
    return ""


def _free_held_dice(character: Character, spell: SustainedSpell) -> str:
    character.spellbook.sustained.remove(spell)
    back, held = _put_back(character, spell.returning), format_dice_count(spell.held)
    pool = f"{character.magic_dice}/{character.max_magic_dice}"
    return f" {back} of its {held} back in the pool: {pool}" if spell.held else ""


def _put_back(character: Character, count: int) -> int:
    """Return as many to the pool as it has room for, and say how many."""
    book = character.spellbook
    room = character.max_magic_dice - book.held - book.dice_lost - character.magic_dice
    back = max(0, min(count, room))
    character.magic_dice += back
    return back


def _timers(character: Character, source: ConditionSource, cast: int | None) -> list[Condition]:
    return [
        each for each in character.conditions if each.source == source and cast in (None, each.cast)
    ]


def _is_on_the_clock(
    character: Character, source: ConditionSource, cast: int | None = None
) -> bool:
    return any(each.minutes_left is not None for each in _timers(character, source, cast))


def _drop_timers(character: Character, source: ConditionSource, cast: int | None = None) -> None:
    dropped = _timers(character, source, cast)
    character.conditions = [each for each in character.conditions if each not in dropped]
