"""Purses, denominations and worth."""

import json
import random

import pytest

from bot.rules.errors import Refusal
from bot.rules.rulesets import house_rules_file
from bot.rules.rulesets.catalogue import resolve
from bot.rules.sheets import character_file, coins, gear, starting_gear
from bot.rules.sheets.character import MOST_COINS, CharacterSetup
from bot.rules.sheets.sheet import Sheet

CLASSIC, PLAIN = resolve("classic"), resolve("glog")


def house(*named, more='extends = "classic"'):
    listed = ", ".join(f'{{short = "{s}", name = "{n}", value = {v}}}' for s, n, v in named)
    return house_rules_file.read(f"{more}\n[inventory]\ncoins = [{listed}]".encode(), resolve)[0]


CROWNS = house(("d", "penny", 1), ("cr", "crown", 60), ("s", "shilling", 12), ("gr", "groat", 5))
SILVER = house(("sp", "silver", 10), ("cp", "copper", 1))


@pytest.mark.parametrize(
    ("typed", "rules", "purse"),
    [
        ("120 gp", CLASSIC, {"": 120}),
        ("1,200 Gold Pieces", CLASSIC, {"": 1200}),
        ("3gp, 5 silver and 2 coppers", CLASSIC, {"": 3, "sp": 5, "cp": 2}),
        ("3 gp 5 sp 1 gp", CLASSIC, {"": 4, "sp": 5}),
        ("5 coins", CLASSIC, {"": 5}),
        ("2 silver mirrors", CLASSIC, None),
        ("3 gp, 2 arrows", CLASSIC, None),
        ("1.5 gp", CLASSIC, None),
        ("1,20 gp", CLASSIC, None),
        ("-5 gp", CLASSIC, None),
        ("50 gp", PLAIN, {"": 50}),
        ("35 silver", PLAIN, None),
        ("2 crowns, 3 s, 4 pennies", CROWNS, {"": 2, "s": 3, "d": 4}),
        ("50 gp", CROWNS, None),
    ],
)
def test_reading_an_amount(typed, rules, purse):
    assert coins.parse(typed, rules) == purse


@pytest.mark.parametrize(
    ("purse", "price", "left"),
    [
        ({"": 1}, {"cp": 3}, "9 sp, 7 cp"),
        ({"": 1, "sp": 9}, {"sp": 3}, "1 gp, 6 sp"),
        ({"sp": 25}, {"": 2}, "5 sp"),
        ({"": 1, "cp": 40}, {"sp": 3}, "1 gp, 10 cp"),
        ({"": 1, "sp": 2, "cp": 25}, {"sp": 5}, "7 sp, 25 cp"),
    ],
)
def test_paying_makes_change(purse, price, left):
    assert coins.format_coins(coins.pay(purse, price, CLASSIC, "Sal"), CLASSIC) == left


@pytest.mark.parametrize("rules", [CLASSIC, CROWNS, SILVER, PLAIN], ids=range(4))
def test_a_payment_takes_exactly_its_price_or_is_refused(rules):
    rng = random.Random(17)
    for _ in range(500):
        purse, price = (
            coins.add({key: rng.choice([0, 0, 1, 2, 7, 30]) for key in coins.rates(rules)})
            for _ in range(2)
        )
        due = coins.value(purse, rules) - coins.value(price, rules)
        if due < 0:
            with pytest.raises(Refusal, match="Sal has only"):
                coins.pay(purse, price, rules, "Sal")
        else:
            assert coins.value(coins.pay(purse, price, rules, "Sal"), rules) == due


def test_coins_of_other_rules_are_kept_and_buy_nothing():
    purse = {"": 1, "sp": 30}
    assert coins.format_coins(purse, CROWNS) == "1 cr, 30 sp"
    assert coins.pay(purse, {"s": 1}, CROWNS, "Sal") == {"s": 4, "sp": 30}
    assert coins.pay(purse, coins.parse("5 SP", CROWNS, purse), CROWNS, "Sal") == {"": 1, "sp": 25}
    with pytest.raises(Refusal, match="has only 1 cr, 30 sp, not 31 sp"):
        coins.pay(purse, {"sp": 31}, CROWNS, "Sal")
    assert coins.pay(purse, {"": 30}, SILVER, "Sal") == {"": 1}


@pytest.mark.parametrize(
    ("money", "typed"), [("pennies", "1 penny"), ("bits of tin", "1 bit of tin")]
)
def test_one_kind_of_money_is_known_in_the_singular(money, typed):
    file = f'extends = "glog"\n[inventory]\nmoney = "{money}"'.encode()
    assert coins.parse(typed, house_rules_file.read(file, resolve)[0]) == {"": 1}


def test_a_purse_has_a_limit():
    with pytest.raises(Refusal, match="1,000,000,000 coins in a purse"):
        coins.add({"sp": MOST_COINS}, {"sp": 1})


@pytest.mark.parametrize(
    ("named", "reason"),
    [
        ([("gp", "gold", 10)], "a value of 1"),
        ([("a", "ant", 1), ("b", "bee", 1)], "the same value"),
        ([("a", "ant", 1), ("b", "Ants", 2)], "the same name"),
        ([("2p", "tuppence", 1)], "short"),
        ([("a", "ant", 0)], "value"),
        ([], "inventory.coins"),
    ],
)
def test_house_coins_are_validated(named, reason):
    with pytest.raises(Refusal, match=reason):
        house(*named)


def test_house_coins_need_denominations_and_survive_an_export():
    with pytest.raises(Refusal, match="denominations = true"):
        house(("a", "ant", 1), more='extends = "glog"')
    assert house_rules_file.read(house_rules_file.write(CROWNS).encode(), resolve)[0] == CROWNS


@pytest.mark.parametrize(
    ("typed", "name", "count", "worth"),
    [
        ("silver mirror worth 50 gp", "silver mirror", 1, 5000),
        ("Idol (worth 1,200 gp)", "Idol", 1, 120_000),
        ("3 gems, worth 2 gp 5 sp each", "Gem", 3, 250),
        ("Ring worth 12", "Ring", 1, 1200),
        ("A life worth 2 men", "A life worth 2 men", 1, 0),
    ],
)
def test_a_typed_worth_is_the_same_with_denominations_on_or_off(typed, name, count, worth):
    with_xp = house_rules_file.read(b'extends = "glog"\n[treasure]\nxp = true', resolve)[0]
    for rules in CLASSIC, with_xp:
        item = gear.make_item(typed, rules)
        assert (item.name, item.count, item.worth) == (name, count, worth)


def test_a_worth_is_part_of_the_name_with_neither_xp_nor_denominations():
    item = gear.make_item("Idol worth 50 gp", PLAIN)
    assert (item.name, item.worth) == ("Idol worth 50 gp", 0)


def test_a_class_kits_coins_go_in_the_purse_and_leave_with_the_class():
    sheet = Sheet.average("Sal", CLASSIC)
    character = sheet.character
    character.setup, character.small_coins = CharacterSetup(), {"cp": 4}
    starting_gear.give_class_kit(sheet, ["10 copper", "2 gp, 5 sp", "Gold worth 3 gp"])
    assert coins.purse_of(character) == {"": 2, "sp": 5, "cp": 14}
    assert [item.worth for item in character.items] == [300]
    starting_gear.give_class_kit(sheet, ["Rope"])
    assert coins.purse_of(character) == {"cp": 4}


def test_every_coin_counts_towards_a_slot():
    file = b'extends = "classic"\n[inventory]\ncoins_a_slot = 100'
    sheet = Sheet.average("Sal", house_rules_file.read(file, resolve)[0])
    coins.gain(sheet.character, {"": 60, "sp": 90, "cp": 55})
    assert sheet.slots_used == 2


def test_a_file_may_spell_its_small_coins_in_full():
    tree = json.loads(character_file.write(Sheet.average("Sal", CLASSIC).character))
    tree |= {"coins": 1, "small_coins": {"Silver": "3", "SP": 4, "gp": 2, "shells": 9}}
    parsed = character_file.read(json.dumps(tree).encode())
    character_file.validate_and_fill(Sheet(parsed.character, CLASSIC), parsed.stated, random)
    assert coins.purse_of(parsed.character) == {"": 3, "sp": 7, "shells": 9}
