"""Denominations and worth, through /item, the sheet and its file."""

import pytest

from bot.play import access
from bot.play.adventuring import game_time
from bot.rules.sheets import coins
from bot.rules.sheets.character import Condition
from bot.rules.sheets.items import Item
from tests.support.undoing import take_back


async def purse(table, name="Rogal"):
    return coins.purse_of(await table.character(name))


async def start(table, ruleset="glog"):
    await table.choose(ruleset, coins="denominations")
    await table.ann.create("Rogal")
    await table.bob.create("Mira")


async def test_a_classic_character_starts_with_copper(table):
    await table.choose("classic")
    made = await table.ann.create("Rogal")
    [(key, count)] = (await purse(table)).items()
    assert key == "cp" and 1 <= count <= 10 and f"💰 {count} cp" in made.text


async def test_silver_goes_in_the_purse_and_fills_no_slot(table):
    await start(table)
    ann, before = table.ann, (await table.character("Rogal")).items
    assert "gains **35 sp**, and has 35 sp" in (await ann.slash("item add", name="35 silver")).text
    await ann.slash("item add", name="1,200 gp, 4cp")
    await ann.slash("item add", name="Copper", count=2)
    table.script(3, 4)
    await ann.slash("item add", name="2d6 sp")
    await ann.slash("item coins", amount=1, coin="Silver")
    await ann.slash("item coins", amount=5)
    assert "💰 1,205 gp, 43 sp, 6 cp" in (await ann.slash("sheet")).text
    assert (await table.character("Rogal")).items == before
    assert await ann.complete("item coins", "coin") == ["Gold", "Silver", "Copper"]


async def test_spending_and_giving_make_change(table):
    await start(table)
    ann = table.ann
    await ann.slash("item add", name="2 gp")
    assert "and has 1 gp, 9 sp, 7 cp" in (await ann.slash("item use", name="3 cp")).text
    assert "and has 9 sp, 7 cp" in (await ann.slash("item drop", name="10 sp")).text
    given = await ann.slash("item give", name="copper", count=15, to="Mira")
    assert "gives **15 cp** to **Mira**, and has 8 sp, 2 cp left" in given.text
    assert await purse(table, "Mira") == {"cp": 15}
    await take_back(table.gm)
    assert (await purse(table), await purse(table, "Mira")) == ({"sp": 9, "cp": 7}, {})


async def test_bad_amounts_are_refused(table):
    await start(table)
    await table.ann.slash("item add", name="9 sp")
    for command, options, reason in [
        ("item coins", {"amount": -1}, "has only 9 sp, not 1 gp"),
        ("item coins", {"amount": 1, "coin": "pp"}, "Use Gold, Silver or Copper"),
        ("item drop", {"name": "sp"}, "Say how many"),
        ("item add", {"name": "0 sp"}, "at least 1"),
        ("item add", {"name": "3 gp 5 sp", "count": 2}, "leave `count` out"),
        ("item add", {"name": "3 gems worth 30 gp in all"}, "the worth of one"),
        ("item add", {"name": "Gem", "worth": "lots"}, "no amount of coins"),
        ("item add", {"name": "Gem worth 99999999 gp"}, "at most 10,000,000 gp"),
    ]:
        answer = await table.ann.slash(command, **options)
        assert answer.refused and reason in answer.text, answer.text
    assert await purse(table) == {"sp": 9}


async def test_turning_denominations_on_and_off_loses_nothing(table):
    await table.choose("glog")
    ann = table.ann
    await ann.create("Rogal")
    await ann.slash("item coins", amount=12)
    await ann.slash("item add", name="Idol", worth="50 gold")
    assert "**Coins** in" in (await ann.slash("item coins", amount=3, coin="sp")).text
    await table.choose("glog", coins="denominations")
    await ann.slash("item add", name="35 sp")
    shown = (await ann.slash("item list")).text
    assert "12 gp, 35 sp" in shown and "Idol · worth 50 gp" in shown
    await table.choose("glog", coins="one")
    await ann.slash("item use", name="5 silver")
    shown = (await ann.slash("item list")).text
    assert "12 coins, 30 sp" in shown and "Idol · worth 50 coins" in shown


async def test_things_of_unlike_worth_stay_apart(table):
    await start(table)
    for name in ("Opal worth 10 gp", "Opal worth 50 gp", "2 opals worth 50 gp", "Opal"):
        await table.ann.slash("item add", name=name)
    added = await table.ann.slash("item add", name="silver mirror worth 50 gp")
    assert "gains **silver mirror**, worth 50 gp" in added.text and await purse(table) == {}
    edited = await table.ann.slash("item edit", name="mirror", worth="5 sp")
    assert "It is worth 5 sp" in edited.text
    shown = (await table.ann.slash("item list")).text
    assert "Opal ×2 · worth 10 gp each" in shown and "Opal (2) ×3 · worth 50 gp each" in shown


async def test_the_editor_sets_the_whole_purse(table):
    await start(table)
    ann = table.ann
    await ann.slash("item add", name="9 cp")
    panel = await ann.slash("character edit")
    saved = await ann.submit(await ann.click(panel, "Purse"), purse="3 gp, 5 silver")
    assert "Purse: 9 cp → **3 gp, 5 sp**" in saved.text
    await ann.submit(await ann.click(panel, "Purse"), purse="")
    wrong = await ann.submit(await ann.click(panel, "Purse"), purse="3 pp")
    assert "no amount of coins" in wrong.text and await purse(table) == {"": 3, "sp": 5}


async def test_the_sheet_shows_xp_and_offers_a_level_that_is_due(table):
    await start(table, "classic")
    sheet = await table.ann.slash("sheet")
    assert "XP **0** of" in sheet.text and "Level up" not in sheet.labels
    await table.arrange(lambda tx: setattr(access.find_character(tx, "Rogal"), "xp", 5000))
    assert "Level up" in (await table.ann.slash("sheet")).labels


async def test_a_file_carries_xp_small_coins_and_worth(table):
    await start(table, "classic")
    await table.ann.slash("item add", name="3 gp, 35 sp")
    await table.ann.slash("item add", name="Idol worth 50 gp")
    await table.arrange(lambda tx: setattr(access.find_character(tx, "Rogal"), "xp", 150))
    file = table.file(await table.ann.slash("character export")).replace(b"Rogal", b"Twin")
    await table.cat.slash("character import", file=("twin.json", file))
    old, new = await table.character("Rogal"), await table.character("Twin")
    assert (new.xp, new.coins, new.small_coins, new.items) == (150, 3, old.small_coins, old.items)
    assert new.small_coins["sp"] == 35 and new.items[-1].worth == 5000


async def test_a_file_keeps_the_time_that_a_condition_has_left(table):
    def poison(tx):
        timed = Condition(name="Poisoned", ends_at=game_time.now(tx) + 30)
        access.find_character(tx, "Rogal").conditions.append(timed)

    await start(table, "classic")
    await table.arrange(poison)
    file = table.file(await table.ann.slash("character export")).replace(b"Rogal", b"Twin")
    await table.arrange(lambda tx: game_time.advance(tx, 120))
    await table.cat.slash("character import", file=("twin.json", file))
    [poisoned] = (await table.character("Twin")).conditions
    assert poisoned.ends_at == await table.look(game_time.now) + 30


async def test_coins_held_as_items_move_to_the_purse_once_denominations_are_on(table):
    await table.choose("glog")
    ann = table.ann
    await ann.create("Rogal")
    before = (await table.character("Rogal")).items
    for name in ("35 sp", "35 sp", "4 copper pieces"):
        await ann.slash("item add", name=name)
    await ann.slash("item add", name="silver", count=30)
    assert await purse(table) == {}
    await table.choose("glog", coins="denominations")
    spent = await ann.slash("item coins", amount=-5, coin="sp")
    assert "**100 sp, 4 cp** moved from the items to the purse" in spent.text
    assert await purse(table) == {"sp": 95, "cp": 4}
    assert (await table.character("Rogal")).items == before
    await take_back(ann)
    assert await purse(table) == {}
    await ann.slash("item use", name="silver", count=5)
    assert await purse(table) == {"sp": 95, "cp": 4}


@pytest.mark.parametrize(
    "fields",
    [
        {"note": "Cursed"},
        {"effect": "+1 checks"},
        {"damage": "1d4"},
        {"worth": 5},
        {"slots": 3},
        {"count": 1},
        {"name": "sp (30)"},
        {"name": "Bag of 30 sp"},
        {"name": "9999 sp", "count": 1_000_000},
    ],
)
async def test_an_item_that_may_be_more_than_coins_stays_and_is_named(table, fields):
    await start(table)
    item = Item(**{"name": "Silver", "count": 30} | fields)
    await table.arrange(lambda tx: access.find_character(tx, "Rogal").items.append(item))
    refused = await table.ann.slash("item coins", amount=-5, coin="sp")
    assert f"{item.label()} is an item, not coins" in refused.text
    await table.ann.slash("item coins", amount=1)
    assert item in (await table.character("Rogal")).items and await purse(table) == {"": 1}


async def test_with_nothing_turned_on_a_worth_is_only_part_of_the_name(table):
    await table.choose("glog")
    await table.bob.create("Brakka")
    await table.bob.slash("item add", name="gem worth 50 gp")
    item = (await table.character("Brakka")).items[-1]
    assert (item.name, item.slots, item.worth) == ("gem worth 50 gp", 1, 0)
