"""A character together with its ruleset: every value that is derived rather than stored."""

import zlib
from dataclasses import dataclass, field
from functools import lru_cache

from bot.rules import dice
from bot.rules import patterns as re
from bot.rules.abilities import ABILITIES, read_ability
from bot.rules.effects import sources
from bot.rules.effects.sources import SourcedEffect
from bot.rules.errors import Refusal
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.rulesets.sheet_rules import STAT_NAMES, CasterRules, ClassRules
from bot.rules.sheets.character import Character
from bot.rules.sheets.items import Item, Weight
from bot.rules.text import bold, clip, fold, listing, safe, signed

USUAL_HIT_DIE = 8


@lru_cache(maxsize=4096)
def _modifier(formula: str, score: int) -> int:
    return dice.formula(formula, {"score": score})


@dataclass(slots=True)
class Sheet:
    character: Character
    rules: Ruleset
    hireling_names: tuple[str, ...] = ()  # filled in only for a sheet that is to be shown

    @classmethod
    def average(cls, name: str, rules: Ruleset, owner_id: int = 0) -> "Sheet":
        """An average sheet, for somebody who joins in with no character."""
        abilities = dict.fromkeys(ABILITIES, rules.scores.average)
        return cls(
            Character(name=name, owner_id=owner_id, abilities=abilities, hp=1, max_hp=1), rules
        )

    @property
    def name(self) -> str:
        return self.character.name

    def snapshot(self) -> "Sheet":
        """A copy that later changes leave alone."""
        return Sheet(self.character.model_copy(deep=True), self.rules)

    @property
    def scores_checksum(self) -> int:
        """A checksum of the scores, so that a control works only on those that it showed."""
        return zlib.crc32(str([self.score(key) for key in ABILITIES]).encode())

    def score(self, ability: str) -> int:
        """What the sheet holds (in some rulesets only a modifier), or a stat's value."""
        if ability in ABILITIES:
            return self.character.abilities[ability]
        return self._stat(ability, self._own_values())

    def _stat(self, key: str, values: dict[str, int]) -> int:
        """Works a stat out once, and keeps it in `values` for the formulas that follow."""
        if key not in values:
            stat = self.rules.stats[key]
            formula = (self.character.monster and stat.monster) or stat.formula
            self._add_names_of(formula, values)
            values[key] = dice.formula(formula, values | self._monster_values())
        return values[key]

    def _add_names_of(self, formula: str, values: dict[str, int]) -> None:
        for name in dice.parse(formula).names - values.keys():
            if name in self.rules.stats:
                self._stat(name, values)
            elif name == "shield":
                values[name] = shield.armour if (shield := self.shield) else 0
            elif name in STAT_NAMES:
                values[name] = getattr(self, name)

    def _monster_values(self) -> dict[str, int]:
        """In a stat, a monster's level is its HD, and an AC in its stat line is its armour."""
        if not (monster := self.character.monster):
            return {}
        armour = monster.armour if monster.ac is None else monster.ac - self.rules.armour.base
        return {"hd": monster.hd, "level": monster.hd, "armour": armour, "armor": armour}

    def read_stat(self, typed: str) -> str:
        """The key of the ability or stat that was typed, in full or by its start."""
        stats = self.rules.stats
        keys = {name: key for key, stat in stats.items() for name in stat.names(key)}
        word = re.sub(r" (check|roll|test)$|\.$", "", fold(typed))
        if word in keys:
            return keys[word]
        try:
            return read_ability(typed)
        except Refusal:
            if not stats:
                raise
        started = {key for name, key in keys.items() if len(word) > 2 and name.startswith(word)}
        if len(started) == 1:
            return started.pop()
        known = listing([*map(str.upper, ABILITIES), *(safe(s.name) for s in stats.values())], "or")
        raise Refusal(f"{bold(clip(typed, 40))} is not an ability or a stat. Use {known}.")

    def stat_name(self, key: str) -> str:
        """Such as "STR" or "Save"."""
        return stat.name if (stat := self.rules.stats.get(key)) else key.upper()

    def effect_names(self) -> list[str]:
        """The stats and skills that an effect on this sheet may name."""
        return [*self.rules.stats, *self.rules.creation.usual_skills, *self.character.skills]

    def written_score(self, ability: str) -> str:
        """With its sign, where it is a modifier."""
        score = self.score(ability)
        return signed(score) if self.rules.scores.kind == "modifiers" else str(score)

    def modifier(self, ability: str) -> int:
        """A stat is its own modifier."""
        score = self.score(ability)
        return _modifier(self.rules.scores.modifier, score) if ability in ABILITIES else score

    def effects_on(self, *subjects: str, reach: str = "") -> list[SourcedEffect]:
        """The effects that apply by themselves. `reach` is "melee" or "ranged" in an attack."""
        found = sources.effects_on(self.character, subjects)
        return [each for each in found if self._holds(each.effect.condition, reach)]

    def situational_effects(self, *subjects: str) -> list[SourcedEffect]:
        """Those that only the player can judge, and which a reply offers as buttons."""
        found = sources.effects_on(self.character, subjects)
        return [each for each in found if each.effect.is_situational]

    def effect_total(self, number: str) -> int:
        """What effects add to one of the sheet's numbers, such as "max hp"."""
        return sum(each.effect.amount for each in self.effects_on(number))

    def _holds(self, condition: str, reach: str) -> bool:
        if condition == "unarmoured":
            return all(item.worn_as == "helmet" for item in self.worn)
        if condition == "hurt":
            return self.character.hp < self.character.max_hp
        return condition in ("", reach)

    def ability_bonus(self, ability: str) -> int:
        """A class's passive bonus to checks of this ability."""
        return self.character.bonuses.get(ability, 0) if ability in ABILITIES else 0

    @property
    def class_rules(self) -> ClassRules | None:
        classes, wanted = self.rules.classes, fold(self.character.class_name)
        return next((each for name, each in classes.items() if fold(name) == wanted), None)

    def proficient_in(self, ability: str) -> bool:
        return (known := self.class_rules) is not None and ability in known.proficient

    @property
    def proficiency_die(self) -> str:
        """Such as "d4", or empty where there is none."""
        formula = self.rules.check.proficiency_die
        sides = dice.formula(formula, {"level": self.character.level}) if formula else 0
        return f"d{sides}" if sides > 0 else ""

    @property
    def has_expertise(self) -> bool:
        known = self.class_rules
        return known is not None and 0 < known.expertise_from <= self.character.level

    @property
    def hit_die(self) -> int:
        """Its number of sides."""
        if known := self.class_rules:
            return known.hit_die
        return self.character.class_hp or USUAL_HIT_DIE

    @property
    def surges(self) -> int:
        """How many it may use in one fight."""
        return known.surges if (known := self.class_rules) else 1

    @property
    def caster(self) -> CasterRules | None:
        """How its class gains magic, once it has reached the level for that."""
        if not (known := self.class_rules):
            return None
        subclasses = {fold(name): kind for name, kind in known.subclasses.items()}
        kind = subclasses.get(fold(self.character.subclass)) or known.caster
        caster = self.rules.casters.get(kind)
        return caster if caster and self.character.level >= caster.from_level else None

    @property
    def spells_known(self) -> int | None:
        """None where no class sets a number."""
        caster = self.caster
        return max(0, self.evaluate_formula(caster.spells_known)) if caster else None

    @property
    def worn(self) -> list[Item]:
        """The armour being worn, shield aside."""
        items = self.character.items
        return [item for item in items if item.equipped and item.worn_as not in ("", "shield")]

    @property
    def shield(self) -> Item | None:
        return self._equipped_as("shield")

    @property
    def helmet(self) -> Item | None:
        return self._equipped_as("helmet")

    def _equipped_as(self, place: str) -> Item | None:
        items = self.character.items
        return next((item for item in items if item.equipped and item.worn_as == place), None)

    @property
    def armour_slots(self) -> int:
        return sum(item.slots for item in self.worn)

    @property
    def armour_weight(self) -> Weight:
        if pieced := self.rules.armour.pieced:
            slots = self.armour_slots
            reached = [weight for weight, least in pieced.items() if slots >= least]
            return max(reached, key=pieced.__getitem__) if reached else ""
        return next((item.weight for item in self.worn if item.weight), "")

    @property
    def armour(self) -> int:
        """What everything worn adds to AC or defence, the shield included."""
        if monster := self.character.monster:
            return monster.armour
        return sum(item.armour for item in self.character.items if item.equipped)

    @property
    def ac(self) -> int | None:
        if not self.rules.armour.ac:
            return None
        if monster := self.character.monster:
            usual = self.rules.armour.base + monster.armour + self.modifier("dex")
            return (usual if monster.ac is None else monster.ac) + self.effect_total("ac")
        values = self.values()
        weight, caps = self.armour_weight, self.rules.armour.most_dex
        if weight and weight in caps:
            values["dex"] = min(values["dex"], caps[weight]) if caps[weight] else 0
        return dice.formula(self.rules.armour.ac, values) + self.effect_total("ac")

    @property
    def slots(self) -> int | None:
        formula = self.rules.inventory.slots
        return self.evaluate_formula(formula) + self.effect_total("slots") if formula else None

    @property
    def slots_used(self) -> int:
        return self.purse_slots + sum(map(self.slots_of, self.character.items))

    @property
    def purse_slots(self) -> int:
        """Every coin weighs the same, whatever it is worth."""
        character, a_slot = self.character, self.rules.inventory.coins_a_slot
        return (character.coins + sum(character.small_coins.values())) // a_slot if a_slot else 0

    def slots_of(self, item: Item) -> int:
        """Trinkets fill nothing until there is a whole stack of them."""
        stack = self.rules.inventory.stack
        return item.count // stack if stack and not item.slots else item.slots_filled

    @property
    def slots_over(self) -> int:
        used = self.slots_used
        slots = self.slots if used else None
        return 0 if slots is None else max(0, used - slots)

    @property
    def is_encumbered(self) -> bool:
        carries_body = any(item.kind == "body" for item in self.character.items)
        return self.slots_over > 0 or (self.rules.inventory.body_encumbers and carries_body)

    @property
    def is_out(self) -> bool:
        """Dead, or down: neither acts nor runs."""
        down_at_zero = self.character.monster or self.rules.combat.death in ("bleeding", "down")
        body = self.character.body
        return body.dead or bool(body.fatal_wounds or (self.character.hp == 0 and down_at_zero))

    def values(self) -> dict[str, int]:
        """The names that dice and formulas may use."""
        values = self._own_values()
        for key, stat in self.rules.stats.items():
            values |= dict.fromkeys(stat.names(key), self._stat(key, values))
        return {name: value for name, value in values.items() if name not in STAT_NAMES}

    def _own_values(self) -> dict[str, int]:
        character, armour = self.character, self.armour
        return {
            **{key: self.modifier(key) for key in ABILITIES},
            "level": character.level,
            "armour": armour,
            **{f"{key}.score": self.score(key) for key in ABILITIES},
            "armor": armour,
            "hp": character.hp,
            "max_hp": character.max_hp,
            "class_hp": character.class_hp,
        }

    def evaluate_formula(self, formula: str) -> int:
        values = self._own_values()
        self._add_names_of(formula, values)
        return dice.formula(formula, values)


@dataclass(slots=True)
class SheetUpdate:
    """A sheet after a change, with Markdown lines that say what happened."""

    sheet: Sheet
    lines: list[str] = field(default_factory=list)
    item: Item | None = None  # the one that it was about
