"""Build an item from its name, with its stats filled in."""

from dataclasses import dataclass
from functools import cache

import data
from bot.rules import dice
from bot.rules import patterns as re
from bot.rules.attacks import weapons
from bot.rules.chance import Rng
from bot.rules.dice.roller import parse_single
from bot.rules.effects import effect
from bot.rules.errors import Refusal
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.rulesets.sheet_rules import GearRules
from bot.rules.sheets import coins, inventory, item_kinds
from bot.rules.sheets.items import MOST_ARMOUR, NOTE_LENGTH, Item, Weight, WornAs
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.sheet_input import clean_line, unless_none
from bot.rules.sheets.usual_names import name_key, stand_ins
from bot.rules.sheets.worth import read_worth, split_worth
from bot.rules.text import NAME_LENGTH, clean_name, clip, code, fold, safe

STARTING_ITEMS = "starting-items"
DAMAGE_LENGTH = 100
_MOST_ROLLED = 999_999
_TRIFLE = "(trifle)"
_COUNT_AFTER = re.compile(r"(.+?)(?<!\s)\s++[x×]\s?([1-9][0-9]{0,5})", re.IGNORECASE)
_COUNT = "(?P<count>[1-9][0-9]{0,5})"
_DICE = r"(?P<dice>[0-9]{0,3}d[0-9]{1,4}(?: ?[-+x×*] ?[0-9]{1,5}(?:d[0-9]{1,4})?){0,3})"
_DICE_BEFORE = re.compile(rf"{_DICE}(?: ?[x×])? (?P<name>\D.*)", re.IGNORECASE)
_DICE_AFTER = re.compile(rf"(?P<name>.+?) [x×] ?{_DICE}", re.IGNORECASE)
_DICE_IN_BRACKETS = re.compile(rf"(?P<name>.+?) ?\({_DICE}\)", re.IGNORECASE)
_COUNT_BEFORE = re.compile(
    rf"{_COUNT}(?![0-9]|d[0-9])\s*+(?:[x×]\s|days?'? (?:of )?)?\s*+(?P<name>.+)", re.IGNORECASE
)
_COUNT_IN_BRACKETS = re.compile(rf"(?P<name>.+?)(?<!\s)\s*+\([x×]?{_COUNT}\)", re.IGNORECASE)
_MEASURE = re.compile(
    r"[\W\d]|(?:st|nd|rd|th|ft|foot|feet|inch|yard|metre|meter|mm|league|lb|pound|kg|oz)(?:e?s)?\b"
)
# Things with an armour bonus that are worn as well as a suit, not in its place.
_EXTRAS = re.compile(r"\b(ring(?! mail)|amulet|cloak|charm|bracers?|belt|boots)\b")
# `Sword +1`, `+1 sword`, `Sword (+1)` and `Sword -1`, but not `AK-47`.
_BONUS = re.compile(r"\(?(\+[1-9]|(?<![^\s(])[-−][1-9])\)?(?![^\s,])")
_WEIGHTS: tuple[Weight, ...] = ("light", "medium", "heavy")
_SHIELDS = re.compile(r"\b(shield|buckler)\b")


@dataclass(frozen=True, slots=True)
class ItemOverrides:
    """The stats that a player gives for an item. None leaves one unchanged."""

    slots: int | None = None
    bundle: int | None = None
    damage: str | None = None
    armour: int | None = None
    weight: Weight | None = None
    worn_as: WornAs | None = None
    note: str | None = None
    kind: str | None = None  # as users word it
    effect: str | None = None
    worth: str | None = None


def known_gear(rules: Ruleset) -> dict[str, GearRules]:
    return _common_gear() | rules.gear


def known_names(rules: Ruleset) -> list[str]:
    starting = (each.name for _, each in _starting_items())
    return [*known_gear(rules), *weapons.weapon_names(rules), *starting]


def as_coins(item: Item, rules: Ruleset) -> coins.Purse | None:
    """The coins that an item made from `35 sp` or `3 gp, 5 sp` really is."""
    if item.worth:
        return None
    if (key := coins.denomination(item.name, rules)) is not None:
        return {key: item.count}
    return coins.parse(item.name if item.count == 1 else f"{item.count} {item.name}", rules)


def split_count(typed: str, rules: Ruleset) -> tuple[str, int | None]:
    """`Torch x3`, `3 torches` and `Torches (3)` are three, but a `10 foot pole` is one pole."""
    typed = typed.strip()
    if after := _COUNT_AFTER.fullmatch(typed):
        return after[1], int(after[2])
    for pattern in _COUNT_BEFORE, _COUNT_IN_BRACKETS:
        if (found := pattern.fullmatch(typed)) and _is_countable(found["name"], rules):
            return found["name"], int(found["count"])
    return typed, None


def roll_count(typed: str, rules: Ruleset, rng: Rng, least: int = 1) -> tuple[str, list[str]]:
    """Turn `2d6 arrows` into `7 arrows`, with a line that shows the roll. None is `arrows x0`.

    The dice of `Sword (1d8)` and `1d8 sword` are no count.
    """
    text = " ".join(typed.split())
    if len(text) > 10 * NAME_LENGTH:
        return typed, []
    for pattern in _DICE_BEFORE, _DICE_AFTER, _DICE_IN_BRACKETS:
        if not (found := pattern.fullmatch(text)):
            continue
        name = found["name"]
        like = make_item(name[:NAME_LENGTH], rules)
        is_damage = like.is_weapon and (pattern is _DICE_IN_BRACKETS or not name.endswith("s"))
        if pattern is _DICE_IN_BRACKETS and not _is_countable(name, rules):
            continue
        if is_damage and pattern is not _DICE_AFTER:
            continue
        count, line = roll_amount(found["dice"], name, rng, least)
        if count > _MOST_ROLLED:
            raise Refusal(f"{code(found['dice'])} came to over {_MOST_ROLLED:,}. Roll fewer dice.")
        counted = f"{count} {name}"
        is_read = count and (split_count(counted, rules)[1] or _MEASURE.match(fold(name)))
        return counted if is_read and pattern is not _DICE_AFTER else f"{name} x{count}", [line]
    return typed, []


def roll_amount(written: str, name: str, rng: Rng, least: int) -> tuple[int, str]:
    """Roll how many there are of something, with a line that shows the roll."""
    rolled = dice.roll_one(re.sub("[x×]", "*", written.lower()), rng)
    total = f"{rolled.total:,}".replace("-", "−")
    if rolled.total >= least:
        result = f"**{total}**"
    else:
        result = f"{total}, but at least **{least}**" if least else f"{total}, so **none**"
    return max(least, rolled.total), f"🎲 {safe(name)}: {dice.work(rolled, 12)} = {result}"


def make_item(typed: str, rules: Ruleset) -> Item:
    """A known weapon, armour or item, or a similar one; otherwise a plain one-slot item."""
    typed, worth = split_worth(typed, rules)
    name, count = split_count(typed, rules)
    name = clean_name(name, "item's name")
    # "12 marbles" is one bag of them, where "Idol x2" is two idols.
    bundle = 1 if _COUNT_AFTER.fullmatch(typed.strip()) else count or 1
    known = _with_bonus(name, rules) or _exact_match(name, rules) or _similar_match(name, rules)
    item = known or Item(name=name, bundle=bundle)
    if not known and item.kind == item_kinds.FUEL:
        item.slots, item.bundle = known_gear(rules)["Canister"].slots, 1
    item.count, item.worth = count or item.count, worth
    return item


def from_table(entry: str, rules: Ruleset) -> Item:
    """An entry of a starting-item table, where a server's own may be any length."""
    name, note = _name_and_note(entry)
    item = make_item(name, rules)
    item.note = note or item.note
    item.slots = 0 if entry.endswith(_TRIFLE) else item.slots
    return item


def roll_entry_count(entry: str, rules: Ruleset, rng: Rng) -> tuple[str, list[str]]:
    """`roll_count`, for a table's entry, whose note follows its name."""
    name = entry.removesuffix(_TRIFLE).partition(": ")[0].rstrip(". ")
    counted, rolls = roll_count(name, rules, rng)
    return counted + entry[len(name) :], rolls


def add_to_sheet(sheet: Sheet, item: Item) -> None:
    """Money goes in the purse, and anything else on the sheet, unworn."""
    if (amount := as_coins(item, sheet.rules)) is not None:
        coins.gain(sheet.character, amount)
    else:
        inventory.put(sheet.character, item)


def apply_overrides(item: Item, stated: ItemOverrides, sheet: Sheet) -> None:
    """Apply the overrides, and infer from them any armour stats that are still missing."""
    if stated.damage is not None:
        item.damage = read_damage(stated.damage, sheet)
        if re.search(r"[-+] ?[0-9]+\Z", item.damage) and (bonus := _BONUS.search(item.name)):
            # `Sword +1` with `1d8+1` has its bonus in the dice already.
            item.effect = item.effect.removesuffix(f", {_bonus_of(bonus):+} damage")
    if stated.effect is not None:
        item.effect = effect.read(unless_none(stated.effect), sheet.effect_names())
    if stated.worth is not None:
        item.worth = read_worth(stated.worth, sheet.rules)
    if stated.kind is not None:
        item.kind = item_kinds.from_word(stated.kind)
    if stated.note is not None:
        item.note = clean_line(stated.note, "note", NOTE_LENGTH)
    if stated.worn_as is not None:
        item.worn_as = stated.worn_as
    elif not item.worn_as and (stated.armour or (stated.weight and not item.is_weapon)):
        item.worn_as = _guess_worn_as(item)
    if item.worn_as == "body" and (usual := _nearest_suit(item, stated, sheet.rules)):
        item.weight, item.armour, item.slots = usual.weight, usual.armour, usual.slots
    item.weight = stated.weight or item.weight
    item.armour = item.armour if stated.armour is None else stated.armour
    item.slots = item.slots if stated.slots is None else stated.slots
    item.bundle = stated.bundle or item.bundle


def lacks_numbers(item: Item, rules: Ruleset) -> bool:
    """Whether wearing or wielding it changes nothing."""
    if item.worn_as in ("body", "shield") and rules.armour.mode == "number":
        return not (item.armour or item.effect or item.is_weapon)
    return not (item.worn_as or item.effect or item.is_weapon or item.kind == "torch")


def read_numbers(damage: str, armour: str, effects: str) -> ItemOverrides:
    """From a form's boxes, where armour is a number or a weight."""
    damage, armour, effects = damage.strip(), fold(armour).removeprefix("+"), effects.strip()
    if not (damage or armour or effects):
        raise Refusal("Fill in at least one: its damage, its armour or an effect.")
    weight = next((each for each in _WEIGHTS if each == armour), None)
    points = int(armour) if re.fullmatch("[0-9]{1,3}", armour) else None
    if armour and not weight and not 0 < (points or 0) <= MOST_ARMOUR:
        raise Refusal(f"Armour is a number from 1 to {MOST_ARMOUR}, or light, medium or heavy.")
    return ItemOverrides(
        damage=damage or None, armour=points, weight=weight, effect=effects or None
    )


def read_damage(typed: str, sheet: Sheet) -> str:
    damage = clean_line(typed, "damage", DAMAGE_LENGTH)
    if damage:
        parse_single(damage)
        for name in sorted(dice.parse(damage).names - sheet.values().keys()):
            raise Refusal(f"I don't know `{name}` in that damage. Use dice like `1d8+str`.")
    return damage


def _is_countable(name: str, rules: Ruleset) -> bool:
    """Whether a number beside this name says how many, and not how long or how heavy."""
    if len(fold(name)) > 10 * NAME_LENGTH:  # It is no item's name, and slow to look up.
        return False
    head = fold(name).partition(" of ")[0]
    is_plural = head.endswith("s") and not head.endswith("ss") and not _MEASURE.match(head)
    known = _exact_match(name, rules) or _with_bonus(name, rules)
    is_money = coins.denomination(name, rules) is not None
    return is_plural or is_money or known is not None


def _guess_worn_as(item: Item) -> WornAs:
    name = fold(item.name)
    if _SHIELDS.search(name):
        return "shield"
    return "piece" if item.is_weapon or _EXTRAS.search(name) else "body"


def _nearest_suit(item: Item, stated: ItemOverrides, rules: Ruleset) -> GearRules | None:
    """The suit to copy from, where a weight was stated or has yet to be worked out."""
    suits = [each for each in rules.gear.values() if each.worn_as == "body"]
    if stated.weight:
        changed = stated.weight != item.weight
        return next((each for each in suits if changed and each.weight == stated.weight), None)
    if item.weight or not stated.armour or not any(each.armour for each in suits):
        return None
    bonus = stated.armour
    return min(suits, key=lambda each: abs(each.armour - bonus))


def _exact_match(name: str, rules: Ruleset) -> Item | None:
    wanted = _spellings(name)
    for known, numbers in reversed(known_gear(rules).items()):
        if fold(known) in wanted or (numbers.worn_as and f"{fold(known)} armour" in wanted):
            return Item(name=known, **numbers.model_dump())
    for folded, item in _starting_items():
        if folded in wanted:
            return item.model_copy()
    weapon = next(filter(None, (weapons.make_weapon(each, rules) for each in wanted)), None)
    if weapon and weapon.arms and name_key(weapon.name) != name_key(weapon.arms.kind):
        is_as_typed = fold(weapon.name) == fold(name)  # so that `AK-47` keeps its capitals
        weapon.name = _capitalised(name) if is_as_typed else weapon.name
    return weapon or _usual_armour(name, rules)


def _usual_armour(name: str, rules: Ruleset) -> Item | None:
    listed = {name_key(known): numbers for known, numbers in rules.gear.items()}
    for spelling in inventory.singulars(name):
        for like in stand_ins(spelling, "armour"):
            if numbers := listed.get(name_key(like)):
                return Item(name=_capitalised(name), **numbers.model_dump())
    return None


def _capitalised(name: str) -> str:
    return clip(name[:1].upper() + name[1:], NAME_LENGTH)


def _bonus_of(found: re.Match[str]) -> int:
    return int(found[1].replace("−", "-"))


def _with_bonus(name: str, rules: Ruleset) -> Item | None:
    """A weapon's bonus is on its attacks and damage, and an armour's on its points."""
    if not (found := _BONUS.search(name)):
        return None
    plain, bonus = fold(name[: found.start()] + name[found.end() :]), _bonus_of(found)
    item = _exact_match(plain, rules) or _similar_match(plain, rules)
    if item and item.is_weapon:
        item.effect = f"{bonus:+} attack, {bonus:+} damage"
    elif item and item.worn_as:
        item.armour = max(0, min(item.armour + bonus, MOST_ARMOUR))
    else:
        return None
    item.name, item.count = name, 1
    return item


def _similar_match(name: str, rules: Ruleset) -> Item | None:
    """`Iron rations` are rations and `Body of Bob` is a body, but a `Brass plate` is no armour."""
    words = re.split(r" of | \(|,", fold(name))[0].split()
    for start in range(len(words)):
        like = _exact_match(" ".join(words[start:]), rules)
        is_plain = len(words) - start > 1 or words[-1].endswith(("mail", "breastplate"))
        is_plain = is_plain or _usual_armour(words[-1], rules) is not None
        if like and (like.worn_as != "body" or is_plain):
            kind = item_kinds.inherited(name, like.kind)
            return like.model_copy(update={"name": name, "note": "", "kind": kind})
    return None


def _spellings(name: str) -> list[str]:
    word = fold(name)
    word = {"corpse": "body", "plate mail": "plate", "full plate": "plate"}.get(word, word)
    # "Light" alone is not "Light armour", as "Leather" is "Leather armour".
    suit = [] if word in ("light", "medium", "heavy") else [f"{word} armour"]
    return [*inventory.singulars(word), *suit]


def _name_and_note(entry: str) -> tuple[str, str]:
    text = " ".join(entry.removesuffix(_TRIFLE).split())
    name, _, note = text.partition(": ")
    if len(name) > NAME_LENGTH or not fold(name):
        name, note = text, text
    return clip(name.rstrip(".") or "Something", NAME_LENGTH), clip(note, NOTE_LENGTH)


@cache
def _common_gear() -> dict[str, GearRules]:
    return {name: GearRules.model_validate(each) for name, each in data.load("gear.toml").items()}


@cache
def _starting_items() -> tuple[tuple[str, Item], ...]:
    """Each with its folded name."""
    entries: list[str] = data.load(f"tables/{STARTING_ITEMS}.toml")["entries"]
    return tuple(
        (fold(name), Item(name=name, note=note, slots=int(not entry.endswith(_TRIFLE))))
        for entry in entries
        for name, note in [_name_and_note(entry)]
    )
