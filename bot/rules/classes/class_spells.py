"""The school and the spells that templates give."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from bot.rules.chance import Rng
from bot.rules.classes.character_class import ANY_SCHOOL, Grant, TakenClass, Template
from bot.rules.errors import Refusal, require_within
from bot.rules.magic import schools
from bot.rules.magic.schools import School, built_in_schools
from bot.rules.magic.spellbook import MOST_SPELLS, Spell
from bot.rules.magic.starter_spells import built_in_spells
from bot.rules.sheets.character import Character
from bot.rules.text import bold, clean_name, fold, listing, safe

_MOST_REROLLS = 100


@dataclass(frozen=True, slots=True)
class Magic:
    """A campaign's schools and spells, which are loaded only when a template asks."""

    school_names: Callable[[], Sequence[str]]
    school: Callable[[str], School | None]
    spells: Callable[[], Sequence[Spell]]


BUILT_IN_MAGIC = Magic(
    lambda: [each.name for each in built_in_schools()],
    lambda name: next((each for each in built_in_schools() if fold(each.name) == fold(name)), None),
    built_in_spells,
)


def grant_spells(character: Character, taken: TakenClass, template: Template, magic: Magic) -> None:
    """Give its named school and spells, and note those that are to be rolled or chosen."""
    grant = taken.grants[-1]
    grant.gives_school = bool(template.school)
    if fold(template.school) not in ("", ANY_SCHOOL) and (named := magic.school(template.school)):
        taken.school = named.name
        if not character.spellbook.school:
            _join(character, grant, named)
    library = {fold(each.name): each for each in magic.spells()} if template.spells else {}
    for name in template.spells:
        if not any(fold(each.name) == fold(name) for each in character.spellbook.spells):
            spell = library.get(fold(name)) or Spell(name=clean_name(name))
            grant.spells.append(_learn(character, spell))
    grant.spell_dice = [template.spell_die] * template.rolled_spells
    grant.to_choose = template.chosen_spells


def count_as_learnt(character: Character, count: int) -> None:
    """Count spells that are already known against those still to be rolled or chosen."""
    for _, grant in _grants(character):
        rolled = min(count, len(grant.spell_dice))
        chosen = min(count - rolled, grant.to_choose)
        del grant.spell_dice[:rolled]
        grant.to_choose -= chosen
        count -= rolled + chosen


def awaits_school(character: Character, magic: Magic) -> bool:
    """Also true where it joined one by itself, and its spells are still to be rolled."""
    return any(
        _is_unrolled(grant)
        or (grant.gives_school and not character.spellbook.school)
        or (grant.to_choose and not _school_of(character, taken, magic))
        for taken, grant in _grants(character)
    )


def may_change_school(character: Character) -> bool:
    """During set-up, a school that was drawn at random can be swapped."""
    drawn = (grant.joined and not taken.school for taken, grant in _grants(character))
    return character.setup is not None and any(drawn)


def draw_school(character: Character, magic: Magic, rng: Rng) -> None:
    if not character.spellbook.school and awaits_school(character, magic):
        names = magic.school_names()
        if school := magic.school(names[rng.die(len(names)) - 1]):
            _join(character, _school_grant(character), school)


def choose_school(character: Character, school: School, magic: Magic, rng: Rng) -> list[str]:
    if not awaits_school(character, magic):
        if not may_change_school(character):
            raise Refusal(
                f"{bold(character.name)} has chosen a school. `/spell school` changes it."
            )
        if school.name == character.spellbook.school:
            return []
        for _, grant in _grants(character):
            _forget(character, grant.rolled or [])
            grant.rolled = None
    _join(character, _school_grant(character), school)
    for taken in character.classes:
        if taken.school and not magic.school(taken.school):
            taken.school = ""
    return roll_spells(character, magic, rng) or [f"School: {bold(school.name)}"]


def roll_spells(character: Character, magic: Magic, rng: Rng) -> list[str]:
    """Roll whatever waits and has a school to be rolled from."""
    lines = []
    for taken, grant in _grants(character):
        if _is_unrolled(grant) and (school := _school_of(character, taken, magic)):
            found = (_roll_spell(character, school, die, rng) for die in grant.spell_dice)
            grant.rolled = [_learn(character, spell) for spell in found if spell]
            learnt = listing(map(bold, grant.rolled)) or "none is left to learn"
            lines.append(f"🎲 {safe(school.name)} spells, on a d{grant.spell_dice[0]}: {learnt}")
    return lines


def spell_choice(character: Character, magic: Magic) -> tuple[Grant, list[Spell]] | None:
    """The first template with spells still to choose, and what it can choose from."""
    for taken, grant in _grants(character):
        school = _school_of(character, taken, magic) if grant.to_choose else None
        if school and (unknown := character.spellbook.unknown(school.spells)):
            return grant, unknown
    return None


def choose_spells(character: Character, grant: Grant, spells: Sequence[Spell]) -> None:
    grant.spells += [_learn(character, spell) for spell in spells]
    grant.to_choose -= len(spells)


def take_back(character: Character, grant: Grant) -> None:
    _forget(character, [*grant.spells, *(grant.rolled or [])])
    if grant.joined and grant.joined == character.spellbook.school:
        schools.join(character, None)


def _grants(character: Character) -> Iterator[tuple[TakenClass, Grant]]:
    return ((taken, grant) for taken in character.classes for grant in taken.grants)


def _school_grant(character: Character) -> Grant:
    grants = (grant for _, grant in _grants(character))
    return next(each for each in grants if each.gives_school or each.spell_dice or each.to_choose)


def _is_unrolled(grant: Grant) -> bool:
    return bool(grant.spell_dice) and grant.rolled is None


def _school_of(character: Character, taken: TakenClass, magic: Magic) -> School | None:
    name = taken.school or character.spellbook.school
    return magic.school(name) if name else None


def _join(character: Character, grant: Grant, school: School) -> None:
    schools.join(character, school)
    grant.joined = school.name


def _roll_spell(character: Character, school: School, die: int, rng: Rng) -> Spell | None:
    """A repeat is rolled again. With all on the die known, it is the next down the list."""
    listed = school.spells[:die]
    unknown = character.spellbook.unknown(listed)
    for _ in range(_MOST_REROLLS if unknown else 0):
        if (spell := listed[rng.die(len(listed)) - 1]) in unknown:
            return spell
    return next(iter(character.spellbook.unknown(school.spells)), None)


def _learn(character: Character, spell: Spell) -> str:
    require_within(MOST_SPELLS, len(character.spellbook.spells) + 1, "spells on a sheet")
    character.spellbook.spells.append(spell.model_copy())
    return spell.name


def _forget(character: Character, names: Sequence[str]) -> None:
    book = character.spellbook
    book.spells = [each for each in book.spells if each.name not in names]
