import pytest

from bot.rules.adventuring import durations
from bot.rules.adventuring.durations import Clock, Duration
from bot.rules.errors import Refusal
from bot.rules.magic import spell_duration
from bot.rules.magic.spell_text import SpellTextFiller
from bot.rules.magic.starter_spells import built_in_spells
from bot.rules.rulesets.time_rules import TimeRules

RULES = TimeRules(enabled=True)
NOON = Clock(12 * 60, RULES)


def minutes(count):
    return Duration(minutes=count)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("10 min", minutes(10)),
        ("2 Turns", minutes(20)),
        ("an hour", minutes(60)),
        ("2h", minutes(120)),
        ("1 hour and 30 minutes", minutes(90)),
        ("1 watch", minutes(360)),
        ("for two days", minutes(2880)),
        ("1 week", minutes(10_080)),
        ("1 month", minutes(43_200)),
        ("1,000 minutes", minutes(1000)),
        ("3 rounds", Duration(rounds=3)),
    ],
)
def test_a_typed_duration(typed, expected):
    assert durations.read_typed(typed, RULES) == expected


@pytest.mark.parametrize(
    "typed", ["10", "0 hours", "-2 hours", "1.5 hours", "2-3 days", "1 hour 2 rounds", "am", "soon"]
)
def test_what_is_in_doubt_is_refused(typed):
    with pytest.raises(Refusal, match="is not a duration"):
        durations.read_typed(typed, RULES)


@pytest.mark.parametrize("typed", ["1001 rounds", "10001 days", "999999999 years"])
def test_a_duration_has_a_limit(typed):
    with pytest.raises(Refusal, match="The limit is 1,000 rounds or 10,000 days"):
        durations.read_typed(typed, RULES)


def test_turns_and_mornings_are_the_rulesets():
    rules = TimeRules(turn_minutes=15, morning_hour=8)
    assert durations.read("2 turns", rules) == minutes(30)
    assert [Clock(now, rules).morning() for now in (479, 480)] == [480, 1920]


@pytest.mark.parametrize(
    ("stated", "text", "expected"),
    [
        ("up to 7 hours", "", minutes(420)),
        ("6 hours >6 permanent", "", minutes(360)),
        ("7 hours >6 permanent", "", None),
        ("2 days, or, if 12 > 12, permanent (unless cured)", "", minutes(2880)),
        ("3 days, or, if 13 > 12, permanent", "", None),
        ("2 hours  / concentration+1 minute", "", minutes(120)),
        ("concentration / concentration+1 minute", "", None),
        ("10 min / permanent", "", None),
        ("0", "It is stunned for 2 rounds.", None),
        ("", "It is stunned for 2 rounds.", Duration(rounds=2)),
        ("", "You fly for the next hour.", minutes(60)),
        ("", "It glows until dawn.", minutes(18 * 60)),
        ("", "It sleeps for 2 hours, and yawns for a day.", None),
        ("", "It burns for 1 round per level.", None),
        ("", "It lasts 1.5 hours.", None),
        ("", "You may run for 30 m.", None),
        ("", "Food for 3 days' march.", None),
    ],
)
def test_a_spells_duration(stated, text, expected):
    assert spell_duration.read(stated, text, False, NOON) == expected


def test_concentration_outlasts_the_stated_time():
    assert spell_duration.read("2 hours / concentration", "", True, NOON) is None


def test_every_built_in_length_of_time_is_read():
    filler = SpellTextFiller([2, 5], None)
    stated = {filler.fill(each.duration).plain for each in built_in_spells() if each.duration}
    unread = {each for each in stated if not spell_duration.read(each, "", False, NOON)}
    assert unread == {"instant", "2 questions", "3 questions", "7 sentences"}
