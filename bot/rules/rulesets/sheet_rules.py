"""How a ruleset makes a sheet: scores, HP, armour, slots, classes, kits and levels."""

from itertools import combinations
from typing import Annotated, Literal

from pydantic import Field, field_validator, model_validator

from bot.rules import patterns as re
from bot.rules.abilities import ABILITIES, Ability
from bot.rules.rulesets.section import SHEET, Formula, RulesSection, SheetDice, SheetFormula
from bot.rules.text import fold
from bot.rules.things import Name

CoinName = Annotated[str, Field(max_length=20, pattern=r"^\p{L}+([ '-]\p{L}+)*$")]
Score = Annotated[int, Field(ge=-100, le=100)]
Level = Annotated[int, Field(ge=1, le=100)]
OptionalDice = Annotated[str, Formula((SHEET,), dice=True, words=("",))]
OptionalFormula = Annotated[str, Formula((SHEET,), words=("",))]
STAT_NAMES = ("shield", "armour_slots", "slots_over")  # what only a stat's formula may use
Xp = Annotated[int, Field(ge=0, le=100_000_000)]


class ScoreRules(RulesSection):
    kind: Literal["scores", "modifiers"] = Field(
        "scores", description="Whether the sheet holds scores, or only modifiers."
    )
    roll: Annotated[str, Formula(dice=True, words=("",))] = Field(
        "", description="The dice for each ability. Empty to place the array."
    )
    array: tuple[Score, ...] = Field((), description="Six values to place, where none are rolled.")
    modifier: Annotated[str, Formula(("score",))] = Field(
        "score", description="The modifier, worked out from `score`."
    )
    lowest: Score = Field(description="The least that can be typed.")
    highest: Score = Field(description="The most that can be typed.")
    average: Score = Field(description="What somebody with no sheet has in everything.")
    reroll_under: int = Field(
        0, ge=0, le=100, description="Offer a reroll when all six are under this. 0 for never."
    )
    zero_kills: bool = Field(False, description="Whether a score that falls to 0 kills.")
    uses: dict[Ability, Annotated[str, Field(max_length=100)]] = Field(
        {}, description="What each ability is for, for /help."
    )

    @model_validator(mode="after")
    def _can_make_scores(self) -> "ScoreRules":
        if not self.roll and len(self.array) != len(ABILITIES):
            raise ValueError("needs a roll, or an array of six values")
        if self.lowest > self.highest:
            raise ValueError("has a lowest that is above its highest")
        return self


class StatRules(RulesSection):
    """A number beside the six abilities, which is checked as they are."""

    name: Name = Field(description="What the sheet calls it.")
    spellings: tuple[Name, ...] = Field((), max_length=10, description="Its other names.")
    formula: Annotated[str, Formula((SHEET, *STAT_NAMES))] = Field(
        description="Its value. May use abilities, other stats, `level`, `by_level(6, 7, 7)`, "
        "`armour`, `shield` (the shield's part of that), `armour_slots` and `slots_over`."
    )
    monster: Annotated[str, Formula((SHEET, *STAT_NAMES, "hd"), words=("",))] = Field(
        "", description="A monster's. May also use `hd`. Empty for the same, with HD as its level."
    )

    def names(self, key: str) -> list[str]:
        """Everything that it can be typed as, in lower case."""
        return list(dict.fromkeys([key, *map(fold, (self.name, *self.spellings))]))


class HealthRules(RulesSection):
    max_hp: SheetDice = Field(
        description="Max HP. May use dice, abilities, `class_hp` and `level`."
    )
    reroll_below: OptionalFormula = Field(
        "", description="Each of max HP's first dice is rerolled once if below this, like `con`."
    )
    per_level: OptionalDice = Field("", description="More max HP at each new level. May use dice.")
    class_hp: int = Field(0, ge=0, le=1000, description="Class HP where none is given.")
    least_class_hp: int = Field(0, ge=0, le=1000, description="The least that can be typed.")
    most_class_hp: int = Field(
        0, ge=0, le=1000, description="The most that can be typed. 0 where it isn't typed."
    )
    shows: Literal["left", "taken"] = Field(
        "left", description="Whether to show the HP left, or the damage taken."
    )


class ArmourRules(RulesSection):
    ac: OptionalFormula = Field(
        "", description="AC. May use abilities and `armour`. Empty for no AC."
    )
    base: Score = Field(10, description="The AC that monsters and vehicles start from.")
    mode: Literal["number", "advantage", "clank", "shiny", "meaty"] = Field(
        "number",
        description="What armour does. number: adds to AC or defence. advantage: on defence. "
        "clank: by weight. shiny: +1 defence a slot. meaty: +1 max HP a slot.",
    )
    pieced: dict[Literal["light", "medium", "heavy"], Level] = Field(
        {}, description="Where armour is pieced together: the worn slots that make each weight."
    )
    most_dex: dict[Literal["light", "medium", "heavy"], Score] = Field(
        {}, description="The most DEX that counts for AC in a weight. At 0, DEX is left out."
    )


class CoinRules(RulesSection):
    """A denomination."""

    short: CoinName = Field(description="What follows a number, such as `gp`.")
    name: CoinName = Field(description="Its full name, which can be typed too.")
    value: int = Field(ge=1, le=1_000_000, description="What it is worth in the smallest coin.")

    def spellings(self) -> set[str]:
        """Everything that it can be typed as, in lower case."""
        name = fold(self.name)
        words = {fold(self.short), name, name.removesuffix("s"), f"{name} piece", f"{name} coin"}
        plurals = {re.sub("y$", "ie", word) + "s" for word in words}
        return words | plurals | {f"{word}s" for word in words}


class InventoryRules(RulesSection):
    slots: OptionalFormula = Field(
        "", description="Slots. May use abilities and `level`. Empty for no limit."
    )
    stack: int = Field(
        0, ge=0, le=1_000_000, description="How many of one trinket fill a slot. 0 for never."
    )
    coins_a_slot: int = Field(
        0, ge=0, le=1_000_000, description="How many coins fill a slot. 0 for never."
    )
    money: Name = Field("coins", description="What money is called, with no denominations.")
    denominations: bool = Field(False, description="Whether money comes in the kinds of `coins`.")
    body_encumbers: bool = Field(False, description="Whether carrying a body encumbers.")
    coins: tuple[CoinRules, ...] = Field(
        (
            CoinRules(short="gp", name="gold", value=100),
            CoinRules(short="sp", name="silver", value=10),
            CoinRules(short="cp", name="copper", value=1),
        ),
        min_length=1,
        max_length=6,
        description="The kinds of coin. Each `value` is in the smallest, whose own is 1.",
    )

    @field_validator("coins")
    @classmethod
    def _largest_first(cls, coins: tuple[CoinRules, ...]) -> tuple[CoinRules, ...]:
        if all(coin.value != 1 for coin in coins):
            raise ValueError("needs a smallest coin, with a value of 1")
        for coin, other in combinations(coins, 2):
            if coin.value == other.value:
                raise ValueError(f"gives {coin.short} and {other.short} the same value")
            if coin.spellings() & other.spellings():
                raise ValueError(f"gives {coin.short} and {other.short} the same name")
        return tuple(sorted(coins, key=lambda coin: -coin.value))


class GearRules(RulesSection):
    """An item that `/item add` knows by name."""

    slots: int = Field(1, ge=0, le=100, description="The slots that it fills.")
    bundle: int = Field(1, ge=1, le=1_000_000, description="How many share those slots.")
    kind: str = Field("", max_length=30, description="ration, torch, canister, body or fatigue.")
    armour: int = Field(0, ge=0, le=100, description="What it adds to `armour` when worn.")
    worn_as: Literal["", "body", "shield", "helmet", "piece"] = Field(
        "", description="Where it is worn."
    )
    weight: Literal["", "light", "medium", "heavy"] = Field("", description="Armour's weight.")
    note: str = Field("", max_length=300, description="A line about it.")


class CasterRules(RulesSection):
    from_level: Level = Field(1, description="The level at which magic begins.")
    magic_dice: SheetFormula = Field(description="The pool. May use `level`.")
    spells_known: SheetFormula = Field(description="Spells known. May use `level`.")


class ClassRules(RulesSection):
    hit_die: int = Field(8, ge=2, le=100, description="The hit die's size, which is `class_hp`.")
    proficient: tuple[Ability, ...] = Field((), description="Checks that add the proficiency die.")
    expertise_from: int = Field(0, ge=0, le=100, description="Expertise's level. 0 for never.")
    surges: int = Field(1, ge=0, le=100, description="Surges in a fight.")
    caster: str = Field("", description="A key of `casters`, or empty.")
    subclasses: dict[Name, str] = Field(
        {}, max_length=20, description="Each subclass, with its key of `casters`, or empty."
    )
    improvements: tuple[Level, ...] = Field((), description="More levels with an improvement.")
    best: tuple[Ability, ...] = Field((), description="Where the array's best values start.")
    arms: tuple[Name, ...] = Field((), max_length=10, description="Its weapons and armour.")


class CreationRules(RulesSection):
    arms: tuple[Name, ...] = Field(
        ("Sword",), max_length=10, description="Weapons and armour, where no class gives them."
    )
    spell_picks: bool = Field(False, description="Whether one of them can be taken as a spell.")
    kit: tuple[Name, ...] = Field((), max_length=30, description="Items, like `Ration x3`.")
    supplies: tuple[Name, ...] = Field((), max_length=30, description="More, for the terrain.")
    random_items: int = Field(0, ge=0, le=20, description="Draws on the starting-item table.")
    coins: OptionalDice = Field("", description="Starting money. May use dice and abilities.")
    coins_are: Literal["largest", "smallest"] = Field(
        "largest", description="Which of `inventory.coins` the starting money is."
    )
    boon: bool = Field(False, description="Whether to add an item of choice, or improve one.")
    first_class: str = Field("", description="The key of `classes` to use where none is given.")
    templates: Literal["levelled", "first_two", "own"] = Field(
        "levelled",
        description="How a class gives its templates. levelled: one a level, up to four. "
        "first_two: A and B from the start. own: never, for a game with classes of its own.",
    )
    bonuses: int = Field(0, ge=0, le=6, description="How many abilities get a passive bonus.")
    skills: Literal["none", "tags", "picks"] = Field(
        "tags", description="Skills are tags with no number, or picks with one."
    )
    picks: int = Field(5, ge=1, le=20, description="The most skill picks.")
    inabilities: int = Field(0, ge=0, le=10, description="How many inabilities.")
    pick_worth: int = Field(2, ge=1, le=10, description="What a pick adds, or an inability takes.")
    usual_skills: tuple[Name, ...] = Field(
        (), max_length=25, description="Skills on offer. Picks start first, and inabilities last."
    )
    sentence: str = Field("", max_length=300, description="A description to start from.")
    exploit: str = Field("", max_length=300, description="An exploit to start from, if any.")
    background: tuple[Name, ...] = Field((), max_length=4, description="Background questions.")
    rulings: tuple[Annotated[str, Field(max_length=200)], ...] = Field(
        (), max_length=10, description="Points about characters that /help marks as rulings."
    )


class LevelRules(RulesSection):
    highest: Level = Field(20, description="The top level.")
    magic_dice: OptionalFormula = Field(
        "", description="A caster's pool by `level`, where no class sets it. It gains the steps."
    )
    improvements: tuple[Level, ...] = Field((), description="Levels that give +1 to an ability.")
    test_improvement: bool = Field(
        False, description="Whether a new level rolls 3d6 for an ability: over it raises it by 1."
    )
    xp: tuple[Xp, ...] = Field((), max_length=100, description="The XP of each level, from 1.")
    xp_each_more: Xp = Field(0, description="The XP that each level past that list adds.")
