"""Random tables: a roll, a whole table, and the list of them."""

from collections.abc import Mapping, Sequence

from bot.rules.magic.spellbook import name_checksum
from bot.rules.tables.rolling import AddedTable, TableRolls
from bot.rules.tables.table import RandomTable, TableEntry, built_in
from bot.rules.text import bold, clip, code, file_stem, listing, plural, safe, width
from bot.views import style
from bot.views.pagination import paginate
from bot.views.reply import Button, File, Form, Input, Option, Reply, Row, Select, press_id

INPUT_LIMIT = 4000
EXAMPLE = "1-3 Nothing stirs\n4-5 2d6 raiders\n6 The lich king's postman"


def _roll_button(table: RandomTable) -> Button:
    return Button("Roll", press_id("table_roll", name_checksum(table.name), 1, 0), emoji="🎲")


def _title(table: RandomTable) -> str:
    return f"📜 {safe(table.name)}"


def _summary(table: RandomTable) -> str:
    original = built_in().get(table.stands_in_for)
    standing = f" · stands in for {original.name}" if original else " · hidden" * table.hidden
    return f"{table.die.label} · {plural(len(table.entries), 'entry', 'entries')}{standing}"


def _entry(entry: TableEntry) -> str:
    return f"`{entry.numbers}` {safe(entry.text)}"


def roll_reply(rolls: TableRolls, who: str = "") -> Reply:
    table, drawn = rolls.table, rolls.drawn
    lines = [f"`{each.number}` {each.markdown}" for each in drawn]
    files = []
    if width("\n".join(lines)) > 4000:
        whole = "".join(f"{each.number}. {each.plain}\n" for each in drawn)
        files = [File("rolls.txt", whole.encode())]
    die = f"{table.die.label} {rolls.modifier:+}" if rolls.modifier else table.die.label
    footer = " · ".join(filter(None, (die, clip(rolls.column, 100), "hidden" * table.hidden)))
    embed = style.card(_title(table), style.fit_lines(lines, 4000), footer=footer)
    if problems := list(dict.fromkeys(line for each in drawn for line in each.problems)):
        embed.add_field(name="Not rolled", value=style.fit_lines(problems, 1000), inline=False)
    if table.note:
        embed.add_field(name="Note", value=clip(safe(table.note), 300), inline=False)
    if who:
        embed.set_author(name=who)
    column = name_checksum(rolls.column) if rolls.column else 0
    options = (column, rolls.modifier) if column or rolls.modifier else ()
    again = press_id(
        "table_roll", name_checksum(table.name), len(drawn), int(rolls.secret), *options
    )
    button = Button("Roll again", again, emoji="🎲")
    return Reply(embed=embed, rows=[[button]], files=files, private=rolls.secret)


def _columns(table: RandomTable) -> list[str]:
    headings = ", ".join(code(clip(each, 30)) for each in table.columns)
    return [f"Columns: {headings}"] if headings else []


def _sample(table: RandomTable) -> list[str]:
    entries = table.entries
    lines = [clip(_entry(each), 200) for each in (entries[:3] + entries[3:][-1:])]
    if len(entries) > 4:
        lines.insert(3, "…")
    if table.note:
        lines.append(f"A note, not an entry: {code(clip(' '.join(table.note.split()), 300))}")
    return [*_columns(table), *lines]


def describe(tables: Sequence[RandomTable]) -> list[str]:
    return [
        "\n".join([f"{bold(each.name)} · {safe(_summary(each))}", *_sample(each)])
        for each in tables
    ]


def table_reply(table: RandomTable, page: int = 0) -> Reply:
    note = [clip(f"\n{safe(table.note)}", 3000)] if table.note else []
    sheet = paginate([*_columns(table), *map(_entry, table.entries), *note], page, joiner="\n")
    footer = " · ".join(filter(None, (_summary(table), sheet.footer)))
    key = name_checksum(table.name)
    buttons = [
        _roll_button(table),
        *sheet.buttons(lambda to: press_id("table_page", key, to)),
        Button("Download", press_id("table_file", key)),
    ]
    embed = style.card(_title(table), sheet.text, footer=footer)
    return Reply(embed=embed, rows=[buttons], private=True)


def download(table: RandomTable) -> Reply:
    file = File(f"{file_stem(table.name)}.txt", table.as_text().encode())
    return Reply("Edit it, and bring it back with `/table add`.", files=[file], private=True)


def added_reply(added: Sequence[AddedTable]) -> Reply:
    """Says how the text was read, so that a wrong guess is seen at once."""
    table = added[0].table
    verbs = ["Rewritten" if each.rewritten else "Added" for each in added]
    if len(added) == 1:
        title, lines = _title(table), [f"{verbs[0]}: {safe(_summary(table))}.", "", *_sample(table)]
    else:
        title = f"📜 {len(added)} tables"
        lines = [
            f"{verb} {bold(each.table.name)}: {safe(_summary(each.table))}."
            for verb, each in zip(verbs, added, strict=True)
        ]
    footer = "/undo brings the old one back." if "Rewritten" in verbs else ""
    embed = style.card(title, style.fit_lines(lines, 4000), style.GOOD, footer)
    if missing := list(dict.fromkeys(name for each in added for name in each.missing)):
        named = listing(bold(each) for each in missing[:6])
        advice = "Each stays as written until there is a table of that name that isn't hidden."
        embed.add_field(name="In brackets, with no table to roll", value=f"{named}. {advice}")
    show = Button("Show all", press_id("table_page", name_checksum(table.name), 0))
    return Reply(embed=embed, rows=[[_roll_button(table), show]], private=True)


def list_reply(own: Mapping[str, bool], stand_ins: Mapping[str, str], page: int = 0) -> Reply:
    entries = [(name, bold(name) + " · hidden" * hidden) for name, hidden in own.items()]
    for key, table in built_in().items():
        now = f"now {bold(stand_ins[key])}" if key in stand_ins else f"built in, {table.die.label}"
        entries.append((table.name, f"{safe(table.name)} · {now}"))
    sheet = paginate([line for _, line in entries], page, joiner="\n")
    offered = {name_checksum(name): name for name, _ in reversed(entries[sheet.span])}
    options = [Option(name, str(key)) for key, name in reversed(offered.items())]
    footer = " · ".join(filter(None, (sheet.footer, "A GM adds tables with /table add.")))
    rows: list[Row] = [
        Select(press_id("table_pick"), "Roll on…", options),
        sheet.buttons(lambda to: press_id("table_list", to)),
    ]
    return Reply(embed=style.card("📜 Tables", sheet.text, footer=footer), rows=rows, private=True)


def form(
    key: str, name: str = "", old: RandomTable | None = None, hidden: bool | None = None
) -> Form:
    """`key` is the built-in table that it overrides. An `old` one is filled in, if it fits."""
    text = old.as_text() if old else ""
    inputs = [
        Input("name", "Name, unless the text has it", name, required=False, most=60),
        Input(
            "entries",
            "Entries, one to a line",
            text if width(text) <= INPUT_LIMIT else "",
            EXAMPLE,
            long=True,
        ),
        Input("more", "More entries, if they didn't all fit", required=False, long=True),
    ]
    options = () if hidden is None else (int(hidden),)
    return Form(press_id("table_form", key, *options), "Add a table", inputs)
