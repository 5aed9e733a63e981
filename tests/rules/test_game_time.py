import pytest

from bot.rules.adventuring import encounter_die
from bot.rules.adventuring.game_time import DAY, HOUR, GameTime, format_duration, format_time
from bot.rules.rulesets.time_rules import TimeRules
from bot.rules.sheets import item_kinds


@pytest.mark.parametrize(
    ("minutes", "morning"),
    [(0, "Day 1, 06:00"), (6 * HOUR, "Day 2, 06:00"), (DAY - 1, "Day 2, 06:00")],
)
def test_the_next_morning(minutes, morning):
    assert format_time(GameTime(minutes=minutes).next_morning(TimeRules())) == morning


def test_durations():
    said = [format_duration(each) for each in (0, 59, 80, DAY + HOUR)]
    assert said == ["0 min", "59 min", "1 h 20 min", "1 day 1 h"]


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("lantern", "Lantern; Oil lamp; Bullseye lantern (lit); Lantern, hooded; Lantern of Ur"),
        ("oil", "Oil; Flask of oil; Flasks of lamp oil; Oil (flask); Lantern oil; Oil, 1 pint"),
        ("", "Snake oil; Oil of slipperiness; Broken lantern; Oil painting; Empty oil flask; ("),
    ],
)
def test_lanterns_and_oil_are_known_by_name(kind, names):
    assert {item_kinds.used_as(name, "") for name in names.split("; ")} == {kind}
    assert item_kinds.used_as("Lantern", item_kinds.OTHER) == item_kinds.OTHER


@pytest.mark.parametrize(
    ("omen", "entries"),
    [
        ("encounter", "Encounter; **Encounter:** roll; A random encounter; Wandering monsters"),
        ("light", "Light dims; The torches gutter"),
        ("nothing", "No encounter; Signs of an encounter; Lightning; A distant light"),
    ],
)
def test_how_a_stand_in_for_the_die_is_read(omen, entries):
    assert set(map(encounter_die.read_entry, entries.split("; "))) == {omen}
