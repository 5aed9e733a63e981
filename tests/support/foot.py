"""Foot chases with stacked decks."""

from bot.rules.chases.cards import SUITS, Card, full_deck
from bot.rules.chases.foot import hands, roster, rounds
from bot.rules.chases.foot.deck import Deck, code_of
from bot.rules.chases.foot.state import FootChase, Participant
from bot.rules.checks.check import Plan, roll_check
from tests.support.dice import Scripted

_RANKS = {"J": 11, "Q": 12, "K": 13, "A": 14}


def card(text):
    suit = next(suit for suit in SUITS if suit[0] == text[-1])
    return Card(_RANKS.get(text[:-1]) or int(text[:-1]), suit)


def cards(text):
    return [*map(card, text.split())]


def cards_in_play(chase):
    found = [*chase.deck.cards, *chase.deck.discards, *chase.gm_hand, *chase.laid]
    for section in chase.sections:
        found += section.cards()
    for who in chase.participants:
        found += filter(None, [*who.hand, *who.bank, who.shown])
    return found


def code(text):
    return code_of(card(text))


def stack(chase, track, draws="", gm=""):
    """Lay the track, fill the GM's hand, and put `draws` on top of the deck."""
    chase.laid, top = cards(track), cards(draws)
    chase.length, chase.gm_hand = len(chase.laid), cards(gm)
    rest = [each for each in full_deck() if each not in (*chase.laid, *top, *chase.gm_hand)]
    while len(chase.gm_hand) < sum(bool(each.user_id) for each in chase.participants):
        chase.gm_hand.append(rest.pop())
    chase.deck = Deck(cards=top + rest, packs=1)


def checked(success):
    return roll_check(Plan(who="Anyone", title="DEX check", target=11), Scripted(1 + 19 * success))


def runner(name, speed=1, **fields):
    fields.setdefault("user_id", sum(map(ord, name)))
    return Participant(name=name, speed=speed, **{"side": "runner"} | fields)


def chaser(name, speed=1, **fields):
    return runner(name, speed, side="chaser", **fields)


def npc(name, speed=1, side="chaser", automatic=True):
    return Participant(name=name, side=side, speed=speed, keeps_hand=False, automatic=automatic)


class Game:
    """A chase that has begun, played through the rules alone."""

    def __init__(self, people, track, draws="", gm="", tackles=False, **settings):
        self.rng, self.tackles, self.lines = Scripted(), tackles, []
        settings.setdefault("terrain", "described")
        self.chase = FootChase(channel_id=1, gm_id=1, ruleset="variant", **settings)
        for who in people:
            roster.join(self.chase, who, self.rng)
        stack(self.chase, track, draws, gm)
        self.do(rounds.begin, self.rng)

    def __getitem__(self, name):
        return next(each for each in self.chase.participants if each.name == name)

    def do(self, rule, *args, **named):
        done = rule(self.chase, *args, **named)
        events = done if isinstance(done, list) else [done]
        events += rounds.advance_automatically(
            self.chase, self.rng, lambda who: checked(self.tackles)
        )
        rounds.retell(self.chase, events)
        self.lines += [event.line() for event in events]

    def pick(self, asks_to_act=True, **picks):
        for name, text in picks.items():
            self[name].asks_to_act = asks_to_act
            self.do(hands.pick, self[name], code(text))

    def where(self, name):
        return self.chase.section(self[name].at).label

    def order(self):
        return [self.chase.participant(number).name for number in self.chase.order]
