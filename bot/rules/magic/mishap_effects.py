"""Read what a mishap's or a doom's text does to the caster, and for how long."""

from typing import Literal

from pydantic import BaseModel

from bot.rules import patterns as re
from bot.rules.adventuring import durations
from bot.rules.adventuring.durations import Clock, Duration
from bot.rules.magic import dice_pool
from bot.rules.magic.spellbook import LostDice, returning_faces
from bot.rules.sheets import conditions
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import NAME_LENGTH, clip, plural

MishapKind = Literal["mishap", "doom"]
_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+")
_RETURNS = re.compile(
    r"\b(?:MD|dice)\b[^.;]{0,30}?\breturns?\b[^.;0-9]{0,40}?\bon (?:only )?(?:an? )?"
    r"(?:1(?: ?(?:[-–]|to|or) ?(?P<top>[0-9]{1,2}))?|(?P<under>[0-9]{1,2}) or (?:less|lower))"
    r"(?![0-9])",
    re.IGNORECASE,
)
_TAKES = re.compile(
    r"(?:\A|[.:;!] |\byou |\bthe caster )takes? ([0-9]{1,4})(?: [a-z]+)? damage", re.IGNORECASE
)
_NUMBER_WORDS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_COUNT = rf"(?:[0-9]{{1,3}}|{'|'.join(_NUMBER_WORDS)})"
_LOSES = re.compile(
    rf"(?:\A|[.:;!,] |\b(?:you|and|caster) )loses? (?P<dice>{_COUNT}|all)(?: of)?(?: your)? "
    r"(?:MD|(?:magic |casting )?(?:die|dice))\b,? "
    rf"(?:for (?:the (?:next |rest of the )?)?(?P<time>{_COUNT} )?"
    r"(?P<unit>round|min|turn|hour|day|night|week|rest)"
    r"|until (?:you (?:next |have )?|your next |the next )?"
    r"(?P<until>sleep|slept|dawn|sunrise|morning|tomorrow|rest))",
    re.IGNORECASE,
)
# Without game time, nothing counts these.
_SHORT_UNITS = ("round", "min", "turn")


class MishapResult(BaseModel):
    kind: MishapKind
    title: str  # "Mishap", "Second doom"
    source: str = ""  # the table that it came from, and the roll
    text: str = ""  # Markdown; empty where it is left to the GM
    damage: int = 0  # what it says that the caster takes
    returns_on: int | None = None  # what it has changed that to
    lost: LostDice | None = None
    # How long each lasts, such as "for 3 rounds", where game time ends it.
    returns_for: str = ""
    lost_for: str = ""
    lasts: str = ""  # anything else that it does


def apply(sheet: Sheet, trouble: MishapResult, text: str, clock: Clock | None) -> None:
    """Change the sheet as the plain `text` says, and record that in `trouble`."""
    label = "mishap" if trouble.kind == "mishap" else sheet.rules.magic.doom_name
    if takes := _TAKES.search(text):
        trouble.damage = int(takes[1])
    if returns := _RETURNS.search(text):
        _change_return_face(sheet, trouble, returns, label, clock)
    if loses := _LOSES.search(text):
        _lose_dice(sheet, trouble, loses, label, clock)
    if clock is None:
        return
    for sentence in _SENTENCE_END.split(text):
        if _RETURNS.search(sentence) or _LOSES.search(sentence):
            continue
        if duration := _duration(sheet, sentence, clock):
            name = _condition_name(label, durations.without_duration(sentence))
            trouble.lasts = conditions.mark_from_cast(
                sheet.character, name, "mishap", duration, clock
            )
            break


def _change_return_face(
    sheet: Sheet, trouble: MishapResult, said: re.Match[str], label: str, clock: Clock | None
) -> None:
    character, magic = sheet.character, sheet.rules.magic
    face = min(int(said["top"] or said["under"] or 1), magic.die)
    # One that narrows the faces never widens what an earlier one, or a house rule, left.
    narrows = face < magic.returns_on or "only" in said[0].lower()
    trouble.returns_on = min(face, dice_pool.returns_on(sheet)) if narrows else face
    dice_pool.set_return_face(sheet, trouble.returns_on)
    sentence = next((each for each in _SENTENCE_END.split(said.string) if said[0] in each), "")
    is_changed = character.spellbook.returns_on is not None
    if clock and is_changed and (duration := _duration(sheet, sentence, clock)):
        name = _condition_name(label, f"dice return on {returning_faces(trouble.returns_on)}")
        character.spellbook.returns_timed = True
        trouble.returns_for = conditions.mark_from_cast(
            character, name, "return face", duration, clock
        )


def _lose_dice(
    sheet: Sheet, trouble: MishapResult, said: re.Match[str], label: str, clock: Clock | None
) -> None:
    """Without game time, a day is a night's sleep, and so is any part of one."""
    character = sheet.character
    count = _read_count(said["dice"], character.max_magic_dice)
    time, unit = _read_count(said["time"] or "", 1), (said["unit"] or said["until"]).lower()
    clause = _SENTENCE_END.split(said.string[said.start("dice") :])[0]
    duration = _duration(sheet, clause, clock) if clock else None
    if unit in _SHORT_UNITS and not duration:
        return
    rests = {"hour": -(-time // 24), "week": time * 7}.get(unit, time)
    rests = 1 if unit in _SHORT_UNITS else rests
    trouble.lost = dice_pool.lose(sheet, count, rests, overnight=unit != "rest")
    if trouble.lost and duration and clock:
        character.spellbook.lost[-1].cast = character.spellbook.casts
        name = _condition_name(
            label, f"{plural(trouble.lost.count, 'magic die', 'magic dice')} lost"
        )
        trouble.lost_for = conditions.mark_from_cast(character, name, "lost dice", duration, clock)


def _condition_name(label: str, does: str) -> str:
    """It has to read well both on the sheet and before "wears off"."""
    return f"{label} “{clip(does, max(10, NAME_LENGTH - len(label) - 3))}”"


def _duration(sheet: Sheet, text: str, clock: Clock) -> Duration | None:
    duration = durations.find(text, clock)
    return duration if duration and conditions.has_room_for(sheet.character, duration) else None


def _read_count(written: str, otherwise: int) -> int:
    word = written.strip().lower()
    return int(word) if word.isdecimal() else _NUMBER_WORDS.get(word, otherwise)
