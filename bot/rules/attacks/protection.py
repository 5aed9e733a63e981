"""How a victim's armour applies to one blow."""

from bot.rules import patterns as re
from bot.rules.attacks.attack_options import DamageKind, Victim
from bot.rules.attacks.notches import has_condition
from bot.rules.checks.check_targets import CREATURE_BASE
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets.items import Item
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import fold
from bot.rules.vehicles import vehicle

_WARDS: dict[DamageKind, str] = {"magic": r"\brobes?\b", "lightning": r"\bhat\b"}
_WARD_SLOTS = 4


def ac_against(victim: Victim, rules: Ruleset, piercing: bool = False) -> int:
    """Its AC on the scale of `rules`, which need not be its own."""
    if not isinstance(victim, Sheet):
        ac = vehicle.ac_of(victim, rules)
        return rules.armour.base + victim.build.ac_bonus if ac is None else ac
    own = victim.ac
    over = victim.armour + victim.modifier("dex") if own is None else own - victim.rules.armour.base
    return rules.armour.base + over - (victim.armour if piercing else 0)


def defence_against(victim: Victim, rules: Ruleset, piercing: bool = False) -> int:
    """Its defending stat. One from other rules, and a vehicle, have their AC on a base of 10."""
    stat = rules.combat.defence_stat
    if not isinstance(victim, Sheet) or not (
        victim.character.monster or stat in victim.rules.stats
    ):
        return ac_against(victim, rules, piercing) - rules.armour.base + CREATURE_BASE
    character = victim.character
    if piercing:
        bare = character.monster and character.monster.model_copy(update={"armour": 0, "ac": None})
        items = [item.model_copy(update={"armour": 0}) for item in character.items]
        character = character.model_copy(update={"items": items, "monster": bare})
    return Sheet(character, rules if character.monster else victim.rules).score(stat)


def reduction(victim: Victim | None) -> int:
    if not isinstance(victim, Sheet):
        return 0
    return victim.rules.combat.reduction.get(victim.armour_weight, 0)


def armour_bypass_reason(sheet: Sheet, surprised: bool) -> str:
    """Why their armour doesn't apply, or empty if it does."""
    body = sheet.character.body
    if surprised or has_condition(sheet, "surprised"):
        return "surprised"
    if has_condition(sheet, "prone") or (sheet.character.hp == 0 and "prone" in body.marks):
        return "prone"
    return "grappled" if has_condition(sheet, "grappl") else ""


def ward(sheet: Sheet, kind: DamageKind | None) -> Item | None:
    """The robes or hat that count as armour against this."""
    if kind is None or not sheet.rules.combat.robes:
        return None
    return _find_worn(sheet, _WARDS[kind])


def with_ward_as_armour(sheet: Sheet, item: Item) -> Sheet:
    """A copy of the sheet that wears only this item, as medium armour."""
    armour = Item(name=item.name, slots=_WARD_SLOTS, worn_as="body", weight="medium", equipped=True)
    armour.armour = item.armour
    return Sheet(sheet.character.model_copy(update={"items": [armour]}), sheet.rules)


def is_exposed(victim: Sheet) -> bool:
    if victim.character.monster:
        return not victim.armour
    robes = _find_worn(victim, _WARDS["magic"])
    return not victim.armour_weight or (robes is not None and robes.equipped)


def _find_worn(sheet: Sheet, words: str) -> Item | None:
    """Clothes that aren't armour can't be equipped, so carrying them counts as wearing."""
    worn = (item for item in sheet.character.items if item.equipped or not item.worn_as)
    return next((item for item in worn if re.search(words, fold(item.name))), None)
