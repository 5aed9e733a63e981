"""Write house rules as a TOML file with a comment on every key, and read one leniently."""

import textwrap
import tomllib
from collections.abc import Callable, Iterator
from typing import Any, Literal, get_args, get_origin

import tomlkit
from pydantic.fields import FieldInfo
from tomlkit.items import Array, Table

from bot.rules import patterns as re
from bot.rules.errors import Refusal
from bot.rules.reading import file_text, lenient
from bot.rules.rulesets import catalogue, house_validation, implied_defaults
from bot.rules.rulesets.catalogue import Tree
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.rulesets.section import RulesSection
from bot.rules.rulesets.unused_keys import leaves, unused_keys
from bot.rules.text import clip, code, listing, safe

_HEADER = """\
House rules for Boxcars. Edit this file, then attach it to /campaign rules.
To keep only your changes, put a line such as  extends = "glog"  at the top and delete the rest.
Formulas are dice notation: / rounds down, dex is a modifier and dex.score a score."""
_UNUSED = "unused"
_UNUSED_NOTE = (
    "Keys to keep though they have no effect under the rest. Others like them are refused."
)
_WIDTH = 96
_NOT_RULES = ("name", "summary", "settings")
_OFF = tuple(map(code, ("false", "0", '""', "[]")))
_LINE = re.compile(r" ?\(at line (\d+), column \d+\)")
# What a word processor or a phone makes of the quotes around a value.
_CURLY = re.compile(r"(?<=[=\[,{])([ \t]*)[“”„]([^“”„\"\n]*)[“”]")
_CAPITAL_BOOLEAN = re.compile(r"(?im)(=[ \t]*)(true|false)(?=[ \t]*(?:[,}#]|$))")
# tomllib's time and memory grow with the square of a dotted key's parts.
_MOST_KEY_PARTS = 20
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?m)(?:^[ \t]*+\[{{0,2}}|[{{,])(?:{_KEY_PART}\.){{{_MOST_KEY_PARTS}}}")
_FENCE = re.compile(r"(?m)^```\w*[ \t]*$")


def write(rules: Ruleset) -> str:
    document = tomlkit.document()
    for line in _HEADER.splitlines():
        document.add(tomlkit.comment(line))
    document.add(tomlkit.nl())
    document.add(tomlkit.comment(_UNUSED_NOTE))
    document.add(_UNUSED, _inline(list(unused_keys(rules))))
    _write_section(document, rules)
    return tomlkit.dumps(document)


def read(saved: bytes, rules_of: Callable[[str], Ruleset]) -> tuple[Ruleset, str | None]:
    """The rules, and the key of the ruleset that they extend, as `rules_of` gives that one."""
    text = file_text.decode(saved)
    tree = _parse(text)
    kept = _pop_unused(tree)
    extends = _pop(tree, "extends")
    _refuse_misplaced(tree)
    built_in = [catalogue.resolve(key).model_dump(mode="json") for key in catalogue.BUILT_IN]
    changes = _match_key_case(lenient.normalise_tree(Ruleset, tree), built_in)
    if extends is None:
        required = (key for key, field in Ruleset.model_fields.items() if field.is_required())
        if missing := [key for key in required if key not in changes]:
            raise Refusal(
                f"`{missing[0]}` is missing. For a file that holds only changes, put a line "
                'such as `extends = "variant"` at the very top.'
            )
        rules = house_validation.validate_rules(changes)
        # A file that was handed out before there was such a list must still open.
        if kept is not None or _HEADER.splitlines()[0] not in text:
            _refuse_unused(unused_keys(rules), changes, kept or [])
        return rules, None
    try:
        key = catalogue.read_key(str(extends))
    except Refusal as error:
        raise Refusal(f"`extends`: {error}") from None
    base = rules_of(key)
    tree = catalogue.deep_merge(
        base.model_dump(mode="json"), implied_defaults.implied_values(base, changes)
    )
    rules = house_validation.validate_rules(catalogue.deep_merge(tree, changes))
    _refuse_unused(unused_keys(rules, base), changes, kept or [])
    if rules != base and "summary" not in changes:  # The old one may no longer be true.
        rules = rules.model_copy(update={"summary": f"House rules, based on {base.name}."})
    return rules, key


def differences(old: Ruleset, new: Ruleset) -> list[str]:
    """A Markdown line for each rule that differs. An entry that comes or goes skips what is off."""
    before, after = (dict(_shown_values(each)) for each in (old, new))
    return [
        f"{code(key)}: {before.get(key, 'none')} → {after.get(key, 'none')}"
        for key in after | before
        if before.get(key) != after.get(key)
        and key not in _NOT_RULES
        and not {before.get(key), after.get(key)} <= {None, *_OFF}
    ]


def _shown_values(rules: Ruleset) -> Iterator[tuple[str, str]]:
    for key, value in leaves(rules.model_dump(mode="json")):
        shown = value if isinstance(value, str) and value else _inline(value).as_string()
        yield key, code(clip(shown, 120))


def _pop(tree: Tree, key: str) -> Any:
    """Take a key out, however it is spelled. None if it isn't there."""
    found = [(key, tree.pop(k)) for k in list(tree) if lenient.normalise_key(k) == key]
    return lenient.unique_dict(found).get(key)


def _pop_unused(tree: Tree) -> list[str] | None:
    """The keys that the file keeps on purpose, or None if it has no such list."""
    kept = _pop(tree, _UNUSED)
    if kept is None or (isinstance(kept, list) and all(isinstance(k, str) for k in kept)):
        return kept
    raise Refusal('`unused` is a list of keys, like `["combat.shield_die"]`.')


def _refuse_unused(unused: dict[str, str], changes: Tree, kept: list[str]) -> None:
    judged = {key.lower() for key, _ in leaves(changes)} - set(map(str.lower, kept))
    faults = [
        f"{code(key)}: It would have no effect without {needed}. Change that too, or remove it."
        for key, needed in unused.items()
        if key.lower() in judged
    ]
    if faults:
        raise Refusal(lenient.format_errors(faults))


def _refuse_misplaced(tree: Tree) -> None:
    """TOML puts a key in the table above it, which is easy to miss."""
    tables = {
        name: set(map(lenient.normalise_key, field.annotation.model_fields))
        for name, field in Ruleset.model_fields.items()
        if isinstance(field.annotation, type) and issubclass(field.annotation, RulesSection)
    }
    top = set(map(lenient.normalise_key, Ruleset.model_fields))
    for key, value in tree.items():
        plain = lenient.normalise_key(key)
        homes = [f"`[{name}]`" for name, keys in tables.items() if plain in keys]
        if homes and plain not in top:
            raise Refusal(
                f"{code(key)} belongs under {listing(homes, 'or')}. Put that line above it."
            )
        for inner in value if plain in tables and isinstance(value, dict) else ():
            if lenient.normalise_key(inner) in {"extends", *_NOT_RULES} - tables[plain]:
                raise Refusal(f"{code(inner)} belongs at the very top, above {code(f'[{key}]')}.")


def _match_key_case(tree: Any, known: list[Any], path: lenient.KeyPath = ()) -> Any:
    """Respell user-defined keys, such as a rest's name, in the built-in rulesets' case."""
    if not isinstance(tree, dict):
        return tree
    tables = [each for each in known if isinstance(each, dict)]
    spellings = {lenient.normalise_key(key): key for table in tables for key in table}
    has_capitals = any(key != key.lower() for key in spellings.values())

    def spelled(key: str) -> str:
        name = " ".join(key.split())
        return str(
            spellings.get(lenient.normalise_key(key), name if has_capitals else name.lower())
        )

    named = lenient.unique_dict([(spelled(str(key)), value) for key, value in tree.items()], path)
    return {
        key: _match_key_case(
            value,
            # An entry that no ruleset has is spelled like its neighbours.
            [table[key] for table in tables if key in table]
            or [each for table in tables for each in table.values()],
            (*path, key),
        )
        for key, value in named.items()
    }


def _parse(text: str) -> Tree:
    try:
        return _load(text)
    except tomllib.TOMLDecodeError:
        text = _FENCE.sub("", text.replace("\u00a0", " "))
        text = _CAPITAL_BOOLEAN.sub(lambda found: found[0].lower(), _CURLY.sub(r'\1"\2"', text))
    try:
        return _load(text)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_refusal(text, str(error)) from None


def _load(text: str) -> Tree:
    if deep := _DEEP_KEY.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise Refusal(
            f"Line {line} has a key of more than {_MOST_KEY_PARTS} parts, which nests too deeply. "
            "A key is like `check.dice`."
        )
    try:
        return tomllib.loads(text + "\n")
    except tomllib.TOMLDecodeError:
        raise
    except (RecursionError, ValueError):
        raise Refusal("That file nests too deeply, or holds a number that is too long.") from None


def _syntax_refusal(text: str, message: str) -> Refusal:
    lines, found = text.split("\n"), _LINE.search(message)
    number = min(int(found[1]), len(lines)) if found else len(text.rstrip().split("\n"))
    if re.search("twice|overwrite|Duplicate", message):
        advice = "That key or table is given twice. Keep one."
    else:
        advice = 'Each line is `key = value`, with text and dice in quotes: `roll = "3d6"`.'
    why = safe(clip(_LINE.sub("", message), 100))
    return Refusal(
        f"Line {number} isn't TOML ({why}): {code(clip(lines[number - 1], 100))}\n{advice}"
    )


def _write_section(
    table: tomlkit.TOMLDocument | Table, section: RulesSection, commented: bool = True
) -> None:
    fields, plain = type(section).model_fields, section.model_dump(mode="json")
    # In TOML a table's own values must come before the tables inside it.
    for key in sorted(fields, key=lambda key: isinstance(plain[key], dict)):
        value, notes = getattr(section, key), _comment(fields[key]) if commented else []
        if isinstance(value, RulesSection | dict):
            table.add(key, _table(value, plain[key], notes, commented))
        elif value is not None:
            _add_comments(table, notes)
            table.add(key, item := _inline(plain[key]))
            if isinstance(item, Array):
                item.multiline(len(item.as_string()) > _WIDTH)


def _table(
    value: RulesSection | dict[Any, Any], plain: Tree, notes: list[str], commented: bool
) -> Table:
    table = tomlkit.table(is_super_table=False)
    _add_comments(table, notes)
    if isinstance(value, RulesSection):
        _write_section(table, value, commented)
        return table
    for at, (key, each) in enumerate(zip(plain, value.values(), strict=True)):
        # Entries of one kind share their keys, so only the first is explained.
        is_table = isinstance(each, RulesSection | dict)
        explained = commented and at == 0
        table.add(key, _table(each, plain[key], [], explained) if is_table else _inline(plain[key]))
    return table


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        inline = tomlkit.inline_table()
        inline.update({key: _inline(each) for key, each in value.items()})
        return inline
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return tomlkit.item(value)


def _comment(field: FieldInfo) -> list[str]:
    text = field.description or ""
    words = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
    if not all(str(word) in text for word in words):
        text += f" One of: {', '.join(_inline(word).as_string() for word in words)}."
    return textwrap.wrap(text.strip(), _WIDTH)


def _add_comments(table: tomlkit.TOMLDocument | Table, notes: list[str]) -> None:
    for note in notes:
        table.add(tomlkit.comment(note))
