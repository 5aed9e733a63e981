"""Make a hireling's sheet, and read and word its terms."""

from dataclasses import dataclass

from bot.rules.adventuring.hireling_terms import HirelingTerms
from bot.rules.bestiary.stat_block import LEAST_MORALE, MOST_MORALE
from bot.rules.effects.effect import MOST_AMOUNT
from bot.rules.errors import Refusal, require_within
from bot.rules.rulesets.hireling_rules import MOST_SLOTS
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets import coins
from bot.rules.sheets.character import MOST_FEATURES
from bot.rules.sheets.features import Feature
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, clean_name, clip, code, fold, safe

MOST_WAGE = 1000  # in the largest coin
SLOTS_FEATURE = "Hireling"


@dataclass(frozen=True, slots=True)
class Retinue:
    """A character's hirelings. Any that are only names are on the employer's sheet."""

    employer: Sheet
    hirelings: list[Sheet]


def create(employer: Sheet, name: str, job: str) -> Sheet:
    """The usual sheet for that job, under its employer's rules and players."""
    rules, boss = employer.rules, employer.character
    usual, sheet = rules.hirelings, Sheet.average(name, rules, boss.owner_id)
    character, is_animal = sheet.character, is_pack_animal(name, job, rules)
    character.ruleset, character.revision = boss.ruleset, boss.revision
    character.lent_to, character.level = boss.lent_to, 0
    character.hp = character.max_hp = usual.hp
    wage = 0 if is_animal else usual.wage * coins.largest_value(rules)
    character.hireling = HirelingTerms(employer_id=boss.id, job=job, morale=usual.morale, wage=wage)
    if rules.inventory.slots:
        set_slots(sheet, usual.pack_slots if is_animal else usual.slots)
    return sheet


def is_pack_animal(name: str, job: str, rules: Ruleset) -> bool:
    """An "old mule" is one, and a "mule driver" is not."""
    animals = [fold(each) for each in rules.hirelings.pack_animals]
    if not job:
        return fold(name) in animals
    return any(f" {fold(job)}".endswith(f" {each}") for each in animals)


def terms_of(sheet: Sheet) -> HirelingTerms:
    if not sheet.character.hireling:
        raise Refusal(f"{bold(sheet.name)} is no hireling. `/hireling list` shows who is.")
    return sheet.character.hireling


def set_slots(sheet: Sheet, wanted: int) -> None:
    """An effect makes up the difference from the slots that the rules would give."""
    if sheet.slots is None:
        raise Refusal(f"{bold(sheet.rules.name)} doesn't count slots. Leave `slots` out.")
    features = sheet.character.features
    features[:] = [each for each in features if each.name != SLOTS_FEATURE]
    if change := max(-MOST_AMOUNT, min(MOST_AMOUNT, wanted - sheet.slots)):
        require_within(MOST_FEATURES, len(features) + 1, "features on a sheet")
        features.append(Feature(name=SLOTS_FEATURE, effect=f"{change:+} slots"))


def read_wage(typed: str, rules: Ruleset) -> int:
    """Such as "5 sp". A bare number is of the largest coin."""
    text = fold(typed).removesuffix(" a day").removesuffix("/day").strip()
    if text in ("", "none"):
        return 0
    purse = coins.parse(text, rules)
    purse = coins.parse(f"{text} coins", rules) if purse is None else purse
    if purse is None:
        example = coins.format_coins({coins.LARGEST: 2}, rules)
        raise Refusal(
            f"{code(clip(typed, 40))} is not a wage. Write it like {code(example)}, or `0`."
        )
    wage, most = coins.value(purse, rules), MOST_WAGE * coins.largest_value(rules)
    if wage > most:
        raise Refusal(f"The limit is a wage of {money(most, rules)} a day.")
    return wage


def set_terms(sheet: Sheet, typed: dict[str, str]) -> None:
    """From the form's boxes. It has `slots` only where the rules count them."""
    terms = terms_of(sheet)
    terms.job = clean_name(typed["job"], "job") if typed["job"].strip() else ""
    terms.wage = read_wage(typed["wage"], sheet.rules)
    terms.morale = _read_number(typed["morale"], "Morale", LEAST_MORALE, MOST_MORALE)
    if "slots" in typed and typed["slots"] != str(sheet.slots):
        set_slots(sheet, _read_number(typed["slots"], "Slots", 0, MOST_SLOTS))


def _read_number(typed: str, what: str, least: int, most: int) -> int:
    if not (typed.strip().isdecimal() and least <= int(typed) <= most):
        raise Refusal(f"{what} must be a whole number from {least} to {most}.")
    return int(typed)


def money(amount: int, rules: Ruleset) -> str:
    return safe(coins.format_value(amount, rules))


def wage_words(sheet: Sheet) -> str:
    wage = terms_of(sheet).wage
    return f"{money(wage, sheet.rules)} a day" if wage else "no wage"


def terms_words(sheet: Sheet) -> str:
    terms = terms_of(sheet)
    owed = f" · owed **{money(terms.owed, sheet.rules)}**" if terms.owed else ""
    return f"Morale **{terms.morale}** · {wage_words(sheet)}{owed}"


def terms_line(sheet: Sheet) -> str:
    """For the sheet, in place of a level and class. Empty for anybody but a hireling."""
    if not (terms := sheet.character.hireling):
        return ""
    job = f" ({safe(terms.job)})" if terms.job else ""
    return f"Hireling{job}\n{terms_words(sheet)}"
