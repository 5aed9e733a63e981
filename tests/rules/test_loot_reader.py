import pytest

from bot.rules.errors import Refusal
from bot.rules.rulesets.catalogue import resolve
from bot.rules.treasure.loot_reader import read
from tests.support.dice import Scripted

RULES = resolve("glog", chosen=(("coins", "denominations"),))
GP = ""


def loot(text, rules=RULES):
    pile = read(text, rules, Scripted(3, 4, 5))
    return pile.coins, [(each.name, each.count, each.worth) for each in pile.items]


@pytest.mark.parametrize(
    ("text", "coins"),
    [
        ("1,200 gp", {GP: 1200}),
        ("3d6x10 gold", {GP: 120}),
        ("2d6 × 1,000 cp", {"cp": 7000}),
        ("3d6gp", {GP: 12}),
        ("1d6 + 2 gp", {GP: 5}),
        ("d100 silver pieces", {"sp": 3}),
        ("a gold coin", {GP: 1}),
        ("120gp and 35sp", {GP: 120, "sp": 35}),
        ("120 gp 35 sp", {GP: 120, "sp": 35}),
        ("120 gp + 3 gp", {GP: 123}),
        ("120 gold, 200 silver,300 cp, and 4 copper.", {GP: 120, "sp": 200, "cp": 304}),
        ("- 5 GP\n- 6 SP; nothing else", {GP: 5, "sp": 6}),
    ],
)
def test_coins(text, coins):
    assert loot(text) == (coins, [])


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("a gem (50gp)", [("Gem", 1, 5000)]),
        ("a 50 gp gem", [("Gem", 1, 5000)]),
        ("gem (1d6x10 gp)", [("Gem", 1, 3000)]),
        ("100 gp worth of silk", [("silk", 1, 10000)]),
        ("mirror, worth 5 gp 3 sp", [("mirror", 1, 530)]),
        ("3 gems, 50 gp each", [("Gem", 3, 5000)]),
        ("rope, 2 gems worth 5 gp each", [("Rope", 1, 0), ("Gem", 2, 500)]),
        ("4 gems worth 100 gp in all", [("Gem", 4, 2500)]),
        ("3 gems worth 100 gp in all", [("3 gems", 1, 10000)]),
        ("1d4 gems worth 1d6x10 gp each", [("Gem", 4, 3000)]),
        ("2 gold rings", [("gold rings", 2, 0)]),
        ("30 old coins worth 2 gp each", [("old coins", 30, 200)]),
        ("two potions and a dozen eggs", [("Potion", 2, 0), ("eggs", 12, 0)]),
        ("rope and lantern", [("Rope", 1, 0), ("Lantern", 1, 0)]),
        ("mortar and pestle", [("mortar and pestle", 1, 0)]),
        ("black and white pearl worth 1,000 gp", [("black and white pearl", 1, 100000)]),
        ("mirror worth 50 gp and idol", [("mirror", 1, 5000), ("idol", 1, 0)]),
        ("a 10 foot pole", [("10 foot pole", 1, 0)]),
        ("Sword (1d8)", [("Sword (1d8)", 1, 0)]),
        ("Empty bottle", [("Empty bottle", 1, 0)]),
        ("1,200 arrows", [("Arrow", 1200, 0)]),
        ("Potion: heals 1d8, and tastes foul", [("Potion", 1, 0)]),
    ],
)
def test_items(text, items):
    assert loot(text) == ({}, items)


@pytest.mark.parametrize("rules", [RULES, resolve("glog")])
def test_a_whole_list_needs_no_denominations(rules):
    assert loot("120 gp, 35 sp, 2d6 arrows, silver mirror worth 50 gp", rules) == (
        {GP: 120, "sp": 35},
        [("Arrow", 7, 0), ("silver mirror", 1, 5000)],
    )


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        (["30 gold in a bag", "a pouch with 30 gp", "gem 50gp", "120 gp each"], "coins or a worth"),
        (["1.5 gp", "-5 gp", "2k gp", "1 200 gp", "10-60 gp", "fifty gold"], "coins or a worth"),
        (["50 gp (500 sp)", "5 gp, 2 gems each"], "coins or a worth"),
        (["1,20 gp", "120", "1-6 gems", "25% chance of a gem", "2 dozen eggs"], "whole number"),
        (["4d6k3 gems", "1d8 sword", "-3 arrows"], "whole number"),
        (["10 pp", "5 platinum pieces", "gold", "30 old gold coins"], "Coins are a number"),
        (["mirror worth 50", "mirror worth a lot"], "A worth is in coins"),
        (["Chest: 120 gp"], "What follows a colon"),
        (["Nothing.", "0 gp", " , "], "no loot in that"),
        (["Fatigue"], "burden"),
        (["long " * 13], "60 characters"),
        (["idol worth 99999999 gp"], "at most"),
        (
            ["99999999999 gp", "2000000 arrows", "x" * 2001, "rope," * 51, "abc. " * 51],
            "The limit is",
        ),
        ([", ".join(f"idol {letter}" for letter in "abcdefghijklmnopqrstuvwxyz")], "limit is 25"),
    ],
)
def test_what_is_in_doubt_is_refused(texts, reason):
    for text in texts:
        with pytest.raises(Refusal, match=reason):
            loot(text)
