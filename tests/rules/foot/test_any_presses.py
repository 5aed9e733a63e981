"""Random presses, legal and not, on two copies of a chase. One is saved and loaded after each."""

import random
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.rules.chases.cards import full_deck
from bot.rules.chases.foot import automatic, hands, places, roster, rounds, track, turns
from bot.rules.chases.foot.deck import code_of
from bot.rules.chases.foot.state import FootChase
from bot.rules.chases.foot.view import public_view
from bot.rules.errors import Refusal
from tests.support.dice import Scripted
from tests.support.foot import cards_in_play, chaser, checked, npc, runner


def press_of(chase, luck):
    """Any rule, with arguments that often fit."""
    number = luck.randint(1, chase.last_number + 1)
    key, other_key = (luck.randint(0, chase.last_key + 1) for _ in range(2))
    up, flag = chase.up(), luck.random() < 0.5
    way = luck.choice([key, *turns.ways_on(chase, up) * 4]) if up else key

    def code_from(cards):
        return code_of(luck.choice([*cards * 4, luck.choice(full_deck())]))

    held = next((each.hand for each in chase.participants if each.number == number), [])
    own, gms, theirs = code_from(up.hand if up else []), code_from(chase.gm_hand), code_from(held)
    play = [
        lambda c, r: rounds.begin(c, r),
        lambda c, r: rounds.next_round(c, r),
        lambda c, r: hands.pick(c, c.participant(number), theirs),
        lambda c, r: hands.pick_for_the_rest(c),
        lambda c, r: hands.plan_discard(c, c.participant(number), theirs),
        lambda c, r: hands.ask_to_act(c.participant(number), flag),
        lambda c, r: rounds.choose_for_awaited(c, r, lambda who: checked(flag)),
        lambda c, r: turns.move(c, way, flag, r),
        lambda c, r: turns.bank(c, flag),
        lambda c, r: turns.stay(c, flag),
        lambda c, r: turns.press_on(c, own, way, r),
        lambda c, r: turns.reach_back(c, own, number, flag, r),
        lambda c, r: turns.pass_up_bonus(c),
        lambda c, r: turns.act_with_check(c, number, checked(flag)),
        lambda c, r: turns.act_otherwise(c, "attack" if flag else "spell"),
        lambda c, r: turns.end_turn(c, own * flag),
    ]
    rulings = [
        lambda c, r: track.deal_to_gm(c, r),
        lambda c, r: track.set_up(c, "length", str(3 + number % 10)),
        lambda c, r: track.lay(c, gms),
        lambda c, r: track.take_back(c),
        lambda c, r: track.spend(c, key, gms, flag),
        lambda c, r: track.split(c, key, r),
        lambda c, r: track.join_lanes(c, key, other_key),
        lambda c, r: places.describe(c.section(key), "Somewhere", ""),
        lambda c, r: hands.rule_edge(c.participant(number), flag),
        lambda c, r: roster.join(c, (runner if flag else chaser)(f"P{number}", 1 + key % 10), r),
        lambda c, r: roster.join(c, npc("Dog", 2, "runner" if flag else "chaser"), r),
        lambda c, r: roster.remove(c, c.participant(number)),
        lambda c, r: roster.change_side(c, c.participant(number)),
        lambda c, r: roster.stop(c, c.participant(number)),
        lambda c, r: roster.put_back(c, c.participant(number), r),
        lambda c, r: roster.set_speed(c, c.participant(number), key),
        lambda c, r: roster.set_automatic(c, c.participant(number), flag),
        lambda c, r: roster.set_keeps_hand(c, c.participant(number), flag),
    ]
    return luck.choice(play * 4 + rulings)


def apply(chase, press, rng):
    before = chase.model_dump_json()
    try:
        press(chase, rng)
    except Refusal:
        assert chase.model_dump_json() == before, "a refused press changed something"
        return
    rounds.retell(chase, rounds.advance_automatically(chase, rng, lambda who: checked(True)))


def usual_press(chase, rng):
    if chase.stage == "paused":
        rounds.next_round(chase, rng)
    elif up := chase.up():
        automatic.take_step(chase, up, rng, lambda who: checked(False))
    else:
        hands.pick_for_the_rest(chase)
    rounds.advance_automatically(chase, rng, lambda who: checked(False))


class AnyPresses(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 10**6), length=st.integers(3, 12), lead=st.integers(0, 2))
    def open(self, seed, length, lead):
        self.rng, self.twin_rng = Scripted(seed=seed), Scripted(seed=seed)
        self.chase = FootChase(channel_id=1, gm_id=1, ruleset="", length=length, head_start=lead)
        for who in (runner("Ann", 3), runner("Bob", 9), chaser("Cat", 2), npc("Dog", 2)):
            roster.join(self.chase, who, self.rng)
        self.twin = self.chase.model_copy(deep=True)

    @rule(seed=st.integers(0, 10**6))
    def some_presses(self, seed):
        luck = random.Random(f"{seed} {self.chase.model_dump_json()}")
        for _ in range(12):
            if not self.chase.ended:
                press = press_of(self.chase, luck)
                apply(self.chase, press, self.rng)
                apply(self.twin, press, self.twin_rng)
                self.twin = FootChase.model_validate_json(self.twin.model_dump_json())
                assert self.twin == self.chase
                assert Counter(cards_in_play(self.chase)) == Counter(
                    full_deck() * self.chase.deck.packs
                )

    @invariant()
    def somebody_can_act(self):
        public_view(self.chase)
        if not self.chase.ended and self.chase.stage != "lobby":
            assert self.chase.awaited()
            copy = self.chase.model_copy(deep=True)
            usual_press(copy, Scripted())
            assert copy != self.chase

    def teardown(self):
        """However it was left, the usual choices bring it to an end."""
        chase = getattr(self, "chase", None)
        if chase and chase.stage != "lobby":
            for _ in range(5000):
                if not chase.ended:
                    usual_press(chase, self.rng)
            assert chase.ended


TestAnyPresses = AnyPresses.TestCase
TestAnyPresses.settings = settings(max_examples=16, stateful_step_count=20)
