import pytest

from bot.rules.adventuring.entry_treasure import treasure_in
from tests.support.checks import bare_sheet


@pytest.mark.parametrize(
    ("entry", "treasure"),
    [
        ("3 goblins", ""),
        ("3 hyenas", ""),
        ("2 goblins guarding a door", ""),
        ("3 goblins with their wolf", ""),
        ("3 goblins with 20 gp, arguing", "20 gp"),
        ("3 goblins and 1,200 sp", "1,200 sp"),
        ("Goblins (20 gp)", "20 gp"),
        ("Goblins (carrying 9 gp)", "9 gp"),
        ("Goblins (carrying 9 gp) and a wolf", "9 gp"),
        ("A pedlar with 20 gp and a lamp", "20 gp, a lamp"),
        ("A wolf asleep on a mirror, worth 50 gp", "a mirror, worth 50 gp"),
        ("2 goblins carrying a sword (1d8) and a wounded wolf", "a sword (1d8)"),
        ("2 goblins · Treasure: rope, 3 gems", "rope, 3 gems"),
    ],
)
def test_only_the_treasure_of_an_entry_is_offered_as_loot(entry, treasure):
    assert treasure_in(entry, ("goblin", "wolf"), bare_sheet("classic").rules) == treasure
