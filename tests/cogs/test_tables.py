import pytest

from bot.play.history import undo
from bot.play.tables import tables
from bot.rules.tables.table import MOST_TABLES, RandomTable, built_in, table_from_lines
from bot.rules.tables.table_reader import read_tables
from tests.support.magic import HOSTILE, caster, typed_in


async def paste(table, name="Pests", entries="1-3 2d6 rats\n4-6 A bat", **options):
    form = await table.gm.slash("table add", **options)
    return await table.gm.submit(form, name=name, entries=entries)


async def test_rolling_on_a_built_in_table(table):
    table.script(1, 2, 3)
    rolled = await table.ann.slash("table roll", name="complications")
    assert "`1` A strap snaps" in rolled.text and not rolled.private
    await table.restart()
    assert "`2` The way forks" in (await table.bob.click(rolled, "Roll again")).text
    listed = await table.ann.slash("table list")
    assert "A bystander" in (await table.ann.select(listed, "Roll on", "Complications")).text
    assert len(built_in()["mishaps"].entries) == 20 and len(built_in()["dooms"].entries) == 3


async def test_a_pasted_table_rolls_the_dice_inside_it(table):
    added = await paste(table, entries="Cellar\n1-3 2d6 rats\n4-6 A bat")
    assert "d6 · 2 entries" in added.text and "not an entry: `Cellar`" in added.text
    table.script(2, 3, 4, 6)
    rolled = await table.ann.slash("table roll", name="pests", times=2)
    assert "`2` **7** (2d6) rats\n`6` A bat" in rolled.text
    assert await table.ann.complete("table roll", "name", "pe") == ["Pests"]


async def test_a_secret_roll_stays_secret(table):
    rolled = await table.gm.slash("table roll", name="Mishaps", secret=True)
    assert rolled.private and (await table.gm.click(rolled, "Roll again")).private
    events = await table.arrange(lambda tx: tables.roll(tx, "Mishaps", 1, True) and tx.events)
    assert [event.secret for event in events] == [True]


async def test_a_gap_is_refused_and_the_paste_is_kept(table):
    refused = await paste(table, entries="1. a\n3. c", replaces="Mishaps")
    assert refused.private and "gap before line 2" in refused.text
    assert await table.look(lambda tx: tx.all(RandomTable)) == []
    form = await table.gm.click(refused, "Fix it")
    assert typed_in(form) == {"name": "Pests", "entries": "1. a\n3. c", "more": ""}
    added = await table.gm.submit(form, name="Pests", entries="1. a\n3. c", more="2. b")
    assert "3 entries · stands in for Mishaps" in added.text


async def test_a_file_from_a_spreadsheet(table):
    saved = 'd%;Résultat\r\n01–95;"Rien; du tout"\r\n96–00;Épée\r\n;\r\n'.encode("cp1252")
    await table.gm.slash("table add", file=("Odd_finds.CSV", saved))
    shown = await table.ann.slash("table show", name="Odd finds")
    assert "`1–95` Rien; du tout\n`96–100` Épée" in shown.text
    back = table.file(await table.ann.click(shown, "Download"))
    again = await table.gm.slash("table add", name="odd finds", file=("a.txt", back))
    assert "Rewritten: d100 · 2 entries" in again.text
    assert (
        "96–100\tÉpée" in typed_in(await table.gm.slash("table add", name="Odd finds"))["entries"]
    )
    assert "Excel" in (await table.gm.slash("table add", file=("a.xlsx", b"PK\x03\x04"))).text


async def test_only_a_gm_changes_tables(table):
    await paste(table)
    for command, options in [
        ("table add", {}),
        ("table remove", {"name": "Pests"}),
        ("table replace", {"built_in": "Mishaps", "with": "Pests"}),
    ]:
        assert "Only a GM" in (await table.ann.slash(command, **options)).text
    assert "built in" in (await table.gm.slash("table remove", name="Mishaps")).text


async def test_standing_in_for_mishaps(table):
    await caster(table)
    await paste(table)

    async def mishap():
        table.script(1, 1, 5)
        return (await table.ann.slash("cast", dice=2)).text

    await table.gm.slash("table replace", built_in="Mishaps", with_="Pests")
    assert "A bat" in await mishap()
    assert "Mishaps · now **Pests**" in (await table.ann.slash("table list")).text
    await table.gm.slash("table replace", built_in="Mishaps")
    assert "happens again" in await mishap()
    await paste(table, "mishaps", "1-6. Oops\n7-8. Ouch")
    assert "Oops" in await mishap()
    assert "back in use" in (await table.gm.slash("table remove", name="mishaps")).text
    assert "happens again" in await mishap()


async def test_other_features_draw_from_the_stand_in(table):
    await paste(table, "Old", replaces="complications")
    new = table_from_lines("New", [f"1d4 {HOSTILE}", "Nothing"])  # a paste would lose its markup
    await table.arrange(lambda tx: tables.add(tx, new, "complications"))
    table.script(1, 3, 1, 3)
    markdown = await table.arrange(lambda tx: tables.draw(tx, "complications"))
    assert markdown.startswith("**3** (1d4) @\u200beveryone \\*\\*x")
    assert await table.arrange(lambda tx: tables.draw_text(tx, "complications")) == f"3 {HOSTILE}"


async def test_the_largest_things_fit(table):
    lines = "\n".join(f"Entry {n} " + "_" * 180 for n in range(1000))
    await table.gm.slash("table add", name=HOSTILE, file=("big.txt", lines.encode()))
    shown = await table.ann.slash("table show", name=HOSTILE)
    await table.ann.click(shown, "Next")
    assert "Page 2 of" in shown.text and "@everyone" not in shown.text
    rolled = await table.ann.slash("table roll", name=HOSTILE, times=20)
    assert table.file(rolled).count(b"Entry") == 20
    more = [table_from_lines(f"Table {n}", ["a", "b"]) for n in range(MOST_TABLES - 1)]
    await table.arrange(lambda tx: [tx.add(each) for each in more])
    listed = await table.ann.slash("table list")
    await table.ann.click(listed, "Next")
    assert "Table 24" in listed.text
    assert "limit is 200 tables" in (await paste(table)).text


async def test_standing_in_for_starting_items(table):
    await table.choose("glog")
    await paste(table, entries=f"Spoon (1d4)\nLadle\n{'Long ' * 100}", replaces="Starting items")
    table.script(1, 2, 3)
    await table.ann.create("Vex")
    carried = [item.name for item in (await table.character("Vex")).items]
    assert "Ladle" in carried and any("Spoon" in each for each in carried)


FLOORS = "| d4 | Floor 1 | Floor 2 |\n|---|---|---|\n| 1-2 | Newts | Eels |\n| 3-4 | Moths | Hags |"


async def store(table, checks_references=True, **entries):
    made = [table_from_lines(name, lines) for name, lines in entries.items()]
    for each in made:
        each.checks_references = checks_references
    return await table.arrange(lambda tx: [tx.add(each).id for each in made])


async def test_columns_are_rolled_together_or_one_at_a_time(table):
    await paste(table, "Dungeon", FLOORS)
    table.script(1, 3, 2, 1)
    both = (await table.ann.slash("table roll", name="Dungeon")).text
    assert "Newts" in both and "Eels" in both
    one = await table.ann.slash("table roll", name="Dungeon", column="floor 2", modifier=-1)
    assert "`2` Eels" in one.text and "Newts" not in one.text
    await table.restart()
    assert "`1` Eels" in (await table.bob.click(one, "Roll again")).text
    assert "`1` Newts" in (await table.ann.slash("table roll", name="Dungeon", column="1")).text
    wrong = await table.ann.slash("table roll", name="Dungeon", column="Attic")
    assert wrong.private and "**Floor 1** and **Floor 2**" in wrong.text
    assert "only one column" in (await table.ann.slash("table roll", name="Dooms", column="a")).text


@pytest.mark.parametrize(("modifier", "shown"), [(-9, "`-6` grim"), (9, "`12` merry")])
async def test_a_roll_past_the_end_takes_the_end_row(table, modifier, shown):
    await store(table, Mood=["grim", "flat", "merry"])
    table.script(3)
    assert shown in (await table.ann.slash("table roll", name="Mood", modifier=modifier)).text


async def test_fudge_dice(table):
    await paste(table, "Mood", "2dF Mood\n-2 grim\n-1 sour\n0 flat\n1 warm\n2 merry")
    table.script(1, 2)
    assert "`-1` sour" in (await table.ann.slash("table roll", name="Mood")).text


@pytest.mark.parametrize(
    "text",
    [
        FLOORS,
        "2dF Mood\n-2 to -1 grim\n0 flat\n1-2 warm",
        "1. Fog\n2. Sleet\n\nRoll again at dusk.",
    ],
)
def test_a_download_reads_back_as_the_same_table(text):
    [first] = read_tables("T", text).value
    assert read_tables("T", first.as_text()).value == [first]


async def test_several_tables_in_one_file_roll_each_other(table):
    file = (
        "Scene.txt",
        b"output\n  A [beast] by the [[Place]]\n\nbeast\n  newt\n  heron\n\nplace\n  weir\n  mill",
    )
    assert "3 tables" in (await table.gm.slash("table add", file=file)).text
    table.script(1, 2, 1)
    assert "A heron by the weir" in (await table.ann.slash("table roll", name="Scene")).text
    preview = await table.gm.slash("table add", file=file, hidden=True)
    assert "**beast** takes the place of" in preview.text
    await table.gm.click(preview, "Keep")
    assert [each.hidden for each in await table.look(lambda tx: tx.all(RandomTable))] == [True] * 3


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ({"A": ["[Birds]"]}, "no table called **Birds**"),
        ({"A": ["[B]"], "B": ["[A]"]}, "loop: **A** → **B** → **A**"),
        ({"A": ["[T0]"]} | {f"T{n}": [f"[T{n + 1}]"] for n in range(12)}, "only 10 deep"),
        ({"A": ["[B]" * 20], "B": ["[C]" * 20], "C": ["c"]}, "over 100 rolls"),
        ({"A": ["[B]" * 3], "B": ["b" * 900]}, "over 2,000 characters"),
        ({"A": ["[B][C][E][F][G][H][I]"]} | {n: ["a"] * 1000 for n in "BCEFGHI"}, "5,000 entries"),
    ],
)
async def test_a_table_that_cannot_be_rolled_is_explained(table, entries, message):
    await store(table, **entries)
    assert message in (await table.ann.slash("table roll", name="A")).text


async def test_brackets_that_are_only_text(table):
    text = "[Old] sword [cursed]"
    await store(table, checks_references=False, Old=[text])
    await store(table, New=["[sum] `[Old]` [1] [Old](https://example.com)"])
    drawn = await table.arrange(
        lambda tx: [tables.roll(tx, each).drawn[0] for each in ("Old", "New")]
    )
    assert [(each.plain, each.problems) for each in drawn] == [
        (text, ()),
        ("[sum] [Old] [1] [Old](https://example.com)", ()),
    ]


async def test_a_player_sees_the_same_with_and_without_a_hidden_table(table):
    await paste(table, "Road", "1-3 [Traitors]\n4-6 [Traitors] again")
    await table.gm.slash("table roll", name="Mishaps")

    async def seen():
        table.script(1, 1)
        asked = [
            ("table list", {}),
            ("table roll", {"name": "Road"}),
            ("table roll", {"name": "Road", "secret": True}),
            ("table add", {"name": "Traitors"}),
            ("table remove", {"name": "Traitors"}),
            ("undo", {}),
            *(
                (f"table {verb}", {"name": name})
                for verb in ("roll", "show")
                for name in ("Traitors", "Traitros", "t")
            ),
        ]
        return [
            *[(await table.ann.slash(command, **options)).text for command, options in asked],
            *[await table.ann.complete(f"table {each}", "name", "") for each in ("roll", "remove")],
            await table.ann.complete("table replace", "with", ""),
        ]

    without = await seen()
    assert (await paste(table, "Traitors", "The abbot\nThe cook", hidden=True)).private
    await paste(table, "Traitors", "The abbot\nThe groom")
    assert await seen() == without

    table.script(1, 1, 1, 1)
    rolled = await table.gm.slash("table roll", name="Traitors")
    assert rolled.private and "abbot" in rolled.text
    assert "abbot" in (await table.gm.slash("table roll", name="Road", secret=True)).text
    assert "abbot" not in (await table.gm.slash("table roll", name="Road")).text
    assert "**Traitors** · hidden" in (await table.gm.slash("table list")).text
    for command in ("recap", "secrets"):
        assert "abbot" not in (await table.ann.slash(command)).text
    assert (await table.gm.slash("table remove", name="Traitors")).private


async def test_undoing_a_hidden_table_does_not_name_it(table):
    await paste(table, "Traitors", hidden=True)
    undone = await table.arrange(lambda tx: undo.undo(tx, undo.list_undoable(tx)[0].entry_id))
    assert undone.lines == ["Something done in private."]
    assert "Traitors" not in (await table.ann.slash("recap")).text


async def test_old_buttons_stop_working_once_a_table_is_hidden(table):
    await paste(table)
    rolled = await table.ann.slash("table roll", name="Pests")
    await paste(table, hidden=True)
    assert "has been removed" in (await table.ann.click(rolled, "Roll again")).text
    await paste(table, hidden=False)
    assert "Pests" in (await table.ann.click(rolled, "Roll again")).text


async def test_a_hidden_table_never_stands_in(table):
    await paste(table, hidden=True)
    for refused in (
        await table.gm.slash("table replace", built_in="Mishaps", with_="Pests"),
        await paste(table, "Mishaps", hidden=True),
        await paste(table, replaces="Mishaps"),
    ):
        assert refused.private and "hidden table can't stand in" in refused.text


async def test_the_crab_table(table):
    table.script(6)
    assert "Metal. Its shell" in (await table.ann.slash("table roll", name="crabs")).text
    assert "No table can stand in" in (await table.gm.slash("table add", replaces="Crabs")).text
