"""/stash."""

import asyncio

import pytest

from bot.play import access
from bot.play.treasure import stash
from bot.rules.errors import Refusal
from bot.rules.sheets import coins
from bot.rules.sheets.character import MOST_ITEMS
from bot.rules.sheets.items import Item
from tests.support.table import text_of
from tests.support.undoing import take_back


@pytest.fixture
async def card(table):
    await table.choose("variant", coins="denominations")
    await table.ann.create("Rogal")
    await table.bob.create("Mira")
    for name in ("10 gp", "5 torches", "Idol worth 50 gp", "Fatigue"):
        await table.ann.slash("item add", name=name)
    return (await table.ann.slash("stash")).message


async def move(seat, card, label, **boxes):
    return await seat.submit(await seat.click(card, label), **boxes)


async def counts(table, name=None):
    holder = await (table.character(name) if name else table.look(stash.current))
    return {item.name: item.count for item in holder.items}


async def test_one_puts_in_and_another_takes_out(table, card):
    assert "Empty." in text_of(card)
    put = await move(table.ann, card, "Put in", coins="25 sp", items="3 torches, idol")
    assert "**Rogal** puts **25 sp**, **Torch** ×3 and **Idol** in the stash" in put.text
    assert "Idol · worth 50 gp" in put.text and not put.private
    assert coins.purse_of(await table.character("Rogal")) == {"": 7, "sp": 5}
    await table.restart()
    await table.bob.select(put, "Take one", "Torch ×3")
    await move(table.bob, put, "Take out", coins="1 gp", items="all torches\nIdol")
    assert await counts(table, "Mira") == {"Sword": 1, "Torch": 3, "Idol": 1}
    await move(table.bob, put, "Take out", coins="all")
    assert coins.purse_of(await table.character("Mira")) == {"": 1, "sp": 15}
    assert (await table.look(stash.current)).coins == await counts(table) == {}
    recap = await table.gm.slash("recap")
    assert "Mira takes 15 sp from the stash" in table.file(recap).decode().replace("**", "")


async def test_my_items_puts_in_whole_stacks_and_undo_takes_them_back(table, card):
    before = await table.character("Rogal")
    menu = await table.ann.click(card, "My items")
    assert menu.private
    put = await table.ann.select(menu, "Put in", "Torch ×5", "Sword")
    assert not put.private and await counts(table) == {"Torch": 5, "Sword": 1}
    assert not any(item.equipped for item in (await table.look(stash.current)).items)
    await take_back(table.gm)
    assert await counts(table) == {} and await table.character("Rogal") == before


@pytest.mark.parametrize(
    ("boxes", "reason"),
    [
        ({}, "moves nothing"),
        ({"coins": "11 gp"}, "has only 10 gp, not 11 gp"),
        ({"coins": "lots"}, "no amount of coins"),
        ({"coins": "1", "items": "idol, 6 torches"}, "has only 5"),
        ({"items": "idol, idol"}, "named twice"),
        ({"items": "fatigue"}, "can't be handed over"),
        ({"items": "piano"}, "nothing like it"),
        ({"items": "a," * 11}, "limit is 10"),
    ],
)
async def test_a_refused_form_moves_nothing_and_can_be_fixed(table, card, boxes, reason):
    before = await table.character("Rogal")
    answer = await move(table.ann, card, "Put in", **boxes)
    assert answer.refused and reason in answer.text
    assert await table.character("Rogal") == before and await counts(table) == {}
    fixed = await move(table.ann, answer, "Fix it", coins="2", items="")
    assert "💰 **2 gp**" in fixed.text and not fixed.private


async def test_only_the_living_of_the_party_take_from_it(table, card):
    put = await move(table.ann, card, "Put in", coins="5", items="idol")
    assert "no active character" in (await table.eve.select(put, "Take one", "Idol")).text
    assert "not yours" in (await table.eve.slash("stash", character="Mira")).text
    as_mira = await table.gm.slash("stash", character="Mira")
    assert "not yours" in (await table.ann.click(as_mira, "Take out")).text
    assert "**Mira** takes **1 gp**" in (await move(table.gm, as_mira, "Take out", coins="1")).text
    await table.arrange(lambda tx: setattr(access.find_character(tx, "Mira").body, "dead", True))
    assert "is dead" in (await table.bob.select(put, "Take one", "Idol")).text
    assert await counts(table) == {"Idol": 1}


async def test_a_menu_that_is_out_of_date_says_so_and_is_redrawn(table, card):
    put = await move(table.ann, card, "Put in", items="idol")
    other = await table.bob.slash("stash")
    await table.ann.select(put, "Take one", "Idol")
    late = await table.bob.select(other, "Take one", "Idol")
    assert late.refused and "no longer has that" in late.text and "Empty." in other.text
    assert "Idol" not in await counts(table, "Mira")


async def test_moves_at_once_make_and_lose_nothing(table, card):
    await move(table.ann, card, "Put in", coins="1 gp", items="all torches")
    ids = [(await table.character(name)).id for name in ("Rogal", "Mira")]

    def take(who):
        return table.arrange(lambda tx: stash.move_typed(tx, who, True, "7 cp", "torch"))

    done = await asyncio.gather(*map(take, ids * 4), return_exceptions=True)
    assert sum(isinstance(each, Refusal) for each in done) == 3
    assert (await table.look(stash.current)).coins == {"sp": 6, "cp": 5}
    sheets = [await table.character(name) for name in ("Rogal", "Mira")]
    assert sum(each.small_coins["cp"] for each in sheets) == 35
    assert sum(item.count for each in sheets for item in each.items if item.kind == "torch") == 5


async def test_nobody_eats_from_it(table, card):
    await table.arrange(lambda tx: stash.put_item(tx, Item(name="Ration", count=3)))
    await table.choose("glog")
    await table.cat.create("Sal")
    await table.cat.slash("item drop", name="Ration")
    assert "ration" in (await table.cat.slash("rest", kind="lunch")).text.lower()
    assert await counts(table) == {"Ration": 3}


async def test_a_full_stash_is_paged_and_refuses_more(table, card):
    def fill(tx):
        for number in range(MOST_ITEMS):
            stash.put_item(tx, Item(name=f"{number:*>60}", note="_" * 300, worth=999_999_999))

    await table.arrange(fill)
    shown = await table.ann.slash("stash")
    assert "Page 2 of" in (await table.ann.click(shown, "Next")).text
    assert "limit is 250" in (await move(table.ann, shown, "Put in", items="idol")).text
    assert "Idol" in await counts(table, "Rogal")


async def test_and_separates_things_except_within_a_name(table, card):
    for name in ("Mortar and pestle", "Bell, book and candle"):
        await table.ann.slash("item add", name=name)
    items = "2 Torches and 10 GP\nmortar and pestle & bell, book and candle, and idol"
    await move(table.ann, card, "Put in", items=items)
    wanted = {"Torch": 2, "Mortar and pestle": 1, "Bell, book and candle": 1, "Idol": 1}
    assert await counts(table) == wanted and (await table.look(stash.current)).coins == {"": 10}


async def test_all_moves_every_item_that_can_be_handed_over(table, card):
    pebbles = [Item(name=f"Pebble {number}") for number in range(12)]
    await table.arrange(lambda tx: access.find_character(tx, "Rogal").items.extend(pebbles))
    put = await move(table.ann, card, "Put in", items="All")
    assert "and 5 other items in the stash" in put.text
    assert await counts(table, "Rogal") == {"Fatigue": 1}
    await move(table.bob, put, "Take out", items="all")
    assert await counts(table) == {} and (await counts(table, "Mira"))["Torch"] == 5


async def test_plurals_stack_in_the_stash_and_fill_no_more_slots(table, card):
    await table.ann.slash("item add", name="Marble")
    await table.bob.slash("item add", name="12 marbles")
    await move(table.ann, card, "Put in", items="marble")
    await move(table.bob, card, "Put in", items="all marbles")
    [stack] = (await table.look(stash.current)).items
    assert (stack.count, stack.slots_filled) == (13, 2)
