"""A caster's spells, school and dooms."""

import zlib
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from bot.rules.effects.effect import EffectText
from bot.rules.text import NAME_LENGTH, fold, listing, plural, safe
from bot.rules.things import Name, StoredModel

MOST_SPELLS = 200
MOST_SPELL_TEXT = 3000
MOST_SPELL_DETAIL = 100
MOST_SUSTAINED = 10
MOST_DOOMS = 99
MOST_CASTS = 2**63 - 1
MOST_RESTS_LOST = 999
MOST_CANTRIPS = 12
MOST_CANTRIP_TEXT = 1000
_NAMED_ON_SHEET = 8
Cantrip = Annotated[str, Field(min_length=1, max_length=MOST_CANTRIP_TEXT)]


def name_checksum(name: str) -> int:
    """A checksum that identifies a name in a button's id, where the name might not fit."""
    return zlib.crc32(fold(name).encode())


def format_dice_count(count: int) -> str:
    return plural(count, "die", "dice")


def returning_faces(returns_on: int) -> str:
    return {0: "no face", 1: "1"}.get(returns_on, f"1–{returns_on}")


class Spell(StoredModel):
    name: Name
    text: str = Field("", max_length=MOST_SPELL_TEXT)
    range: str = Field("", max_length=MOST_SPELL_DETAIL)
    target: str = Field("", max_length=MOST_SPELL_DETAIL)
    duration: str = Field("", max_length=MOST_SPELL_DETAIL)

    def details(self) -> dict[str, str]:
        """Range, target and duration by their initials, where they are given."""
        given = {"R": self.range, "T": self.target, "D": self.duration}
        return {initial: words for initial, words in given.items() if words}


class SustainedSpell(StoredModel):
    """A spell that is being sustained, and the pool dice that it holds."""

    name: Name
    held: int = Field(0, ge=0, le=100)
    returning: int = Field(0, ge=0, le=100)  # how many of those go back when it ends
    cast: int = Field(0, ge=0)  # which of the caster's casts it was


class LostDice(StoredModel):
    """Magic dice that a mishap has taken for a time."""

    count: int = Field(ge=1, le=100)
    rests: int = Field(ge=1, le=MOST_RESTS_LOST)  # still to go
    overnight: bool = True  # only a night's sleep counts
    cast: int = Field(0, ge=0, le=MOST_CASTS)  # set where that cast's condition times it
    returning: int = Field(0, ge=0, le=100)  # how many go back when that wears off

    def line(self) -> str:
        rest = "sleep" if self.overnight else "rest"
        time = f"until the next {rest}" if self.rests == 1 else f"for {self.rests} more {rest}s"
        time = "until the mishap wears off" if self.cast else time
        return f"{plural(self.count, 'magic die', 'magic dice')} lost {time}"


class Spellbook(StoredModel):
    spells: list[Spell] = Field([], max_length=MOST_SPELLS)
    school: str = Field("", max_length=NAME_LENGTH)
    school_effect: EffectText = ""  # a copy of its perk's, so that a roll loads no school
    cantrips: list[Cantrip] = Field([], max_length=MOST_CANTRIPS)
    dooms: int = Field(0, ge=0, le=MOST_DOOMS)
    returns_on: int | None = Field(None, ge=0, le=100)  # in place of the ruleset's, for a day
    returns_timed: bool = False  # a condition ends that, and not a sleep
    sustained: list[SustainedSpell] = Field([], max_length=MOST_SUSTAINED)
    lost: list[LostDice] = Field([], max_length=100)
    casts: int = Field(0, ge=0)
    last_cast: str = Field("", max_length=NAME_LENGTH)

    @property
    def held(self) -> int:
        return sum(each.held for each in self.sustained)

    @property
    def dice_lost(self) -> int:
        return sum(each.count for each in self.lost)

    def unknown(self, spells: Sequence[Spell]) -> list[Spell]:
        """Those whose names aren't in the book."""
        known = {fold(each.name) for each in self.spells}
        return [each for each in spells if fold(each.name) not in known]

    def lines(self, doom_name: str = "doom") -> list[str]:
        """What a sheet shows, as Markdown."""
        names = [safe(spell.name) for spell in self.spells[:_NAMED_ON_SHEET]]
        if more := len(self.spells) - len(names):
            names.append(f"{more} more")
        return ([f"Spells: {listing(names)}"] if names else []) + self.state(doom_name)

    def state(self, doom_name: str = "doom") -> list[str]:
        """Everything but the spells themselves."""
        lines = [f"School: {safe(self.school)}"] if self.school else []
        if self.sustained:
            kept = (
                f"{safe(each.name)} ({format_dice_count(each.held)})" for each in self.sustained
            )
            lines.append(f"Sustaining: {listing(kept)}")
        if self.returns_on is not None:
            end = "the mishap wears off" if self.returns_timed else "the next sleep"
            lines.append(f"Dice return on {returning_faces(self.returns_on)} until {end}")
        lines += [each.line() for each in self.lost]
        if self.dooms:
            lines.append(f"💀 {safe(doom_name.capitalize())} count: **{self.dooms}**")
        return lines
