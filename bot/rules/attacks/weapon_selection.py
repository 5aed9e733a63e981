"""Choose an attack's weapon: from the sheet, a monster's stat line, the lists or plain dice."""

from bot.rules import names
from bot.rules import patterns as re
from bot.rules.attacks import weapons
from bot.rules.attacks.attack_options import DamageKind
from bot.rules.attacks.weapon_state import Notch, Trait
from bot.rules.bestiary.monster import MonsterAttack
from bot.rules.errors import Refusal
from bot.rules.sheets import inventory
from bot.rules.sheets.items import Item
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, clean_name, fold
from bot.rules.things import StoredModel

_AMOUNT = re.compile(r"[0-9]*d[0-9%].*|[0-9]+")
_NAMED_DICE = re.compile(r"(.*?[^\s,(])[\s,(]++([0-9]*[dD][0-9][^()]*)\)?")
_BARE_HANDS = ("fist", "punch", "kick", "hand", "bare hand")
_RANGED_WORDS = re.compile(r"\b(ranged?|breath|fire|bolt|spit|ray|gaze|thrown)\b")
_KINDS: dict[DamageKind, re.Pattern[str]] = {
    "lightning": re.compile(r"\blightning\b"),
    "magic": re.compile(r"\b(magic|magical|spell)\b"),
}


class Weapon(StoredModel):
    name: str
    damage: list[str]  # one entry a blow
    on_sheet: bool = False
    traits: list[Trait] = []
    weight: str = ""
    notches: list[Notch] = []
    kind: DamageKind | None = None
    slow: bool = False
    note: str = ""

    @property
    def is_ranged(self) -> bool:
        return "ranged" in self.traits

    @property
    def spreads(self) -> bool:
        return "scatter" in self.traits or "automatic" in self.traits


def weapon_items(sheet: Sheet) -> list[Item]:
    items = [item for item in sheet.character.items if item.is_weapon]
    return sorted(items, key=lambda item: not item.equipped)


def carried(sheet: Sheet) -> list[Weapon]:
    """What they can attack with, the usual choice first. It is never empty."""
    monster = sheet.character.monster
    attacks = monster.attacks if monster else []
    natural = [_from_monster_attack(sheet, each) for each in attacks if each.damage]
    own = natural + [_from_item(sheet, item, on_sheet=True) for item in weapon_items(sheet)]
    return own or [unarmed(sheet)]


def by_preference(sheet: Sheet, last: str) -> list[Weapon]:
    """What to attack with unasked: a slow attack, the last weapon used, then the best in hand."""
    own = [each for each in carried(sheet) if "explosive" not in each.traits]
    if sheet.character.monster:
        return sorted(own or carried(sheet), key=lambda each: (not each.slow, each.name != last))

    def rank(weapon: Weapon) -> tuple[bool, float]:
        item = item_of(sheet, weapon)
        pools = re.findall(r"([0-9]*)[dD]([0-9]+)", " ".join(weapon.damage))
        average = sum(int(count or 1) * (int(sides) + 1) / 2 for count, sides in pools)
        return not (item and item.equipped), -average

    return sorted([*sorted(own, key=rank), unarmed(sheet)], key=lambda each: each.name != last)


def unarmed(sheet: Sheet) -> Weapon:
    return _from_weapon_list(sheet, weapons.UNARMED)


def offered_names(sheet: Sheet) -> list[str]:
    own = [weapon.name for weapon in (*carried(sheet), unarmed(sheet))]
    return list(dict.fromkeys(own + weapons.weapon_names(sheet.rules)))


def for_melee(sheet: Sheet) -> Weapon:
    """The weapon used to strike back in a clash."""
    close = (each for each in carried(sheet) if not each.is_ranged and not each.slow)
    return next(close, unarmed(sheet))


def choose(sheet: Sheet, typed: str) -> Weapon:
    own = carried(sheet)
    if not typed.strip():
        return own[0]
    is_amount = _AMOUNT.fullmatch(fold(typed))
    found = names.matches(typed, own, names.by_name)
    if found and (not is_amount or fold(found[0].name) == fold(typed)):
        is_clear = len({each.name for each in found}) == 1
        return found[0] if is_clear else names.find(typed, own, names.by_name, "weapon")
    if is_amount:
        return Weapon(name=clean_name(typed, "weapon"), damage=_split_blows(typed))
    words = inventory.singulars(typed)
    for item in sheet.character.items:
        if fold(item.name) in words:
            return _from_item(sheet, item, on_sheet=True)
    if natural := next((each for each in own if fold(each.name) in words), None):
        return natural
    if named := _NAMED_DICE.fullmatch(typed.strip()):
        weapon = _from_item(sheet, Item(name=clean_name(named[1], "weapon")))
        return weapon.model_copy(update={"damage": _split_blows(named[2])})
    if not set(words).isdisjoint(_BARE_HANDS):
        return unarmed(sheet)
    if listed := weapons.make_weapon(typed, sheet.rules):
        return _from_item(sheet, listed)
    if weapons.kind_in(typed, sheet.rules):
        return _from_item(sheet, Item(name=clean_name(typed, "weapon")))
    hint = "Name one from the sheet or the list, or give its dice, like `chair 1d6`."
    return _from_weapon_list(sheet, names.find(typed, offered_names(sheet), str, "weapon", hint))


def item_of(sheet: Sheet, weapon: Weapon) -> Item | None:
    items = sheet.character.items if weapon.on_sheet else []
    return next((item for item in items if item.name == weapon.name), None)


def apply_pairing(sheet: Sheet, weapon: Weapon, wanted: bool | None) -> Weapon:
    """Two pistols are fired as a pair unless `wanted` says otherwise."""
    item, is_pistol = item_of(sheet, weapon), "pistol" in weapon.traits
    has_two = "paired" in weapon.traits or (item is not None and item.count > 1)
    allows_pairs = sheet.rules.combat.weapons != "off"
    if wanted:
        if not allows_pairs:
            raise Refusal("Pairs belong to the **Guns and eras** setting, which is off here.")
        if not is_pistol:
            raise Refusal(f"Only pistols can be paired, and {bold(weapon.name)} is not one.")
        pistols = sum("pistol" in each.traits for each in carried(sheet))
        if item and not has_two and pistols < 2:
            raise Refusal(f"{bold(sheet.name)} carries one pistol. Add another with `/item add`.")
    traits: list[Trait] = [trait for trait in weapon.traits if trait != "paired"]
    if is_pistol and allows_pairs and (has_two if wanted is None else wanted):
        traits.append("paired")
    return weapon.model_copy(update={"traits": traits})


def _split_blows(typed: str) -> list[str]:
    return [part.strip() for part in re.split(r"/(?=\s*[0-9]*[dD][0-9])", typed)]


def _from_weapon_list(sheet: Sheet, name: str) -> Weapon:
    return _from_item(sheet, weapons.make_weapon(name, sheet.rules) or Item(name=name))


def _traits(sheet: Sheet, item: Item) -> list[Trait]:
    traits = weapons.weapon_state_of(item, sheet.rules).traits
    if sheet.rules.combat.weapons == "off":
        return [trait for trait in traits if trait in ("ranged", "finesse", "spell")]
    return list(traits)


def _from_item(sheet: Sheet, item: Item, on_sheet: bool = False) -> Weapon:
    traits = _traits(sheet, item)
    return Weapon(
        name=item.name,
        damage=[weapons.damage_of(item, sheet.rules)],
        on_sheet=on_sheet,
        traits=traits,
        weight=weapons.weight_of(item, sheet.rules),
        notches=item.arms.notches if item.arms else [],
        kind="magic" if "spell" in traits else None,
    )


def _from_monster_attack(sheet: Sheet, attack: MonsterAttack) -> Weapon:
    words = fold(f"{attack.name} {attack.note}")
    item = Item.model_construct(name=attack.name)
    traits = _traits(sheet, item)
    if _RANGED_WORDS.search(words) and "ranged" not in traits:
        traits.append("ranged")
    return Weapon(
        name=attack.name[:1].upper() + attack.name[1:],
        damage=attack.damage,
        traits=traits,
        kind=next((kind for kind, said in _KINDS.items() if said.search(words)), None),
        slow=attack.slow,
        note=attack.note,
    )
