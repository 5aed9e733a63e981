"""Find the keys of a ruleset that can have no effect under the rest of it."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

from bot.rules import dice
from bot.rules.adventuring import light
from bot.rules.rulesets import catalogue
from bot.rules.rulesets.catalogue import Tree
from bot.rules.rulesets.formula_bounds import bounds_of
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.rulesets.stat_validation import names_in

_WEIGHTS = ("light", "medium", "heavy")
_ARMOUR = {"armour", "armor", "shield"}
_ROLLED_DEFENCE = '`combat.defence = "check"` or `"opposed"`'
_OVER = '`check.direction = "over"`'
_TIME = "`time.enabled = true`"
_ON_BY_DEFAULT = "combat.ranged_adds_modifier"
# Keys (with * for any entry), whether play reads them, and what they need if it doesn't.
Need = tuple[str, object, str]


def leaves(tree: Tree, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value, by its dotted key."""
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from leaves(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def unused_keys(rules: Ruleset, base: Ruleset | None = None) -> dict[str, str]:
    """Each unused key that differs from `base` (or the nearest built-in), with what it needs."""
    values = _values(rules)
    built_in = (_values(catalogue.resolve(key)) for key in catalogue.BUILT_IN)
    usual = _values(base) if base else min(built_in, key=lambda each: _distance(each, values))
    # To turn a thing off is never a mistake.
    new = [k for k, v in values.items() if v != usual.get(k) and bool(v) != (k == _ON_BY_DEFAULT)]
    parts = (_armour, _combat, _checks, _sheets, _options, _expeditions)
    return {
        key: needed
        for part in parts
        for patterns, is_used, needed in part(rules)
        if not is_used
        for key in new
        if any(fnmatchcase(key, pattern) for pattern in patterns.split("|"))
    }


def _values(rules: Ruleset) -> dict[str, Any]:
    return dict(leaves(rules.model_dump(mode="json")))


def _distance(one: dict[str, Any], other: dict[str, Any]) -> int:
    return sum(one.get(key) != other.get(key) for key in one | other)


def _sheet_names(rules: Ruleset) -> set[str]:
    """The names that the sheet's formulas use, AC's aside."""
    formulas = [rules.health.max_hp, rules.health.per_level, rules.inventory.slots]
    formulas += [rules.creation.coins, rules.levels.magic_dice]
    formulas += [rest.hp for rest in rules.rests.values()]
    formulas += [stat.formula for stat in rules.stats.values()]
    return {name for formula in formulas for name in names_in(formula)}


def _armour(rules: Ruleset) -> Iterator[Need]:
    armour, combat = rules.armour, rules.combat
    rolls_defence = combat.defence in ("check", "opposed")
    rolls_at_ac = combat.defence == "ac" or (
        combat.attack in ("ac", "hd", "opposed") and rules.check.direction == "over"
    )
    yield "armour.ac", rolls_at_ac, '`combat.defence = "ac"`, so that something rolls against it'
    yield "armour.base", rolls_at_ac or rules.stats, '`combat.defence = "ac"`'
    yield "armour.most_dex.*", "dex" in names_in(armour.ac), "an `armour.ac` that uses `dex`"
    if armour.mode == "number":
        has_numbers = any(each.armour for each in rules.gear.values())
        yield "armour.mode", has_numbers, 'armour with a number, like `gear."Plate armour".armour`'
    elif armour.mode in ("advantage", "shiny"):
        yield "armour.mode", rolls_defence, _ROLLED_DEFENCE
    counts = (
        _ARMOUR & (_sheet_names(rules) | names_in(armour.ac))
        or (rolls_at_ac and not armour.ac)
        or (rolls_defence and armour.mode == "number")
    )
    reader = '`armour.mode = "number"`' if rolls_defence else "`armour` in `armour.ac` or a stat"
    yield "gear.*.armour", counts, reader
    yield "combat.desperate_block", rolls_defence, _ROLLED_DEFENCE


def _combat(rules: Ruleset) -> Iterator[Need]:
    combat, check, order = rules.combat, rules.check, rules.order
    methods = (combat.attack, combat.defence)
    yield "combat.attack", combat.attack in ("check", "stat") or check.direction == "over", _OVER
    yield "combat.monster_bonus", combat.defence == "ac", '`combat.defence = "ac"`'
    yield "combat.attack_stat|combat.defence_stat", "stat" in methods, '`combat.attack = "stat"`'
    yield "combat.flat_damage", combat.weapons == "off", '`combat.weapons = "off"`'
    yield "combat.shield_die", combat.sundering, "`combat.sundering = true`"
    yield _ON_BY_DEFAULT, combat.adds_modifier, "`combat.adds_modifier = true`"
    has_criticals = combat.critical or check.critical or check.critical_on_target
    yield "combat.critical_times", has_criticals, "a `check.critical` or a `combat.critical`"
    if combat.ammunition == "fumbles":
        yield "combat.ammunition", check.fumble, "a `check.fumble`"
    for table in ("to_hit", "reduction"):
        for weight in getattr(combat, table):
            yield f"combat.{table}.{weight}", weight in _WEIGHTS, "the key light, medium or heavy"
    low, high = bounds_of(check.dice, {}, with_dice=True)
    rolled = "a number that `check.dice` can roll"
    for face in combat.natural_damage:
        yield f"combat.natural_damage.{face}", face.isdecimal() and low <= int(face) <= high, rolled
    yield "combat.critical", any(low <= face <= high for face in combat.critical), rolled
    yield "order.sides_ability", order.method == "sides", '`order.method = "sides"`'
    yield "order.initiative_*", order.method == "initiative", '`order.method = "initiative"`'
    yield "order.monster_hp", not combat.hits, "`combat.hits = false`"
    reads_bonus = (
        (combat.defence == "ac" and "bonus" in names_in(combat.monster_bonus))
        or "opposed" in methods
        or check.monsters_add == "bonus"
    )
    yield (
        "order.monster_bonus",
        reads_bonus,
        '`combat.defence = "ac"` and a `combat.monster_bonus` that uses `bonus`',
    )
    yield "rests.*.only_to_zero", combat.death == "fatal", '`combat.death = "fatal"`'


def _checks(rules: Ruleset) -> Iterator[Need]:
    check = rules.check
    yield "check.creatures", check.creatures != "hit_dice" or check.direction == "over", _OVER
    yield "check.aid_target", check.aid_bonus, "a `check.aid_bonus`"
    has_naturals = check.critical or check.fumble or check.critical_on_target
    yield (
        "check.naturals",
        check.naturals == "shown" or has_naturals,
        "a `check.critical` or a `check.fumble`",
    )
    by_body = check.overload == "encumbered" and rules.inventory.body_encumbers
    can_overload = check.overload == "nothing" or rules.inventory.slots or by_body
    yield "check.overload", can_overload, "an `inventory.slots`"
    yield "classes.*.expertise_from", check.proficiency_die, "a `check.proficiency_die`"
    yield "classes.*.proficient", check.proficiency_die, "a `check.proficiency_die`"


def _sheets(rules: Ruleset) -> Iterator[Need]:
    levels = rules.levels
    yield "scores.reroll_under", rules.scores.roll, "a `scores.roll`"
    rolls_hp = dice.parse(rules.health.max_hp).rolls[0].pools
    yield "health.reroll_below", rolls_hp, "dice in `health.max_hp`"
    reads_class_hp = "class_hp" in _sheet_names(rules) or rules.procedures.surges
    yield "health.*class_hp", reads_class_hp, "`class_hp` in `health.max_hp`"
    yield "inventory.stack|inventory.coins_a_slot", rules.inventory.slots, "an `inventory.slots`"
    yield "inventory.coins", rules.inventory.denominations, "`inventory.denominations = true`"
    if rules.creation.coins_are == "smallest":
        yield "creation.coins_are", rules.creation.coins, "a `creation.coins`"
    picks = "creation.picks|creation.inabilities|creation.pick_worth"
    yield picks, rules.creation.skills == "picks", '`creation.skills = "picks"`'
    yield "levels.xp_each_more", levels.xp, "a `levels.xp`"
    reached = any(level <= levels.highest for level in levels.improvements)
    yield "levels.improvements", reached, "a level within `levels.highest`"


def _options(rules: Ruleset) -> Iterator[Need]:
    magic, procedures = rules.magic, rules.procedures
    of_magic = "magic.die|magic.returns_on|magic.doom_name|magic.mishaps|*.magic_dice|rests.*.magic"
    yield of_magic, magic.enabled, "`magic.enabled = true`"
    yield "magic.instead", not magic.enabled, "`magic.enabled = false`"
    yield "procedures.stress_*", procedures.stress, "`procedures.stress = true`"
    yield "rests.*.surges", procedures.surges, "`procedures.surges = true`"


def _expeditions(rules: Ruleset) -> Iterator[Need]:
    time, encounters, die = rules.time, rules.encounters, rules.procedures.encounter_die
    yield (
        "procedures.careful_rooms",
        die or time.enabled,
        f"a `procedures.encounter_die` or {_TIME}",
    )
    burns_by_die = die and not light.is_timed(rules)
    yield "procedures.light", burns_by_die, "a `procedures.encounter_die` with a `light` face"
    yield "time.*|hirelings.patience_days", time.enabled, _TIME
    burning = "time.torch_minutes|time.lantern_minutes"
    yield burning, "light" not in die, "a `procedures.encounter_die` that has no `light` face"
    yield "encounters.*_from", encounters.reaction == "2d6", '`encounters.reaction = "2d6"`'
    yield "encounters.usual_morale", encounters.morale, "`encounters.morale = true`"
    yield "treasure.xp_a_coin", rules.treasure.xp, "`treasure.xp = true`"
    yield "hirelings.*slots", rules.inventory.slots, "an `inventory.slots`"
    yield "hirelings.*", rules.hirelings.sheets, "`hirelings.sheets = true`"
