import pytest

import data
from bot.rules.chases.cards import full_deck
from bot.rules.chases.foot import places, roster, track, turns
from bot.rules.chases.foot.deck import code_of
from bot.rules.chases.foot.state import MOST_LANES, FootChase, Place
from bot.rules.errors import Refusal
from tests.support.dice import Scripted
from tests.support.foot import Game, card, cards, cards_in_play, code, npc, runner

LONGEST = {
    "city": [3, 3, 2, 3, 2, 3, 1, 3, 3, 2, 1, 1, 1],
    "forest": [2, 3, 3, 1, 3, 3, 3, 2, 3, 2, 1, 1, 3],
    "dungeon": [1, 1, 1, 2, 2, 1, 1, 1, 1, 1, 1, 2, 2],
}
FACES = ["A", *map(str, range(2, 11)), "J", "Q", "K"]


def test_the_gm_is_dealt_a_card_a_section_and_a_card_a_player():
    chase, rng = FootChase(channel_id=1, gm_id=1, ruleset="variant", length=8), Scripted()
    for who in (runner("Ann"), runner("Bob"), npc("Dog")):
        roster.join(chase, who, rng)
    track.deal_to_gm(chase, rng)
    assert len(chase.gm_hand) == 10
    chosen = chase.gm_hand[5:0:-1]
    for each in chosen:
        track.lay(chase, code_of(each))
    track.take_back(chase)
    roster.remove(chase, chase.participants[0])
    track.set_up(chase, "length", "6")
    track.finish_laying(chase, rng)
    assert [each.card for each in chase.sections[:4]] == chosen[:4]
    assert (len(chase.sections), len(chase.gm_hand)) == (6, 1)
    assert sorted(cards_in_play(chase)) == sorted(full_deck())


def test_the_gms_cards_last_add_up_and_bind_everyone():
    game = Game([runner("Ann"), runner("Bob")], "2c Ad Ah", "9c 8c", gm="3s 5s")
    for text in ("3s", "5s"):
        game.do(track.spend, 1, code(text), for_colour=False)
    game.do(turns.bank, False)
    game.do(turns.bank, False)
    assert (game.chase.round, game.chase.sections[0].difficulty) == (2, 10)
    assert game.chase.gm_hand == []


def test_points_without_the_colour_are_banked_and_a_banked_colour_counts():
    game = Game([runner("Ann"), runner("Bob")], "2c Ad Ah", "Kh 2d 3d 2s", gm="3s 4h")
    game.do(roster.remove, game["Bob"])
    game.do(track.spend, 1, code("3s"), for_colour=True)
    game.do(track.spend, 1, code("4h"), for_colour=True)
    game.do(turns.bank, False)
    assert "still short of a black card" in game.lines[-2]
    game.do(turns.bank, False)
    game.do(turns.move, 2, False, game.rng)
    assert game.where("Ann") == "2"


def test_a_colour_is_not_wasted_twice_and_no_move_is_undone():
    game = Game([runner("Ann"), runner("Bob")], "2c Ad Ah", "3c 2d", gm="Ks Qs")
    game.do(turns.move, 2, False, game.rng)
    game.do(track.spend, 1, code("Ks"), for_colour=True)
    with pytest.raises(Refusal, match="already"):
        game.do(track.spend, 1, code("Qs"), for_colour=True)
    assert (game.where("Ann"), game.chase.gm_hand) == ("2", cards("Qs"))


def test_an_npc_keeps_the_card_that_passes():
    game = Game([runner("Ann"), npc("Dog", 2)], "Kc Ad Ah", "Ac 2c 3c  4c Qs Jh", gm="4h")
    game.do(track.spend, 1, code("4h"), for_colour=True)
    game.do(turns.bank, False)
    assert f"**Dog** plays {card('Jh')} + 3 banked against 13 and moves" in "".join(game.lines)


def labels(game):
    return " ".join(each.label for each in game.chase.sections)


def test_a_lane_is_as_long_as_the_rest_and_can_be_joined_again():
    game = Game([runner("Ann")], "2c 3c 4c 5c", "Kc 2d 2h 2s Kd Kh")
    game.do(track.split, 1, game.rng)
    assert labels(game) == "1 2 3 4 2B 3B 4B"
    assert [each.card for each in game.chase.sections[4:]] == cards("2d 2h 2s")
    game.do(turns.move, 5, False, game.rng)
    game.do(turns.move, 6, False, game.rng)
    with pytest.raises(Refusal, match=r"cut off \*\*Ann"):
        game.do(track.join_lanes, 5, 3)
    with pytest.raises(Refusal, match="next section of another lane"):
        game.do(track.join_lanes, 6, 2)
    game.do(track.join_lanes, 6, 4)
    assert labels(game) == "1 2 3 4 2B 3B"
    game.do(turns.move, 4, False, game.rng)
    assert game.where("Ann") == "4"
    assert sorted(cards_in_play(game.chase)) == sorted(full_deck())


def test_lanes_have_limits():
    game = Game([runner("Ann")], "2c 3c 4c")
    with pytest.raises(Refusal, match="ends there"):
        game.do(track.split, 3, game.rng)
    for _ in range(MOST_LANES - 1):
        game.do(track.split, 1, game.rng)
    with pytest.raises(Refusal, match="limit is 5 lanes"):
        game.do(track.split, 1, game.rng)


def test_each_terrain_has_a_place_for_every_card():
    terrains = data.load("places.toml")
    assert list(terrains) == [*LONGEST, "wasteland"]
    for terrain, longest in LONGEST.items():
        assert [terrains[terrain][face]["longest"] for face in FACES] == longest
    entries = [terrain[face] for terrain in terrains.values() for face in FACES]
    assert len({each["line"] for each in entries}) == len({each["name"] for each in entries}) == 52
    assert max(len(each["line"]) for each in entries) <= places.PLACE_LINE_LENGTH


def test_a_separate_card_picks_a_place_that_runs_up_to_its_figure():
    game = Game([runner("Ann")], "2c 3c 4c", "4s", terrain="city")
    chase, lengths = game.chase, set()
    assert (chase.sections[0].place.name, chase.deck.discards) == ("Roofs", cards("4s"))
    for _ in range(30):
        chase.deck.cards.insert(0, card("4s"))
        lengths.add(places.next_place(chase, None, game.rng).runs_on + 1)
    assert lengths == {1, 2, 3}
    chase.deck.cards.insert(0, card("7s"))
    second = places.next_place(chase, Place(name="Roofs", runs_on=1), game.rng)
    assert (second.name, places.next_place(chase, second, game.rng).name) == ("Roofs", "Bridge")


def test_the_gm_describes_only_what_is_face_up():
    first, second, _ = Game([runner("Ann")], "2c 3c 4c").chase.sections
    assert first.place is None
    assert places.describe(first, " The  docks ", "").line() == "Section 1 is **The docks**."
    with pytest.raises(Refusal, match="face down"):
        places.describe(second, "The sea", "")
