"""The built-in classes and the campaign's own, which hide a built-in one of the same name."""

from bot.play import access
from bot.rules.classes import class_text
from bot.rules.classes.built_in import built_in_classes
from bot.rules.classes.character_class import MOST_CLASSES, CharacterClass
from bot.rules.errors import Refusal, require_within
from bot.rules.events import Event
from bot.rules.names import find as find_name
from bot.rules.text import bold, clean_name, fold
from bot.store.transaction import Tx


def names(tx: Tx) -> list[str]:
    """The campaign's own come first. None is loaded."""
    own = {fold(name): name for name in tx.titles(CharacterClass).values()}
    built_in = (each.name for each in built_in_classes() if fold(each.name) not in own)
    return [*sorted(own.values(), key=fold), *built_in]


def by_exact_name(tx: Tx, name: str) -> CharacterClass | None:
    """A built-in one has the id 0."""
    built_in = (each for each in built_in_classes() if fold(each.name) == fold(name))
    return _own(tx, name) or next(built_in, None)


def find(tx: Tx, name: str) -> CharacterClass:
    """By a typed name, which may be a part of it."""
    found = by_exact_name(tx, find_name(name, names(tx), str, "class", "`/class list` has them."))
    assert found
    return found


def by_key(tx: Tx, key: str) -> CharacterClass:
    """By the id of a campaign's class, or the name of a built-in one."""
    found = tx.get(CharacterClass, int(key)) if key.isdecimal() else by_exact_name(tx, key)
    if found is None:
        raise Refusal("That class has been removed. `/class list` has the others.")
    return found


def text_to_edit(tx: Tx, name: str) -> str:
    """Empty where no class has that name."""
    access.require_gm(tx, "add a class")
    found = by_exact_name(tx, name)
    return class_text.write(found) if found else ""


def warnings(tx: Tx, new: CharacterClass) -> list[str]:
    if not (old := by_exact_name(tx, new.name)):
        return []
    whose = "the campaign's" if old.id else "the built-in"
    return [f"This takes the place of {whose} {bold(old.name)}. Rename it to have both."]


def save(tx: Tx, character_class: CharacterClass) -> tuple[CharacterClass, Event]:
    """Add a class, or rewrite the campaign's own of that name."""
    access.require_gm(tx, "add a class")
    name = clean_name(character_class.name, "class's name")
    old = _own(tx, name)
    saved = character_class.model_copy(update={"name": name, "id": old.id if old else 0}, deep=True)
    if old:
        tx.replace(saved)
    else:
        require_within(MOST_CLASSES, len(tx.titles(CharacterClass)) + 1, "classes in a campaign")
        tx.add(saved)
    return saved, tx.note(f"The {bold(name)} class is {'rewritten' if old else 'added'}.")


def remove(tx: Tx, name: str) -> Event:
    access.require_gm(tx, "remove a class")
    found = find(tx, name)
    if not found.id:
        raise Refusal(f"{bold(found.name)} is built in. Only the campaign's own can be removed.")
    tx.delete(found)
    return tx.note(f"The {bold(found.name)} class is removed. Characters keep what it gave them.")


def _own(tx: Tx, name: str) -> CharacterClass | None:
    wanted, titles = fold(name), tx.titles(CharacterClass).items()
    return next((tx.get(CharacterClass, key) for key, each in titles if fold(each) == wanted), None)
