"""Write a character as a JSON file, and read one leniently."""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bot.rules import patterns as re
from bot.rules.abilities import ABILITY_NAMES
from bot.rules.adventuring.durations import LATEST_END
from bot.rules.adventuring.procedures import initial_procedure_state
from bot.rules.campaigns import value_checks
from bot.rules.chance import Rng
from bot.rules.damage.body import Injury
from bot.rules.errors import Refusal
from bot.rules.reading import file_text, lenient
from bot.rules.reading.lenient import normalise_key
from bot.rules.rulesets import catalogue, house_validation
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets import advancement, classes, coins, gear, inventory, sheet_input
from bot.rules.sheets.character import Character, Condition
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, clean_name, clip, code, fold

FORMAT = 1
# These tie a sheet to one campaign and its people, so a file neither holds nor sets them.
_CAMPAIGN_FIELDS = ("id", "owner_id", "lent_to", "revision", "monster", "hireling")
_ALWAYS_WRITTEN = ("name", "ruleset", "abilities", "hp", "max_hp", "magic_dice", "max_magic_dice")
_SPELLINGS = {normalise_key(key): key for key in (*Character.model_fields, "format", "house_rules")}
_SPELLINGS |= {"class": "class_name"}
_ABILITY_KEYS = {name.casefold(): key for key, name in ABILITY_NAMES.items()}


@dataclass(slots=True)
class ParsedCharacter:
    """A file's contents, before they are checked against the rules in force."""

    character: Character
    house_rules: Ruleset | None
    stated: frozenset[str]  # the keys that the file gave


@dataclass(frozen=True, slots=True)
class ExportSummary:
    """Whose file it is, and what it leaves out."""

    name: str
    hirelings: list[str]  # whose sheets it doesn't hold
    is_hireling: bool


@dataclass(frozen=True, slots=True)
class ImportConflict:
    """An import whose name is taken."""

    ticket_id: int
    name: str
    other_name: str  # what it would be called, were both kept
    may_replace: bool


def write(character: Character, house_rules: str = "") -> bytes:
    """`house_rules` is the JSON of the revision that it follows."""
    whole = character.model_dump(mode="json")
    brief = character.model_dump(mode="json", exclude_defaults=True, exclude=set(_CAMPAIGN_FIELDS))
    tree = {"format": FORMAT} | {key: whole[key] for key in _ALWAYS_WRITTEN}
    # What is left out is filled in from the ruleset on reading, so these are always stated.
    tree |= {key: whole[key] for key in ("level", "class_name", "class_hp", "armour_hp")}
    tree |= brief | {"standing": brief.get("standing", {})}
    if house_rules:
        tree["house_rules"] = json.loads(house_rules)
    return (json.dumps(tree, ensure_ascii=False, indent=2) + "\n").encode()


def read(saved: bytes) -> ParsedCharacter:
    tree = _parsed(file_text.decode(saved))
    _check_format(tree.pop("format", FORMAT))
    for key in (key for key in _CAMPAIGN_FIELDS if key in tree):
        raise Refusal(f"`{key}` is not something that a file can set. Remove it.")
    house_tree = tree.pop("house_rules", None)
    stated = frozenset(tree)
    if isinstance(abilities := tree.get("abilities"), dict):
        pairs = [(_ABILITY_KEYS.get(fold(key)) or key, each) for key, each in abilities.items()]
        tree["abilities"] = lenient.unique_dict(pairs, ("abilities",))
    character = lenient.load(Character, {"hp": 1, "max_hp": 1} | tree)
    with _error_path("ruleset"):
        character.ruleset = catalogue.read_key(character.ruleset)
    _clean_names(character)
    for path, reason in value_checks.class_faults(character):
        raise Refusal(f"{lenient.format_path(path)} {reason}.")
    with _error_path("house_rules"):
        return ParsedCharacter(
            character,
            None if house_tree is None else house_validation.validate_rules(house_tree),
            stated,
        )


def validate_and_fill(sheet: Sheet, stated: frozenset[str], rng: Rng) -> None:
    """Check it against its rules, and fill in from them what the file left out."""
    character, rules = sheet.character, sheet.rules
    _check_scores(sheet)
    _respell_small_coins(sheet)
    for at, item in enumerate(character.items):
        with _error_path("items", at, "damage"):
            item.damage = gear.read_damage(item.damage, sheet)
    if rules.classes and character.class_name and not (sheet.class_rules or character.class_hp):
        with _error_path("class_name"):
            classes.set_class(sheet, character.class_name)
    if "class_hp" not in stated:
        character.class_hp = sheet.hit_die if sheet.class_rules else rules.health.class_hp
    if "standing" not in stated:
        character.standing = initial_procedure_state(rules)
    _complete_hp(sheet, stated, rng)
    if "max_magic_dice" not in stated:
        given = "magic_dice" in stated
        character.max_magic_dice = character.magic_dice if given else advancement.class_pool(sheet)
    if "magic_dice" not in stated:
        character.magic_dice = character.max_magic_dice
    for key in ("hp", "magic_dice"):
        if getattr(character, key) > getattr(character, f"max_{key}"):
            raise Refusal(f"`{key}` is more than `max_{key}`. Lower the one, or raise the other.")
    inventory.update_armour_hp(sheet)


def shift_endings(character: Character, minutes: int) -> None:
    """A file counts each `ends_at` from its export, since every campaign has its own game time."""
    timed: list[Condition | Injury] = [*character.conditions, *character.body.injuries]
    for each in timed:
        if each.ends_at is not None:
            each.ends_at = max(0, min(each.ends_at + minutes, LATEST_END))


def _complete_hp(sheet: Sheet, stated: frozenset[str], rng: Rng) -> None:
    character = sheet.character
    if "max_hp" not in stated:
        character.armour_hp = character.effect_hp = 0
        rolled = advancement.clamp_max_hp(advancement.roll_max_hp(sheet, rng).total)
        character.max_hp = max(rolled, character.hp)
    elif "armour_hp" not in stated and sheet.rules.armour.mode == "meaty":
        character.armour_hp = sheet.armour_slots
    if "hp" not in stated:
        character.hp = character.max_hp


def _respell_small_coins(sheet: Sheet) -> None:
    """`SP` and `silver` are `sp`. A coin of other rules is kept under its own name."""
    character, amounts = sheet.character, []
    with _error_path("small_coins"):
        for name, count in character.small_coins.items():
            key = coins.denomination(name, sheet.rules, coins.rates(sheet.rules))
            amounts.append({clean_name(name) if key is None else key: count})
        coins.set_purse(character, coins.add({coins.LARGEST: character.coins}, *amounts))


def _check_scores(sheet: Sheet) -> None:
    scores = sheet.rules.scores
    low = min(0, scores.lowest) if scores.zero_kills else scores.lowest
    # A GM may have moved it on to house rules of a narrower range than it was made under.
    for key, value in {} if sheet.character.revision else sheet.character.abilities.items():
        if not low <= value <= scores.highest:
            raise Refusal(
                f"`abilities.{key}` is {value}, but {bold(sheet.rules.name)} has {scores.kind} "
                f"from {low} to {scores.highest}. Correct it, or check `ruleset`."
            )


def _clean_names(character: Character) -> None:
    """A file's names meet the same rules as typed ones."""
    with _error_path("name"):
        character.name = clean_name(character.name)
    with _error_path("portrait"):
        character.portrait = sheet_input.read_link(character.portrait)
    for key in ("classes", "conditions", "features", "items"):
        for at, part in enumerate(getattr(character, key)):
            with _error_path(key, at, "name"):
                part.name = clean_name(part.name)
    with _error_path("skills"):
        character.skills = {clean_name(name): each for name, each in character.skills.items()}
    listed, character.items = character.items, []
    for item in listed:
        inventory.put(character, item).equipped |= item.equipped
    # A fall belongs to a scene of the campaign that the character came from.
    character.body.fall = None


def _parsed(text: str) -> dict[str, Any]:
    # A file that was copied out of a chat message keeps its code fence.
    fenced = re.fullmatch(r"```(?:json)?(.*)```", text.strip(), re.DOTALL | re.IGNORECASE)
    tree = lenient.parse_json(fenced[1] if fenced else text)
    if not isinstance(tree, dict):
        raise Refusal('A character file holds one character, like `{"name": "Rogal", …}`.')
    keyed = lenient.unique_dict(
        [(_SPELLINGS.get(normalise_key(key)) or key, each) for key, each in tree.items()]
    )
    return {key: each for key, each in keyed.items() if each is not None}


def _check_format(given: object) -> None:
    if str(given).strip() not in (str(FORMAT), f"{FORMAT}.0"):
        raise Refusal(
            f"`format` is {code(clip(str(given), 20))}, and I read format {FORMAT}. "
            "If a newer Boxcars wrote this file, ask whoever hosts the bot to update it."
        )


@contextlib.contextmanager
def _error_path(*path: str | int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{lenient.format_path(path)}: {refusal}") from None
