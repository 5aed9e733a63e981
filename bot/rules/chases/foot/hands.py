"""Drawing a hand, and the secret choices made from it."""

from bot.rules.chance import Rng
from bot.rules.chases.cards import Card
from bot.rules.chases.foot.deck import find_card, precedence
from bot.rules.chases.foot.state import MOST_EDGES, MOST_IN_HAND, FootChase, News, Participant
from bot.rules.chases.foot.track import judge, require_on_track
from bot.rules.errors import Refusal
from bot.rules.events import Event, TextEvent


def draw_up(chase: FootChase, who: Participant, rng: Rng) -> None:
    if not who.keeps_hand:
        empty_hand(chase, who)
    due = min(MOST_IN_HAND, max(who.speed, len(who.hand)) + who.advantages)
    who.hand += chase.deck.deal(due - len(who.hand), rng)
    for _ in range(min(who.disadvantages, len(who.hand) - 1)):
        chase.deck.discard([who.hand.pop(rng.below(len(who.hand)))])
    who.advantages = who.disadvantages = 0
    who.to_discard, who.pick_carries_move = None, False
    # A single card is no choice, so nobody waits for it. Their turn waits for them instead.
    who.pick = best_card(chase, who) if who.automatic or len(who.hand) == 1 else None


def best_card(chase: FootChase, who: Participant) -> Card:
    """The highest card, unless only a lower one passes or brings a colour that is needed."""
    section = chase.section(who.at)

    def merit(card: Card) -> tuple[bool, int, tuple[int, int]]:
        verdict = judge(section, [*who.bank, card])
        return not verdict.passes, len(verdict.missing), precedence(card)

    return min(who.hand, key=merit)


def pick(chase: FootChase, who: Participant, code: str) -> Event:
    if chase.stage != "picking" or who.status != "in":
        raise Refusal("There is no card to pick just now.")
    card = find_card(who.hand, code)
    if card == who.pick:
        raise Refusal("That card is picked already.")
    _set_pick(who, card)
    return TextEvent(text=f"{who.named} picks a card.")


def _set_pick(who: Participant, card: Card) -> None:
    who.pick, who.pick_carries_move = card, True
    if who.to_discard == card and who.hand.count(card) == 1:
        who.to_discard = None


def ask_to_act(who: Participant, asks: bool) -> Event:
    require_on_track(who)
    who.asks_to_act = asks
    return TextEvent(text=f"{who.named} plans their turn.")


def pick_for_the_rest(chase: FootChase) -> Event:
    if not (waiting := chase.yet_to_pick()):
        raise Refusal("Nobody has a card to pick.")
    for who in waiting:
        _set_pick(who, best_card(chase, who))
    return TextEvent(text="The best card is picked for those who hadn't picked.")


def spare_cards(who: Participant) -> list[Card]:
    spare = list(who.hand) if who.keeps_hand else []
    if who.pick in spare:
        spare.remove(who.pick)
    return spare


def may_plan_discard(chase: FootChase, who: Participant) -> bool:
    is_picking = chase.stage == "picking" and len(who.hand) > 1
    has_turn_to_come = is_picking or who.number in chase.order
    return who.status == "in" and has_turn_to_come and bool(spare_cards(who))


def plan_discard(chase: FootChase, who: Participant, code: str) -> Event:
    """Name the card that goes when their turn ends, which saves a press then; "" is none."""
    if not may_plan_discard(chase, who):
        raise Refusal(
            "A card can be discarded only with a turn still to come, and a card to spare."
        )
    who.to_discard = find_card(spare_cards(who), code) if code else None
    return TextEvent(text=f"{who.named} sorts their hand.")


def give_edge(who: Participant, helps: bool) -> str:
    """Returns the words for it."""
    require_on_track(who)
    if helps:
        who.advantages = min(MOST_EDGES, who.advantages + 1)
    else:
        who.disadvantages = min(MOST_EDGES, who.disadvantages + 1)
    return f"{who.named} has {'an advantage' if helps else 'a disadvantage'} next round"


def rule_edge(who: Participant, helps: bool) -> Event:
    return News(text=f"The GM rules that {give_edge(who, helps)}.")


def take_from_hand(who: Participant, card: Card) -> Card:
    who.hand.remove(card)
    if who.to_discard not in who.hand:
        who.to_discard = None
    return card


def empty_hand(chase: FootChase, who: Participant) -> None:
    chase.deck.discard(who.hand)
    who.hand, who.pick, who.to_discard = [], None, None
