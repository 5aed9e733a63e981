"""A class as it is stored: a kit, and four templates."""

from typing import Annotated

from pydantic import Field

from bot.rules.effects.effect import EffectText
from bot.rules.sheets.features import FEATURE_LENGTH, Feature
from bot.rules.text import NAME_LENGTH
from bot.rules.things import Name, StoredModel, Thing

MOST_CLASSES = 200
LETTERS = "ABCD"
ANY_SCHOOL = "any"


class Template(StoredModel):
    features: list[Feature] = Field([], max_length=10)
    magic_dice: int = Field(0, ge=0, le=10)
    pool_dice: int = Field(0, ge=0, le=10)  # of the class's own pool
    school: str = Field("", max_length=NAME_LENGTH)  # a school's name, or `ANY_SCHOOL`
    spells: list[Name] = Field([], max_length=20)
    # From the school's list: so many rolled on this die, and so many chosen.
    rolled_spells: int = Field(0, ge=0, le=20)
    spell_die: int = Field(6, ge=1, le=100)
    chosen_spells: int = Field(0, ge=0, le=20)


class CharacterClass(Thing):
    KIND = "class"

    name: Name
    description: str = Field("", max_length=2 * FEATURE_LENGTH)
    items: list[Name] = Field([], max_length=30)
    skills: list[Name] = Field([], max_length=20)
    rolls_skill: bool = False  # one of `skills` at random, and not all of them
    effect: EffectText = ""  # with any template; usually `… per template`
    pool: str = Field("", max_length=NAME_LENGTH)  # what its own dice are called, if it has any
    templates: list[Template] = Field(min_length=len(LETTERS), max_length=len(LETTERS))


class Grant(StoredModel):
    """What one template gave a character, so that it can be taken back, and what it still owes."""

    features: list[Name] = Field([], max_length=10)
    skills: list[Name] = Field([], max_length=20)
    magic_dice: int = Field(0, ge=0, le=10)
    pool_dice: int = Field(0, ge=0, le=10)
    gives_school: bool = False
    joined: str = Field("", max_length=NAME_LENGTH)  # the school, unless it had one already
    spells: list[Name] = Field([], max_length=200)  # named by the template, or chosen
    spell_dice: list[Annotated[int, Field(ge=1, le=100)]] = Field([], max_length=20)
    rolled: list[Name] | None = Field(None, max_length=20)  # None until it has a school
    to_choose: int = Field(0, ge=0, le=20)


class TakenClass(StoredModel):
    """A class on a sheet."""

    name: Name
    templates: int = Field(1, ge=1, le=len(LETTERS))
    effect: EffectText = ""
    school: str = Field("", max_length=NAME_LENGTH)  # where the class names one
    pool: str = Field("", max_length=NAME_LENGTH)  # the feature that holds its own dice
    grants: list[Grant] = Field([], max_length=len(LETTERS))
    definition: CharacterClass | None = None  # another campaign's own class, from a file
