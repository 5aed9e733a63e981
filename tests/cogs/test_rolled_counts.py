import pytest

from bot.rules.classes.character_class import CharacterClass, Template
from bot.rules.rulesets.catalogue import resolve
from bot.rules.sheets import creation, gear
from tests.support.dice import Scripted
from tests.support.fights import monsters


@pytest.mark.parametrize(
    ("typed", "name", "count"),
    [
        ("2d6 arrows", "arrow", 7),
        ("Arrows (2d6)", "arrow", 7),
        ("Idol x2d6", "idol", 7),
        ("d6 garlic", "garlic", 3),
        ("2d6 x 10 gold", "gold", 70),
        ("1d4+1 torches", "torch", 4),
        ("Sword (1d8)", "sword (1d8)", 1),
    ],
)
def test_dice_for_a_count_are_rolled(typed, name, count):
    counted, _ = gear.roll_count(typed, rules := resolve("glog"), Scripted(3, 4))
    item = gear.make_item(counted, rules)
    assert (item.name.lower().removesuffix("s"), item.count) == (name, count)


def test_a_class_kit_is_rolled():
    archer = CharacterClass(name="Archer", items=["2d1 marbles"], templates=[Template()] * 4)
    made = creation.create("Ann", resolve("glog"), Scripted(), chosen=archer)
    assert ("marbles", 2) in [(each.name, each.count) for each in made.sheet.character.items]
    assert any("marbles: 2d1" in line for line in made.lines)


async def test_the_reply_shows_the_roll(table):
    await table.ann.slash("character create", name="Ann")
    table.script(3, 4)
    text = (await table.ann.slash("item add", name="2d6 arrows")).text
    assert "×7" in text and "2d6 (3, 4) = **7**" in text
    assert "leave `count` out" in (await table.ann.slash("item add", name="d6 pegs", count=2)).text


async def test_a_fight_gets_each_kind(table):
    await table.gm.slash("combat start", foes="2d1 goblins, Ogre 4 HD, hi STR, club 1d10/1d10")
    found = [(each.name, each.monster.hd) for each in await monsters(table)]
    assert found == [("goblin 1", 1), ("goblin 2", 1), ("Ogre", 4)]


@pytest.mark.parametrize(("face", "result"), [(1, "−1, but at least **1**"), (3, "**1**")])
def test_a_count_that_is_raised_to_one_says_so(face, result):
    counted, [line] = gear.roll_count("1d4-2 gems", resolve("glog"), Scripted(face))
    assert counted == "1 gems" and line.endswith(f"− 2 = {result}")
