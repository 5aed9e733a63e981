import re

import pytest

from bot.play.clocks import clocks
from bot.play.notes import notes
from bot.rules.clocks.clock import Clock
from bot.rules.notes.note import MOST_NOTES, Note
from bot.rules.text import plain
from tests.support.campaigns import another_server, look_as, stored_bytes
from tests.support.table import controls_of, id_of, text_of
from tests.support.undoing import take_back


async def stored(table):
    found = await table.look(lambda tx: tx.all(Note))
    return [(each.name, each.text, each.hidden) for each in found]


async def log_of(table):
    return table.file(await table.eve.slash("recap")).decode()


async def test_a_note_is_written_shown_listed_and_removed(table):
    assert "no notes yet" in (await table.ann.slash("note list")).text
    added = await table.ann.slash("note add", title="Old map", text="X marks it.")
    assert not added.private and added.text == "📜 Old map\nX marks it.\nNote by Ann"
    await table.restart()
    shown = await table.bob.slash("note show", title="map")
    assert not shown.private and shown.text == added.text
    assert (await log_of(table)).count("**Ann**'s note **Old map**:\n  > X marks it.") == 2
    read = await table.bob.select(await table.bob.slash("note list"), "Read one", "Old map")
    assert read.private and text_of(read.message) == added.text and read.labels == []
    for command, options in (("remove", {}), ("add", {}), ("add", {"text": "Mine"})):
        refused = await table.bob.slash(f"note {command}", title="Old map", **options)
        assert refused.refused and "not yours to change" in refused.text
    assert "is removed" in (await table.ann.slash("note remove", title="old")).text
    assert "no note called" in (await table.bob.slash("note show", title="Old map")).text
    await take_back(table.ann)
    assert await stored(table) == [("Old map", "X marks it.", False)]


async def test_the_form_keeps_paragraphs_and_a_refused_text(table):
    await table.bob.slash("note add", title="Taken", text="Mine")
    form = await table.ann.slash("note add", title="Diary")
    refused = await table.ann.submit(form, title="Taken", text="One.\n\nTwo.")
    assert "not yours to change" in refused.text
    again = await table.ann.click(refused, "Fix it")
    assert "One.\\n\\nTwo." in str(again.result.modal)
    await table.ann.submit(again, title="Diary", text="One.\n\nTwo.")
    form = await table.ann.slash("note add", title="diary")
    assert "One.\\n\\nTwo." in str(form.result.modal)
    assert "rewritten" in (await table.ann.submit(form, title="Diary", text="Three.")).text
    assert await stored(table) == [("Taken", "Mine", False), ("Diary", "Three.", False)]
    assert "is empty" in (await table.ann.slash("note add", title="Blank", text=" ")).text


async def test_a_hidden_note_stays_hidden_until_one_press(table):
    refused = await table.ann.slash("note add", title="Plot", hidden=True)
    assert "Only a GM can hide a note" in refused.text
    await table.gm.slash("note add", title="Plot", text="First draft", hidden=True)
    assert (await table.gm.slash("note add", title="plot", text="The butler")).private
    form = await table.gm.slash("note add", title="Plot")
    assert (await table.gm.submit(form, title="Twist", text="The cook")).private
    assert table.channel.history(viewer=table.eve.member) == []
    note = await table.gm.slash("note show", title="Plot")
    reveal = id_of(note, "Show the table")
    shown = await table.gm.click(note, "Show the table")
    assert not shown.private and "The butler" in text_of(shown.message) and shown.labels == []
    assert "shown already" in (await table.gm.press_id(note, reveal)).text
    log = await log_of(table)
    assert log.count("The butler") == 1 and "draft" not in log and "Twist" not in log
    assert await table.ann.complete("note show", "title") == ["Plot"]
    await take_back(table.gm)
    assert await stored(table) == [("Plot", "The butler", True), ("Twist", "The cook", True)]


async def test_a_players_note_stands_beside_a_hidden_one_of_its_title(table):
    secret = await table.gm.slash("note add", title="Map", text="Real", hidden=True)
    await table.ann.slash("note add", title="map", text="Guess")
    assert "Real" in (await table.gm.slash("note show", title="map")).text
    await table.gm.click(secret, "Show the table")
    assert await stored(table) == [("Map (2)", "Real", False), ("map", "Guess", False)]
    read = await table.gm.select(await table.gm.slash("note list"), "Read one", "map")
    await table.gm.click(read, "Remove")
    assert await stored(table) == [("Map (2)", "Real", False)]


@pytest.mark.parametrize("text", ["*" * 4000, "🎲" * 4000, "[a](b) <@1> #x\n" * 266, "a" * 4000])
async def test_the_longest_note_is_shown_whole_and_as_text(table, text):
    shown = await table.ann.slash("note add", title="Long", text=text)
    parts = [each.embeds[0].description for each in shown.messages]
    assert "".join(plain("".join(parts)).split()) == "".join(text.split())
    assert not re.search(r"(?<!\\)[*\[<]", "".join(parts))


async def test_notes_are_limited_and_listed_by_pages(table):
    await table.arrange(lambda tx: [notes.add(tx, f"N{n:03}", "x") for n in range(MOST_NOTES)])
    refused = await table.ann.slash("note add", title="More", text="x")
    assert refused.refused and "limit is 200 public notes" in refused.text
    listed = await table.ann.slash("note list")
    await table.ann.click(listed, "Next")
    assert "Page 2 of 8" in listed.text
    assert "N025" in text_of((await table.ann.select(listed, "Read one", "N025")).message)


async def what_a_player_sees(seat):
    answers = [
        await seat.slash("note list"),
        await seat.slash("recap"),
        await seat.slash("secrets"),
        await seat.slash("note show", title="Doom"),
        await seat.slash("note show", title="Dooom"),
        await seat.slash("note remove", title="Doom"),
        await seat.slash("clock", name="Dooom"),
        await seat.slash("clock", name="Doom", size=4),
        await seat.slash("clock", name="Doom", ticks=2),
        await seat.slash("note add", title="Doom", text="Mine"),
        await seat.slash("note remove", title="Doom"),
        await seat.click(await seat.slash("undo"), "Undo"),
        await seat.slash("note list"),
        await seat.slash("undo"),
        recap := await seat.slash("recap"),
    ]
    views = [(each.text, each.private, controls_of(each.message)) for each in answers]
    completions = [
        await seat.complete(*each) for each in (("clock", "name"), ("note add", "title"))
    ]
    form = (await seat.slash("note add", title="Plot")).result.modal
    seen = str([views, completions, form, seat.table.file(recap)])
    # Ids count up through a campaign's things, and through a database's journal.
    return re.sub(r"\d{7,}|undo:\d+|'value': '\d+'", "id", seen)


async def test_a_player_sees_the_same_with_and_without_hidden_clocks_and_notes(table):
    _, elsewhere = await another_server(table, table.ann)
    for name in ("Doom", "Plot"):
        await table.gm.slash("clock", name=name, size=2, ticks=2, hidden=True)
        await table.gm.slash("note add", title=name, text="The butler", hidden=True)
    assert await what_a_player_sees(table.ann) == await what_a_player_sees(elsewhere)


async def test_forget_takes_a_users_words_whoever_showed_or_removed_them(table):
    await table.arrange(lambda tx: notes.add(tx, "Handout", "Stays"))
    await table.ann.create("Mira")
    await table.ann.slash("say", text="Spoken-words")
    await table.ann.slash("clock", name="Anns-clock")
    for title in ("Kept-title", "Removed-title", "Shared"):
        await table.ann.slash("note add", title=title, text="Written-words")
        await table.bob.slash("note show", title=title)
    await table.gm.slash("note remove", title="Removed-title")
    await table.gm.slash("note add", title="Shared", text="The GM's")
    await table.ann.click(await table.ann.slash("forget"), "Delete my data")
    traces = ["-words", "-title", "Anns-clock", str(table.ann.id)]
    assert [each for each in traces if each.encode() in stored_bytes(table)] == []
    assert await stored(table) == [("Handout", "Stays", False), ("Shared", "The GM's", False)]


async def test_clocks_and_notes_travel_in_an_export(table):
    await table.arrange(lambda tx: clocks.add(tx, "Doom", 8, 3, hidden=True))
    await table.ann.slash("note add", title="Map", text="One\nTwo")
    saved = table.file(await table.gm.slash("campaign export"))
    gm, ann = await another_server(table, table.ann)
    await gm.slash("campaign import", file=("game.json", saved))
    [clock] = await look_as(gm, lambda tx: tx.all(Clock))
    assert (clock.progress, clock.hidden) == ("3 of 8", True)
    assert await ann.complete("clock", "name") == []
    assert (await ann.slash("note show", title="Map")).text == "📜 Map\nOne\nTwo\nNote by Ann"
