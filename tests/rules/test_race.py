import pytest

from bot.rules.chases.race import beats, lobby, tricks
from bot.rules.chases.race.situation import dex_bonus
from bot.rules.chases.race.standings import place_of
from bot.rules.chases.race.state import Build, Race, Racer
from bot.rules.errors import Refusal
from tests.support.dice import Scripted


def build(dex=10, con=10):
    return Build(scores={"dex": dex, "con": con})


class Track:
    def __init__(self, *racers, length=200, lead=0):
        self.race = Race(channel_id=1, gm_id=1, ruleset="variant", length=length, lead=lead)
        self.rng = Scripted()
        self.dice_of = lambda user: self.rng
        self.racers = [
            Racer(**{"name": "ABCD"[at], "user_id": at + 1, "build": build()} | each)
            for at, each in enumerate(racers)
        ]
        for racer in self.racers:
            lobby.join(self.race, racer)
        lobby.begin(self.race)

    def turn(self, *paces, dice=()):
        self.rng.script.extend(dice)
        for racer, pace in zip(self.racers, paces, strict=False):
            tricks.pick_pace(self.race, racer, pace)
        beats.advance_automatically(self.race, self.dice_of)
        assert not self.rng.script
        return [racer.position for racer in self.racers]


def test_the_distance_is_rounded_up():
    assert [lobby.segments(feet) for feet in (30, 31, 1200)] == [1, 2, 40]


def test_flight_needs_a_rest_after_four_turns_and_steady_after_five():
    track = Track({"speed": 4}, {"speed": 1})
    for _ in range(4):
        track.turn("flight", "steady")
    fleet, steady = track.racers
    assert (fleet.position, fleet.stamina, steady.position, steady.stamina) == (64, 0, 8, 4)
    with pytest.raises(Refusal, match="takes 5 stamina"):
        tricks.pick_pace(track.race, steady, "flight")
    tricks.pick_pace(track.race, steady, "steady")
    beats.advance_automatically(track.race, track.dice_of)
    assert (fleet.position, fleet.stamina, steady.position, steady.pace) == (64, 20, 10, "rest")


def test_steady_racers_move_on_the_second_and_fourth_beats():
    track = Track({"speed": 3, "watches_beats": True}, {"speed": 1})
    seen = [track.turn("steady", "rest")[0]]
    for _ in range(3):
        tricks.run_on(track.racers[0])
        seen.append(track.turn()[0])
    assert seen == [0, 3, 3, 6]


def test_lost_moves_are_the_next_ones_due_and_add_up():
    track = Track({"speed": 2}, {"speed": 1})
    for _ in range(3):
        tricks.lose_move(track.race, track.racers[0], "stops to act")
    assert track.turn("steady", "rest") == [0, 0]
    assert track.turn("rest", "rest") == [0, 0]
    assert track.turn("flight", "rest") == [6, 0]


@pytest.mark.parametrize(("dex", "bonus"), [(8, -1), (9, 0), (12, 0), (13, 1)])
def test_a_roll_with_dex(dex, bonus):
    assert dex_bonus(Racer(name="A", build=build(dex))) == bonus
    assert dex_bonus(Racer(name="A", build=Build(modifiers={"dex": 3 * bonus}))) == bonus


@pytest.mark.parametrize(("faces", "lost"), [((4, 4), [0, 1]), ((3, 5), [1, 0])])
def test_a_trip_gives_the_higher_dex_one_more(faces, lost):
    track = Track({"build": build(11)}, {})
    track.rng.script.extend(faces)
    tricks.trip(track.race, *track.racers, track.dice_of)
    assert [racer.lost_moves for racer in track.racers] == lost
    with pytest.raises(Refusal, match="after the next beat"):
        tricks.trip(track.race, *track.racers, track.dice_of)


def test_drawing_level_pauses_the_turn_and_running_side_by_side_does_not():
    track = Track({"speed": 4}, {"speed": 2})
    track.racers[1].position = 4
    assert track.turn("flight", "flight") == [8, 8]
    assert (track.race.beat, track.race.awaited()) == (2, [1, 2])
    assert Track({}, {}).turn("flight", "flight") == [16, 16]


def test_oil_stays_and_catches_each_later_racer():
    track = Track({"speed": 4}, {"speed": 3, "build": build(13)}, {"speed": 2})
    track.racers[0].position = 1
    tricks.spill_oil(track.race, track.racers[0])
    assert track.turn("flight", "flight", "flight", dice=(4, 4)) == [17, 12, 6]
    assert track.race.oil == [1]


@pytest.mark.parametrize(
    ("dodges", "face", "lost"), [(True, [4], 1), (True, [5], 0), (False, [], 0)]
)
def test_arrows_wait_for_a_choice(dodges, face, lost):
    track = Track({}, {"speed": 1})
    archer, target = track.racers
    tricks.shoot(track.race, archer, target)
    assert track.turn("rest", "rest") == [0, 0] and track.race.awaited() == [2]
    track.rng.script.extend(face)
    tricks.meet_arrow(track.race, target, dodges, track.dice_of)
    assert (archer.lost_moves, target.lost_moves) == (1, lost)


@pytest.mark.parametrize(
    ("faces", "tiredness", "position"), [((5, 5, 5), 0, 11), ((4, 6, 5), 2, 11), ((4, 5, 6), 3, 7)]
)
def test_each_failed_push_tires_and_the_third_collapses(faces, tiredness, position):
    track = Track({"speed": 4}, {"speed": 1})
    tricks.push(track.racers[0], 3)
    assert track.turn("steady", "rest", dice=faces)[0] == position
    assert track.racers[0].tiredness == tiredness


@pytest.mark.parametrize(
    ("first", "second", "length", "dice", "result"),
    [
        ({"speed": 3}, {"speed": 4}, 6, (), "**B** wins the race by a stride."),
        ({"build": build(11, 3)}, {}, 8, (1, 1), "**A** wins the race on DEX."),
        ({}, {}, 8, (4, 5), "**B** wins the race on DEX."),
        ({"build": build(18, 9)}, {}, 20, (1, 1), "**B** wins the race on CON."),
        ({"build": build(11)}, {"experience": 1}, 8, (1, 6), "**B** wins the race on experience."),
        ({}, {}, 8, (6, 6), "A dead heat: **A** and **B**."),
    ],
)
def test_the_tie_breaks_in_order(first, second, length, dice, result):
    track = Track(first, second, length=length)
    if length > 16:
        track.turn("flight", "flight")
    track.turn("flight", "flight", dice=dice)
    assert track.race.result == result


@pytest.mark.parametrize(
    ("speed", "lead", "length", "fate"),
    [(2, 4, 9, "caught"), (2, 4, 8, "escaped"), (2, 3, 7, "caught"), (4, 1, 16, "escaped")],
)
def test_a_pursuer_must_reach_the_quarry_before_the_goal(speed, lead, length, fate):
    hound = {"is_npc": True, "user_id": 0, "speed": 4}
    track = Track({"speed": speed}, hound, length=length, lead=lead)
    track.turn("flight")
    assert track.race.ended and track.racers[0].fate == fate


def test_forgetting_a_gm_hands_their_npc_back():
    track = Track({}, {"is_npc": True, "user_id": 9})
    track.race.forget(9)
    assert [(racer.name, racer.user_id) for racer in track.race.racers] == [("A", 1), ("B", 0)]


@pytest.mark.parametrize(
    ("faces", "start", "end"),
    [
        ((1, 6), "**A** fails to trip **B**, who stays up", "stumbles, and loses a move (🎲 1 ✗)."),
        ((6, 6), "**A** fails to trip **B**, who stays up", "**A** stays up (🎲 6 ✓)."),
        ((6, 1), "**A** trips **B**, who loses a move", "**A** stays up (🎲 6 ✓)."),
    ],
)
def test_a_trip_says_how_it_went(faces, start, end):
    track = Track({}, {})
    track.rng.script.extend(faces)
    [told] = tricks.trip(track.race, *track.racers, track.dice_of)
    assert told.line().startswith(start) and told.line().endswith(end)


def test_level_finishers_share_a_place_and_the_fallen_have_none():
    track = Track({"speed": 3}, {"speed": 3}, {"speed": 4}, {}, length=9)
    track.racers[3].is_down = True
    track.turn("flight", "flight", "flight")
    places = [place_of(track.race, each) for each in track.racers]
    assert places == ["joint 2nd", "joint 2nd", "1st", ""]
