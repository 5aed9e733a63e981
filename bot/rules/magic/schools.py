"""A school of magic, with its own spells, mishaps and dooms."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated

from pydantic import Field

import data
from bot.rules import slots
from bot.rules.effects.effect import EffectText
from bot.rules.magic.spell_list import escaped, write_spells
from bot.rules.magic.spellbook import MOST_CANTRIPS, MOST_SPELLS, Cantrip, Spell
from bot.rules.magic.starter_spells import built_in_spells
from bot.rules.sheets.character import Character
from bot.rules.tables.table import MOST_ENTRY_TEXT, RandomTable, table_from_lines
from bot.rules.things import Name, Thing

MOST_SCHOOLS = 50
MOST_TRAIT_TEXT = 900
MISHAPS, DOOMS = 6, 3
PARTS = ("perk", "drawback", "spells", "mishaps", "dooms")
MishapText = Annotated[str, Field(min_length=1, max_length=MOST_ENTRY_TEXT)]


class School(Thing):
    KIND = "school"

    name: Name
    perk: str = Field(max_length=MOST_TRAIT_TEXT)
    drawback: str = Field(max_length=MOST_TRAIT_TEXT)
    spells: list[Spell] = Field(max_length=MOST_SPELLS)
    mishaps: list[MishapText] = Field(min_length=MISHAPS, max_length=MISHAPS)
    dooms: list[MishapText] = Field(min_length=DOOMS, max_length=DOOMS)
    effect: EffectText = ""  # the perk's
    cantrips: list[Cantrip] = Field([], max_length=MOST_CANTRIPS)
    escape: str = Field("", max_length=MOST_TRAIT_TEXT)  # from the last doom

    def slot(self) -> str:
        return slots.school(self.name)

    def table(self, kind: str) -> RandomTable:
        return table_from_lines(self.name, self.dooms if kind == "doom" else self.mishaps)

    def parts(self) -> dict[str, str]:
        """As text that `school_reader` reads back."""
        effects = f"\nPerk effects: {self.effect}" if self.effect else ""
        cantrips = f"\nCantrips:\n{_numbered(self.cantrips)}" if self.cantrips else ""
        escape = f"\nEscape: {escaped(self.escape)}" if self.escape else ""
        return {
            "perk": escaped(self.perk) + effects + cantrips,
            "drawback": escaped(self.drawback),
            "spells": write_spells(self.spells),
            "mishaps": _numbered(self.mishaps),
            "dooms": _numbered(self.dooms) + escape,
        }


def as_text(parts: Mapping[str, str]) -> str:
    """The boxes of a school's form, as one file."""
    # On a line of its own, a part such as "---" would be read as markup.
    gaps = {key: "\n" if any(map(str.isalnum, parts[key])) else " " for key in PARTS}
    return "".join(f"{key.capitalize()}:{gaps[key]}{parts[key]}\n\n" for key in PARTS)


def _numbered(texts: list[str]) -> str:
    return "\n".join(f"{at}. {escaped(text)}" for at, text in enumerate(texts, 1))


def join(character: Character, school: School | None) -> None:
    """Give a caster a school, with its perk's effects and its cantrips. None takes them away."""
    book = character.spellbook
    book.school, book.school_effect = (school.name, school.effect) if school else ("", "")
    book.cantrips = list(school.cantrips) if school else []


@cache
def built_in_schools() -> tuple[School, ...]:
    """They are shared, so don't change them."""
    spells = {spell.name: spell for spell in built_in_spells()}
    return tuple(
        School.model_validate(each | {"spells": [spells[name] for name in each["spells"]]})
        for each in data.load("magic/schools.toml")["schools"]
    )
