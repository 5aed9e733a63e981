import random

import pytest

from bot.rules import dice
from bot.rules.bestiary import monster_lookup
from bot.rules.bestiary.mentions import find_mentions
from bot.rules.chance import Rng
from bot.rules.tables.table import built_in

NAMES = (
    *("Ogre", "wolf", "Giant Rat", "Ape, White", "Black Bear", "Dwarf (Monster)", "Man-at-arms"),
    *("Bandits", "Aurochs", "Doppelgänger", "goblin", "bear", "giant", "dragon", "knight"),
)


def read(text, names=NAMES):
    mentions, doubts = find_mentions(text, names)
    return [(each.name, each.count) for each in mentions], " ".join(doubts)


@pytest.mark.parametrize(
    ("text", "name", "count"),
    [
        ("7 goblins", "goblin", "7"),
        ("an ogre", "Ogre", "1"),
        ("Ogre (4 HD)", "Ogre", "1"),
        ("An ogre sleeps here", "Ogre", "1"),
        ("Goblins (4)", "goblin", "4"),
        ("goblin ×4", "goblin", "4"),
        ("4x goblin", "goblin", "4"),
        ("Goblins", "goblin", None),
        ("Goblins, 30' away", "goblin", None),
        ("30 feet away, goblins", "goblin", None),
        ("a pack of wolves", "wolf", None),
        ("a pack of 5 hungry wolves", "wolf", "5"),
        ("a pair of ogres", "Ogre", "2"),
        ("half a dozen bandits", "Bandits", "6"),
        ("a bandit", "Bandits", "1"),
        ("an aurochs", "Aurochs", "1"),
        ("twenty-five goblins", "goblin", "25"),
        ("2-8 goblins", "goblin", "2d4"),
        ("2 or 3 ogres", "Ogre", "1d2+1"),
        ("3 giant rats", "Giant Rat", "3"),
        ("Rat, Giant (7)", "Giant Rat", "7"),
        ("3 white apes", "Ape, White", "3"),
        ("Bear, Black (2)", "Black Bear", "2"),
        ("4 dwarves", "Dwarf (Monster)", "4"),
        ("3 men-at-arms", "Man-at-arms", "3"),
        ("2 doppelgangers", "Doppelgänger", "2"),
        ("a giant sleeping in a ditch", "giant", "1"),
        ("3 goblins with 20 gp", "goblin", "3"),
        ("Ogre · HD: 4 · Number: 2", "Ogre", "2"),
    ],
)
def test_a_plain_entry_is_read_with_no_doubt(text, name, count):
    assert read(text) == ([(name, count)], "")


def test_each_kind_keeps_its_own_number():
    assert read("3 goblins and their wolf") == ([("goblin", "3"), ("wolf", "1")], "")
    assert read("3 goblins riding wolves") == ([("goblin", "3"), ("wolf", None)], "")
    assert read("Goblins (4) led by an ogre") == ([("goblin", "4"), ("Ogre", "1")], "")


@pytest.mark.parametrize(
    "text",
    [
        "goblin tracks",
        "Tracks of 3 goblins",
        "a bear trap",
        "3 dead goblins",
        "3 giant spiders",
        "Spider, Giant (2)",
        "a giant flying squirrel",
        "a dragon-shaped cloud",
        "as big as a bear",
        "You can't bear the pain",
        "Sword +1, +3 vs dragons",
        "0 goblins",
        "-1 goblins",
    ],
)
def test_a_monster_that_is_only_spoken_of_is_left_out_and_reported(text):
    found, doubts = read(text)
    assert not found
    assert doubts.startswith("Not counted")


@pytest.mark.parametrize(
    ("text", "found", "doubt"),
    [
        ("3 goblins and their hyena", [("goblin", "3")], "Not counted: `their hyena`"),
        ("3 men riding wolves", [("wolf", None)], "Not counted: `3 men`"),
        ("2 goblins or 3 wolves", [("goblin", "2")], "Not counted: `3 wolves`"),
        ("2 goblin archers", [("goblin", "2")], "I took `2 goblin archers`"),
        ("a blue dragon", [("dragon", "1")], "I took `a blue dragon`"),
        ("Wolf, Dire (2)", [("wolf", "2")], "I took `Wolf, Dire`"),
        ("2 were-bears", [("bear", "2")], "I took `2 were-bears`"),
        ("2 packs of 5 wolves", [("wolf", "5")], "Check the number"),
        ("1 goblin per character", [("goblin", "1")], "may depend"),
        ("4 · Monster: Ogre", [("Ogre", "1")], "I didn't take `4`"),
        ("Ogre (1) · Cellar: Wolves (2)", [("Ogre", "1"), ("wolf", "2")], "every column"),
    ],
)
def test_a_guess_is_reported(text, found, doubt):
    assert read(text)[0] == found
    assert doubt in read(text)[1]


def test_the_campaigns_monster_is_meant_before_a_built_in_one():
    assert read("2 goblins", ("Goblin (Monster)", "goblin"))[0] == [("Goblin (Monster)", "2")]
    assert read("a dragon", ("Dragon (red)", "Dragon (blue)"))[0] == []


def test_no_built_in_table_sets_a_built_in_monster_on_the_party():
    names = tuple(block.name for block in monster_lookup.built_in())
    entries = [entry.text for table in built_in().values() for entry in table.entries]
    assert [text for text in entries if read(text, names)[0]] == []


def test_any_run_of_words_gives_counts_that_can_be_rolled():
    words = (
        "goblin wolves giant rat a of or to x dozen half pair 0 3 2d6 0d4 1-4 9-2 ( ) , : - · ² ٣"
    )
    chance = random.Random(17)
    for _ in range(1500):
        text = chance.choice([" ", " ", ""]).join(chance.choices(words.split(), k=6))
        for name, count in read(text)[0]:
            assert name in NAMES
            assert count is None or dice.roll_one(count, Rng()).total >= 0, text
