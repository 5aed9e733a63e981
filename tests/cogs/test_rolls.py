import pytest

from bot.play.checks import checks, macros, rolls
from bot.rules.campaigns.campaign import Caller
from bot.rules.checks.check_request import Ask
from bot.rules.checks.macros import MOST_MACROS
from bot.rules.errors import Refusal
from tests.support.checks import seat_with
from tests.support.table import id_of, text_of

LONG = "1d6+1 # " + "a: `very` *long* Dice: label 🐉 " * 14 + "end"


@pytest.mark.parametrize("text", ["1d6+1", "1d6+1 # at 10:30", "1d6+1 #" + "🐉" * 45, LONG])
async def test_anyone_rolls_the_same_dice_again_with_no_character(table, text):
    table.script(2, 2, 5)
    first = await table.ann.slash("roll", dice=text)
    await table.restart()
    again = await table.bob.click(first, "Roll again")
    assert again.text == f"Bob\n{first.text}" and again.message.id != first.message.id
    assert "= **6**" in (await table.bob.click(again, "Roll again")).text


async def test_names_come_from_the_active_or_the_named_character(table):
    assert "/character create" in (await table.ann.slash("roll", dice="1d8+str")).text
    assert "Did you mean `str`" in (await table.ann.slash("roll", dice="1d8+strr")).text
    await seat_with(table.ann, "Rogal", score=15)
    table.script(3, 3, 4)
    assert "= **5**" in (await table.ann.slash("roll", dice="1d8+str")).text
    for_her = await table.gm.slash("roll", dice="1d8+str.score", character="Rogal")
    assert "Rogal" in for_her.text and "= **18**" in for_her.text
    assert "= **19**" in (await table.gm.click(for_her, "Roll again")).text
    assert (await table.bob.click(for_her, "Roll again")).refused


async def test_a_secret_roll_is_revealed_once_as_it_fell(table):
    table.script(77, 12)
    hidden = await table.ann.slash("roll", dice="1d100", secret=True)
    assert hidden.private and (await table.ann.click(hidden, "Roll again")).private
    assert "**77**" in (await table.gm.slash("secrets")).text
    reveal = id_of(hidden, "Reveal")
    shown = await table.ann.click(hidden, "Reveal")
    assert not shown.private and "**77**" in text_of(shown.message)
    assert "Secret:" not in text_of(shown.message)
    assert (await table.ann.press_id(hidden, reveal)).refused


async def test_a_revealed_roll_keeps_its_file_of_totals(table):
    hidden = await table.ann.slash("roll", dice="20 1d1000000;" * 38, secret=True)
    totals = table.file(hidden)
    assert totals.count(b"\n") == 760
    assert table.file(await table.ann.click(hidden, "Reveal")) == totals


async def test_secrets_are_paged(table):
    for number in range(7):
        await table.ann.slash("roll", dice=f"1d6 # try {number}", secret=True)
    page = await table.gm.slash("secrets")
    assert "try 6" in page.text and page.text.count("try") == 5
    await table.gm.click(page, "Older")
    assert "try 0" in page.text and page.text.count("try") == 2 and page.labels == []


async def test_outside_a_server_rolls_and_odds_work_and_store_nothing(table):
    database, guest = table.bot.services.database, Caller(7, "Guest")
    made = (await database.write(guest, lambda tx: rolls.roll(tx, LONG, secret=True))).result
    assert made.ticket_id == 0 and 2 <= made.rolls[0].total <= 7
    plan, _ = await database.read(
        guest, lambda tx: checks.plan_for_odds(tx, None, Ask("dex"), None, None)
    )
    assert (plan.bonus, plan.target) == (10, 20)
    with pytest.raises(Refusal, match="needs a server"):
        await database.write(guest, lambda tx: rolls.roll(tx, "1d8+str"))
    counting = "SELECT (SELECT count(*) FROM journal) + (SELECT count(*) FROM things)"
    assert await database.read(guest, lambda tx: tx.connection.execute(counting).fetchone()) == (0,)


async def test_a_macro_is_rolled_by_name_and_only_by_its_owner(table):
    await table.ann.slash("macro save", name="Épée", dice="1d8")
    assert "It was `1d8`" in (await table.ann.slash("macro save", name="Epee", dice="1d20+2")).text
    await table.ann.slash("macro save", name="dex save", dice="1d4 # duck")
    for typed, faces, total in [
        ("ÉPÉE", [5], 7),
        ("epe", [5], 7),
        ("epee + 3", [5], 10),
        ("epee x2", [5], 14),
        ("epee adv", [5, 9], 11),
        ("dex save", [3], 3),
    ]:
        table.script(*faces)
        assert f"= **{total}**" in (await table.ann.slash("roll", dice=typed)).text, typed
    assert "can't add to it" in (await table.ann.slash("roll", dice="dex save + 1")).text
    assert "Did you mean" in (await table.ann.slash("roll", dice="eppe")).text
    assert (await table.bob.slash("roll", dice="epee")).refused
    assert await table.ann.complete("roll", "dice", "e") == ["Epee", "dex save"]
    await table.ann.slash("macro remove", name="epee")
    listed = await table.ann.slash("macro list")
    assert listed.private and "dex save" in listed.text and "Epee" not in listed.text


async def test_a_macro_that_could_not_work_is_refused(table):
    bad = [("d20", "1d6"), ("str", "1d6"), ("5", "1d6"), ("axe", "1d20+"), ("axe", "sword")]
    for name, text in bad:
        assert (await table.ann.slash("macro save", name=name, dice=text)).refused, name
    assert "none" in (await table.ann.slash("macro list")).text


async def test_the_most_macros_are_all_listed(table):
    await table.arrange(lambda tx: [macros.save(tx, f"m{n:03}", LONG) for n in range(MOST_MACROS)])
    assert "limit is 100" in (await table.gm.slash("macro save", name="more", dice="1d6")).text
    page = await table.gm.slash("macro list")
    seen = page.text
    while "m099" not in seen:
        await table.gm.click(page, "Next")
        seen += page.text
    assert all(seen.count(f"m{n:03}") == 1 for n in range(MOST_MACROS))


async def test_a_gm_sees_all_of_a_secret_roll_on_a_table(table):
    table.script(*[2] * 6)
    await table.ann.slash("table roll", name="Mishaps", times=6, secret=True)
    assert (await table.gm.slash("secrets")).text.count("on **Mishaps**") == 6
    assert "none in this channel" in (await table.bob.slash("secrets")).text


async def test_what_follows_a_macro_joins_its_dice(table):
    await seat_with(table.ann, "Rogal", score=15)
    for name, text in {"dex save": "1d20+dex", "hit": "1d20+5 adv", "stats": "6x 4d6k3"}.items():
        await table.ann.slash("macro save", name=name, dice=text)
    for typed, total in [("dex save vs poison", 12), ("hit+2", 18), ("dex save x-ray", 12)]:
        table.script(10, 11)
        assert f"= **{total}**" in (await table.ann.slash("roll", dice=typed)).text
    assert "can't add to it" in (await table.ann.slash("roll", dice="stats x2")).text
    assert "use /check" in (await table.ann.slash("roll", dice="wis save")).text


async def test_odds_name_a_usual_range_only_where_totals_bunch(table):
    assert "of rolls are" not in (await table.ann.slash("odds roll", dice="1d20")).text
    assert "94.4% of rolls are 3 to 11" in (await table.ann.slash("odds roll", dice="2d6")).text


async def test_a_macro_is_dice_for_every_command(table):
    await seat_with(table.ann, "Rogal", score=10)
    await table.ann.slash("macro save", name="smash", dice="1d4+1")
    table.script(1, 1, 2, 3)
    assert "1d4 (1) + 1 = **2**" in (await table.ann.slash("damage", amount="smash")).text
    assert "= **4**" in (await table.ann.slash("heal", amount="2*smash")).text
    assert "2 rolls" in (await table.ann.slash("roll", dice="2 smash")).text
    assert "(1d4+1)" in (await table.ann.slash("odds roll", dice="2*smash")).text
    for weapon in ("smash", "2*smash", "1d6+smash", "(level)d4"):
        for command in ("odds attack", "attack"):
            reply = await table.ann.slash(command, weapon=weapon)
            assert not reply.refused and "d4" in reply.text, reply.text
