import io

import pytest
from PIL import Image
from pydantic import ValidationError

from bot.play.clocks import clocks
from bot.rules.clocks.clock import MOST_CLOCKS, Clock
from bot.rules.errors import Refusal
from bot.views.clocks.picture import picture
from tests.support.table import Answer, id_of, text_of
from tests.support.undoing import take_back


async def stored(table):
    found = await table.look(lambda tx: tx.all(Clock))
    return [(each.name, each.ticks, each.size, each.hidden) for each in found]


async def log_of(table):
    return table.file(await table.eve.slash("recap")).decode()


def public_text(table):
    return "\n".join(map(text_of, table.channel.history(viewer=table.eve.member)))


async def test_a_clock_is_drawn_ticked_and_filled_across_a_restart(table):
    clock = await table.gm.slash("clock", name="Alarm", size=3, ticks=1)
    assert not clock.private and "**1 of 3** · 2 to go" in clock.text
    assert clock.labels == ["+1", "−1", "Remove"]
    alt = clock.message.attachments[0].description
    assert alt == "The clock Alarm: 1 of 3 segments filled. 2 to go."
    await table.restart()
    await table.gm.click(clock, "+1")
    assert "2 of 3" in clock.text and "is full" not in public_text(table)
    filled = await table.gm.click(clock, "+1")
    assert not filled.private and "The clock **Alarm** is full." in filled.text
    assert "**3 of 3** · Full" in clock.text
    await table.gm.click(clock, "−1")
    assert await stored(table) == [("Alarm", 2, 3, False)]
    assert "goes from 2 of 3 to 3 of 3" in await log_of(table)


async def test_the_command_sets_resizes_and_shows_and_the_last_message_follows(table):
    first = await table.gm.slash("clock", name="The ritual")
    moved = await table.gm.slash("clock", name="ritual", ticks=4)
    assert "**4 of 6** · 2 to go · was 0 of 6" in moved.text and "4 of 6" in first.text
    assert "4 of 6" in (await table.ann.slash("clock", name="THE RITUAL")).text
    for options in ({"size": 3}, {"ticks": 7}):
        refused = await table.gm.slash("clock", name="The ritual", **options)
        assert refused.refused and "segments holds 0 to" in refused.text
    assert "is full" in (await table.gm.slash("clock", name="The ritual", size=4)).text
    assert "is full" not in (await table.gm.slash("clock", name="The ritual", ticks=4)).text
    await table.gm.slash("clock", name="Ritual", size=8)
    assert await stored(table) == [("The ritual", 4, 4, False), ("Ritual", 0, 8, False)]


async def test_presses_at_once_make_one_tick(table):
    clock = await table.gm.slash("clock", name="Alarm")
    up = id_of(clock, "+1")
    results = [table.gm.press_now(clock, up) for _ in range(3)]
    await table.env.settle()
    assert sum("out of date" in Answer(each).text for each in results) == 2
    assert await stored(table) == [("Alarm", 1, 6, False)] and "1 of 6" in clock.text


async def test_only_its_maker_or_a_gm_changes_it_and_named_gms_are_called(table):
    await table.arrange(lambda tx: tx.campaign.gm_users.append(table.dan.id))
    clock = await table.ann.slash("clock", name="@everyone's *raft*", size=2)
    for label in ("+1", "Remove"):
        assert "not yours to change" in (await table.bob.click(clock, label)).text
    assert "not yours" in (await table.bob.slash("clock", name="raft", ticks=1)).text
    assert "Only a GM can hide" in (await table.ann.slash("clock", name="Mine", hidden=True)).text
    await table.gm.click(clock, "+1")
    filled = await table.ann.click(clock, "+1")
    assert f"<@{table.dan.id}>" in filled.text and "@everyone" not in filled.text
    sent = [r.json for r in table.env.http_requests if "is full" in str(r.json)]
    assert [str(each) for each in sent[-1]["allowed_mentions"]["users"]] == [str(table.dan.id)]
    assert sent[-1]["allowed_mentions"]["parse"] == []
    remove = id_of(clock, "Remove")
    await table.ann.click(clock, "Remove")
    assert "is removed" in clock.text and await stored(table) == []
    assert "no longer here" in (await table.ann.press_id(clock, remove)).text


async def test_a_hidden_clock_fills_in_private_and_is_revealed_once(table):
    clock = await table.gm.slash("clock", name="Doom", size=2, ticks=1, hidden=True)
    filled = await table.gm.click(clock, "+1")
    assert clock.private and filled.private and "hidden clock **Doom** is full" in filled.text
    assert (await table.gm.slash("clock", name="doo")).private
    slip = await table.gm.slash("clock", name="Dooom", ticks=1)
    assert slip.refused and "Did you mean **Doom**" in slip.text
    assert public_text(table) == ""
    reveal = id_of(clock, "Reveal")
    shown = await table.gm.click(clock, "Reveal")
    assert not shown.private and "2 of 2" in shown.text and "Reveal" not in shown.labels
    assert "revealed already" in (await table.gm.press_id(clock, reveal)).text
    log = await log_of(table)
    assert "is revealed, at 2 of 2" in log and "1 of 2" not in log
    await take_back(table.gm)
    assert await stored(table) == [("Doom", 2, 2, True)]
    assert text_of(shown.message) == "This clock is no longer here."


async def test_an_old_public_message_never_shows_a_clock_that_was_hidden_since(table):
    old = await table.gm.slash("clock", name="Doom")
    newest = await table.gm.slash("clock", name="Doom")
    assert (await table.gm.slash("clock", name="Doom", hidden=True)).private
    assert "no longer here" in newest.text
    before = public_text(table)
    assert (await table.ann.click(old, "+1")).text == "That clock is no longer here."
    ticked = await table.gm.click(old, "+1")
    assert ticked.private and "1 of 6" in text_of(ticked.message)
    assert (await table.gm.click(old, "Remove")).private
    assert public_text(table) == before


async def test_a_players_clock_stands_beside_a_hidden_one_of_its_name(table):
    await table.ann.slash("clock", name="Doom", size=4)
    await table.gm.slash("clock", name="Doom", size=8, hidden=True)
    secret = await table.gm.slash("clock", name="Doom", ticks=5)
    await table.gm.slash("clock", name="Doom", ticks=1, hidden=False)
    assert await stored(table) == [("Doom", 1, 4, False), ("Doom", 5, 8, True)]
    await table.gm.click(secret, "Reveal")
    assert await stored(table) == [("Doom", 1, 4, False), ("Doom (2)", 5, 8, False)]


async def test_undo_moves_the_message_and_never_doubles_a_name(table):
    clock = await table.ann.slash("clock", name="Raft")
    await table.ann.click(clock, "+1")
    await take_back(table.ann)
    assert "0 of 6" in clock.text
    await table.ann.click(clock, "Remove")
    await table.bob.slash("clock", name="raft")
    assert "There is another **Raft** now" in (await take_back(table.ann)).text
    await take_back(table.bob)
    await take_back(table.ann)
    assert await stored(table) == [("Raft", 0, 6, False)]
    assert clock.labels == ["+1", "−1", "Remove"]


async def test_public_and_hidden_clocks_are_limited_apart(table):
    await table.arrange(
        lambda tx: [clocks.add(tx, f"Threat {n}", 4, hidden=True) for n in range(MOST_CLOCKS)]
    )
    refused = await table.gm.slash("clock", name="More", hidden=True)
    assert refused.refused and "limit is 50 hidden clocks" in refused.text
    assert not (await table.ann.slash("clock", name="More")).refused
    with pytest.raises(Refusal, match="already a clock called"):
        await table.arrange(lambda tx: clocks.add(tx, "more", 4))
    with pytest.raises(Refusal, match="2 to 20 segments"):
        await table.arrange(lambda tx: clocks.add(tx, "Long", 21))


def test_a_stored_clock_cannot_be_overfull():
    with pytest.raises(ValidationError, match="no more `ticks`"):
        Clock(name="Alarm", size=4, ticks=5)


@pytest.mark.parametrize(("size", "ticks"), [(2, 1), (6, 0), (6, 4), (20, 19)])
def test_the_dial_fills_clockwise_from_the_top(size, ticks):
    drawn = Image.open(io.BytesIO(picture(Clock(name="時計", size=size, ticks=ticks))))
    dial = drawn.convert("RGB").crop((30, 30, 310, 310))
    middles = (dial.rotate((n + 0.5) * 360 / size).getpixel((140, 25)) for n in range(size))
    assert [red > 200 for red, _, _ in middles] == [n < ticks for n in range(size)]
