"""A character's sheet as it is stored. A monster in play has one too."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from bot.rules import slots
from bot.rules.abilities import ABILITIES, Ability
from bot.rules.adventuring.durations import LATEST_END, MOST_ROUNDS
from bot.rules.adventuring.hireling_terms import HirelingTerms
from bot.rules.adventuring.procedure_state import ProcedureState
from bot.rules.bestiary.monster import Monster
from bot.rules.classes.character_class import LETTERS, TakenClass
from bot.rules.damage.body import Body
from bot.rules.effects.effect import EffectText
from bot.rules.magic.spellbook import MOST_CASTS, Spellbook
from bot.rules.rulesets.catalogue import DEFAULT
from bot.rules.sheets.features import Feature
from bot.rules.sheets.items import Item
from bot.rules.text import NAME_LENGTH, listing
from bot.rules.things import Name, NameRef, StoredModel, Thing

MOST_MAGIC_DICE = 10
MOST_HP = 100_000
MOST_LEVEL = 100
MOST_SCORE = 1000
MOST_BONUS = 20
MOST_COINS = 1_000_000_000
MOST_DENOMINATIONS = 6
MOST_XP = 1_000_000_000
MOST_ITEMS = 250
MOST_CONDITIONS = 25
MOST_FROM_CASTS = 25  # spells and mishaps that are timed at once
MOST_SKILLS = 40
MOST_FEATURES = 60
LINE_LENGTH = 300
DESCRIPTION_LENGTH = 500
NOTES_LENGTH = 4000
LINK_LENGTH = 500

Line = Annotated[str, Field(max_length=LINE_LENGTH)]
Bonus = Annotated[int, Field(ge=-MOST_BONUS, le=MOST_BONUS)]
ConditionSource = Literal["", "spell", "mishap", "lost dice", "return face"]


class Condition(StoredModel):
    name: Name
    rounds: int | None = Field(None, ge=0, le=MOST_ROUNDS)  # None lasts until it is cleared
    effect: EffectText = ""
    ends_at: int | None = Field(None, ge=0, le=LATEST_END)  # in minutes of game time
    # Never stored: worked out as the sheet is loaded, and None while game time is off.
    minutes_left: int | None = Field(None, ge=0, le=LATEST_END, exclude=True)
    source: ConditionSource = ""  # what a cast began, which ends with this
    cast: int = Field(0, ge=0, le=MOST_CASTS)  # which of the caster's casts that was


class CharacterSetup(StoredModel):
    """What creation handed out, kept while its choices can still be changed."""

    hp_faces: list[Annotated[int, Field(ge=1)]] = Field([], max_length=10_000)
    weapons: list[Name] = Field([], max_length=10)
    armour: list[Name] = Field([], max_length=10)
    as_spells: dict[Name, Name] = Field({}, max_length=20)  # a pick, and its spell's name
    issued: dict[Name, Annotated[int, Field(ge=1)]] = Field({}, max_length=20)  # items, counted
    spells: list[Name] = Field([], max_length=200)
    class_items: dict[Name, Annotated[int, Field(ge=1)]] = Field({}, max_length=30)
    may_reroll: bool = False
    has_boon: bool = False  # one more item, or one improved, is still to be chosen


class Character(Thing):
    KIND = "character"

    name: Name
    ruleset: str = DEFAULT
    revision: int = 0  # the house rules that it follows, if any
    owner_id: int = 0
    lent_to: int = 0
    abilities: dict[Ability, Annotated[int, Field(ge=-MOST_SCORE, le=MOST_SCORE)]]
    hp: int = Field(ge=0, le=MOST_HP)
    max_hp: int = Field(ge=1, le=MOST_HP)
    armour_hp: int = Field(0, ge=0, le=MOST_HP)  # the part of max HP that worn armour gives
    # The parts of max HP and of the pool that effects give.
    effect_hp: int = Field(0, ge=-MOST_HP, le=MOST_HP)
    effect_dice: int = Field(0, ge=-MOST_MAGIC_DICE, le=MOST_MAGIC_DICE)
    # What an effect couldn't take with it as it went, and so doesn't bring back.
    hp_owed: int = Field(0, ge=0, le=MOST_HP)
    dice_owed: int = Field(0, ge=0, le=MOST_MAGIC_DICE)
    magic_dice: int = Field(0, ge=0, le=MOST_MAGIC_DICE)
    max_magic_dice: int = Field(0, ge=0, le=MOST_MAGIC_DICE)
    level: int = Field(1, ge=0, le=MOST_LEVEL)
    class_name: str = Field("", max_length=NAME_LENGTH)
    classes: list[TakenClass] = Field([], max_length=len(LETTERS))  # empty for a free name
    subclass: str = Field("", max_length=NAME_LENGTH)
    class_hp: int = Field(0, ge=0, le=1000)  # or the hit die's size, where classes have one
    bonuses: dict[Ability, Bonus] = {}  # a class's passive bonuses
    improvements: int = Field(0, ge=0, le=MOST_LEVEL)  # ability improvements still to be placed
    features: list[Feature] = Field([], max_length=MOST_FEATURES)
    # A tag is 0; an inability is negative.
    skills: dict[Name, Bonus] = Field({}, max_length=MOST_SKILLS)
    description: str = Field("", max_length=DESCRIPTION_LENGTH)
    exploit: Line = ""
    background: dict[Name, Line] = Field({}, max_length=5)
    portrait: str = Field("", max_length=LINK_LENGTH)
    notes: str = Field("", max_length=NOTES_LENGTH)
    kept_low_scores: bool = False
    xp: int = Field(0, ge=0, le=MOST_XP)
    coins: int = Field(0, ge=0, le=MOST_COINS)  # of the largest denomination
    small_coins: dict[Name, Annotated[int, Field(ge=1, le=MOST_COINS)]] = Field(
        {}, max_length=MOST_DENOMINATIONS
    )
    items: list[Item] = Field([], max_length=MOST_ITEMS)
    conditions: list[Condition] = Field([], max_length=MOST_CONDITIONS + MOST_FROM_CASTS)
    body: Body = Field(default_factory=Body)
    standing: ProcedureState = Field(default_factory=ProcedureState)
    spellbook: Spellbook = Field(default_factory=Spellbook)
    monster: Monster | None = None
    hireling: HirelingTerms | None = None
    setup: CharacterSetup | None = None

    @field_validator("abilities")
    @classmethod
    def _all_six(cls, abilities: dict[Ability, int]) -> dict[Ability, int]:
        if tuple(abilities) == ABILITIES:
            return abilities
        if len(abilities) < len(ABILITIES):
            missing = [key for key in ABILITIES if key not in abilities]
            raise ValueError(f"should have all six, and lacks {listing(missing)}")
        return {key: abilities[key] for key in ABILITIES}

    @property
    def player_id(self) -> int:
        """Who plays it now."""
        return self.lent_to or self.owner_id

    def slot(self) -> str:
        if self.hireling:
            return slots.hirelings_of(self.hireling.employer_id)
        return slots.MONSTER if self.monster else slots.owned_by(self.owner_id)

    def owner(self) -> int:
        return self.owner_id

    def names(self) -> list[NameRef]:
        helpers = (NameRef(aid.by, 0, aid.by_id) for aid in self.standing.aids)
        return [NameRef(self.name, self.owner_id, self.id), *helpers]

    def users(self) -> set[int]:
        return {self.owner_id, self.lent_to} - {0}

    def forget(self, user_id: int) -> None:
        if self.lent_to == user_id:
            self.lent_to = 0
