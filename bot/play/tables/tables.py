"""Random tables. A hidden one is found only by a GM, and what is logged of it is secret."""

from collections.abc import Sequence
from functools import cache

from bot.play import access
from bot.rules import names, slots
from bot.rules.adventuring import encounter_die
from bot.rules.checks.free_rolls import TableRolled
from bot.rules.errors import Refusal, require_within
from bot.rules.events import Event
from bot.rules.magic.spellbook import name_checksum
from bot.rules.tables import injury_rows
from bot.rules.tables.rolling import (
    MOST_RESULT_TEXT,
    AddedTable,
    Roller,
    TableRolls,
    references,
)
from bot.rules.tables.table import (
    CRABS,
    MOST_ENTRY_TEXT,
    MOST_ROLLS,
    MOST_TABLES,
    RandomTable,
    built_in,
)
from bot.rules.text import bold, fold, listing
from bot.store.transaction import Tx

_HOW_READ = injury_rows.HOW_READ | {encounter_die.TABLE_KEY: encounter_die.HOW_READ}


def in_force(tx: Tx, key: str) -> RandomTable:
    """The built-in table `data/tables/<key>.toml`, or the campaign's override of it."""
    return override_of(tx, key) or built_in()[key]


def override_of(tx: Tx, key: str) -> RandomTable | None:
    return tx.one_in_slot(RandomTable, slots.stand_in(key))


def draw(tx: Tx, key: str) -> str:
    """Roll on a built-in table or its override, and return the entry as Markdown."""
    return _roller(tx, False, MOST_ENTRY_TEXT).roll(in_force(tx, key)).markdown


def draw_text(tx: Tx, key: str) -> str:
    """The same as plain text, for what is stored, such as an item's name."""
    return _roller(tx, False, MOST_ENTRY_TEXT).roll(in_force(tx, key)).plain


def _roller(tx: Tx, with_hidden: bool, most_text: int = MOST_RESULT_TEXT) -> Roller:
    ids = {fold(title): number for number, title in _titles(tx, with_hidden).items()}

    @cache
    def find(name: str) -> RandomTable | None:
        if number := ids.get(fold(name)):
            return tx.get(RandomTable, number)
        return in_force(tx, key) if (key := _built_in_key(name)) else None

    return Roller(find, tx.rng_for(0), most_text)


def _titles(tx: Tx, with_hidden: bool) -> dict[int, str]:
    hidden = {} if with_hidden else tx.slots_under(slots.HIDDEN_TABLE)
    return {
        number: title for number, title in tx.titles(RandomTable).items() if number not in hidden
    }


def own_names(tx: Tx) -> list[str]:
    """The campaign's tables that the caller may know of."""
    return list(_titles(tx, tx.is_gm).values())


def all_names(tx: Tx) -> list[str]:
    """The campaign's own tables, then the built-in ones whose names none of those has."""
    own = own_names(tx)
    taken = set(map(fold, own))
    return own + [each.name for each in built_in().values() if fold(each.name) not in taken]


def replaceable_names() -> list[str]:
    """The built-in tables that another may stand in for."""
    return [each.name for key, each in built_in().items() if key != CRABS]


def column_names(tx: Tx, name: str | None) -> list[str]:
    return find_table(tx, name).columns if name else []


def find_table(tx: Tx, typed: str) -> RandomTable:
    """A built-in table's name means its override, where it has one."""
    hint = "`/table list` shows them all."
    if typed in built_in() and not _campaign_table(tx, typed):
        typed = built_in()[typed].name
    name = names.find(typed, all_names(tx), str, "table", hint)
    return _campaign_table(tx, name) or in_force(tx, _built_in_key(name))


def find_for_gm(tx: Tx, typed: str) -> RandomTable:
    """One of the campaign's own tables, hidden or not, to be a place's encounter table."""
    access.require_gm(tx, "choose the encounter table")
    return _find_campaign_table(tx, typed)


def by_button_key(tx: Tx, key: int) -> RandomTable:
    for name in all_names(tx):
        if name_checksum(name) == key:
            return find_table(tx, name)
    raise Refusal("That table has been removed. `/table list` shows what there is.")


def roll(
    tx: Tx,
    which: RandomTable | str | int,
    times: int = 1,
    secret: bool = False,
    column: str | int | None = None,
    modifier: int = 0,
) -> TableRolls:
    """The table and the column are names as typed, or a button's keys."""
    if isinstance(which, int):
        which = by_button_key(tx, which)
    table = find_table(tx, which) if isinstance(which, str) else which
    require_within(MOST_ROLLS, times, "rolls at once")
    at = _find_column(table, column) if column else None
    heading = "" if at is None else table.columns[at]
    secret = secret or table.hidden
    roller = _roller(tx, secret and tx.is_gm)
    drawn = [roller.roll(table, at, modifier) for _ in range(times)]
    on = bold(f"{table.name}, {heading}" if heading else table.name)
    on += f" at {modifier:+}" if modifier else ""
    for each in drawn:
        line = f"{bold(tx.caller.name)} rolls {each.number} on {on}: {each.markdown}"
        tx.log(TableRolled(text=line, secret=secret))
    return TableRolls(table, drawn, secret, heading, modifier)


def _find_column(table: RandomTable, which: str | int) -> int:
    columns = table.columns
    if isinstance(which, int):
        if which not in (keys := [name_checksum(each) for each in columns]):
            raise Refusal("That column is gone. Run `/table roll` again.")
        return keys.index(which)
    if not columns:
        raise Refusal(f"{bold(table.name)} has only one column. Leave `column:` out.")
    places = [str(at) for at in range(1, len(columns) + 1)]
    if which in places and which not in columns:
        return places.index(which)
    hint = f"It has {listing(bold(each[:40]) for each in columns)}."
    return names.find(which, range(len(columns)), columns.__getitem__, "column", hint)


def list_tables(tx: Tx) -> tuple[dict[str, bool], dict[str, str]]:
    """Whether each of the campaign's tables is hidden, by name; and the overrides, by key."""
    hidden, titles = tx.slots_under(slots.HIDDEN_TABLE), tx.titles(RandomTable)
    own = {name: n in hidden for n, name in titles.items() if tx.is_gm or n not in hidden}
    standing = tx.slots_under(slots.STAND_INS)
    return own, {slot.removeprefix(slots.STAND_INS): titles[n] for n, slot in standing.items()}


def load_for_editing(
    tx: Tx, name: str | None, replaces: str | None
) -> tuple[RandomTable | None, str]:
    """Before a table is pasted or read: the one of that name, and the key that it replaces."""
    access.require_gm(tx, "add a table")
    return _campaign_table(tx, name) if name else None, _read_key(replaces) if replaces else ""


def add_all(
    tx: Tx, tables: Sequence[RandomTable], key: str = "", hidden: bool | None = None
) -> list[AddedTable]:
    """`key` is what the first stands in for. Without `hidden`, a hidden one stays hidden."""
    rewritten = [add(tx, each, "" if at else key, hidden) for at, each in enumerate(tables)]
    known = {
        with_hidden: {*map(fold, _titles(tx, with_hidden).values())}
        | {fold(each.name) for each in built_in().values()}
        for with_hidden in (False, True)
    }
    return [
        AddedTable(
            table,
            was_there,
            [n for n in dict.fromkeys(references(table)) if fold(n) not in known[table.hidden]],
        )
        for table, was_there in zip(tables, rewritten, strict=True)
    ]


def warnings(
    tx: Tx, tables: Sequence[RandomTable], key: str = "", hidden: bool | None = None
) -> list[str]:
    """With several tables, the GM didn't choose each name, so may not mean to replace one."""
    access.require_gm(tx, "add a table")
    if len(tables) == 1:
        return []
    taken = {fold(each) for each in (*own_names(tx), *replaceable_names())}
    doubts = [
        f"{bold(each.name)} takes the place of the table of that name."
        for each in tables
        if fold(each.name) in taken
    ]
    if key:
        doubts.append(
            f"The first, {bold(tables[0].name)}, stands in for {bold(built_in()[key].name)}."
        )
    return doubts


def add(tx: Tx, table: RandomTable, key: str, hidden: bool | None = None) -> bool:
    """Add a table, and return whether it replaced one of the same name."""
    access.require_gm(tx, "add a table")
    old = _campaign_table(tx, table.name)
    table.hidden = (old or table).hidden if hidden is None else hidden
    table.checks_references = True
    if old:
        table.id, table.stands_in_for = old.id, old.stands_in_for
        tx.replace(table)
    else:
        require_within(MOST_TABLES, len(tx.titles(RandomTable)) + 1, "tables a campaign")
        tx.add(table)
    # A table with a built-in one's name overrides it: two of one name would confuse.
    if (key := key or table.stands_in_for or _built_in_key(table.name)) not in ("", CRABS):
        _set_override(tx, table, key)
    tx.note(f"The table {bold(table.name)} is {'rewritten' if old else 'added'}.", table.hidden)
    return old is not None


def replace(tx: Tx, built_in_name: str, own_name: str | None) -> Event:
    access.require_gm(tx, "change which table is used")
    key = _read_key(built_in_name)
    table = _find_campaign_table(tx, own_name) if own_name else None
    was_for = table.stands_in_for if table else ""
    _set_override(tx, table, key)
    original = bold(built_in()[key].name)
    if table is None:
        return tx.note(f"The built-in {original} is in use.")
    moved = was_for in built_in() and was_for != key
    no_longer = f", and no longer for {bold(built_in()[was_for].name)}" if moved else ""
    how = f" {_HOW_READ[key]}" if key in _HOW_READ else ""
    return tx.note(f"{bold(table.name)} stands in for {original}{no_longer}.{how}")


def remove(tx: Tx, name: str) -> Event:
    access.require_gm(tx, "remove a table")
    table = _find_campaign_table(tx, name)
    tx.delete(table)
    original = built_in().get(table.stands_in_for)
    back = f" The built-in {bold(original.name)} is back in use." if original else ""
    return tx.note(f"The table {bold(table.name)} is removed.{back}", table.hidden)


def _set_override(tx: Tx, table: RandomTable | None, key: str) -> None:
    if table and table.hidden:
        raise Refusal(
            f"A hidden table can't stand in for {bold(built_in()[key].name)} or take its name, "
            "since everyone sees those rolls. Give it another name, or use `hidden:False`."
        )
    for each in tx.in_slot(RandomTable, slots.stand_in(key)):
        each.stands_in_for = ""
    if table:
        table.stands_in_for = key


def _campaign_table(tx: Tx, name: str) -> RandomTable | None:
    found = [number for number, title in _titles(tx, tx.is_gm).items() if fold(title) == fold(name)]
    return tx.get(RandomTable, found[0]) if found else None


def _find_campaign_table(tx: Tx, typed: str) -> RandomTable:
    titles = tx.titles(RandomTable)
    if _built_in_key(typed) and not _campaign_table(tx, typed):
        raise Refusal(f"{bold(typed)} is built in. Name one of the campaign's own tables.")
    hint = "`/table list` shows them, and `/table add` makes one."
    table = tx.get(RandomTable, names.find(typed, titles, titles.__getitem__, "table", hint))
    assert table
    return table


def _built_in_key(name: str) -> str:
    return next((key for key, each in built_in().items() if fold(each.name) == fold(name)), "")


def _read_key(typed: str) -> str:
    """The key of a built-in table that another may stand in for."""
    hint, tables = "`/table list` shows them.", built_in()
    key = typed
    if key not in tables:
        key = names.find(typed, tables, lambda each: tables[each].name, "built-in table", hint)
    if key == CRABS:
        raise Refusal(
            "No table can stand in for **Crabs**, whose rows also change a monster's stats. "
            "Add yours as a table of its own."
        )
    return key
