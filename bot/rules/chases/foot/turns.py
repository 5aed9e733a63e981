"""One participant's turn: the card, an equal card's bonus, an action, and a discard."""

from bot.rules.chance import Rng
from bot.rules.chases.cards import Card
from bot.rules.chases.foot import hands
from bot.rules.chases.foot.deck import find_card
from bot.rules.chases.foot.state import FootChase, News, Participant, Stage
from bot.rules.chases.foot.track import Verdict, judge, turn_up
from bot.rules.checks.check import CheckRolled
from bot.rules.errors import Refusal
from bot.rules.events import Event, TextEvent
from bot.rules.text import clean_name, listing, safe

NARRATION_LENGTH = 200
# The "exit" from a last section.
ESCAPE = 0


def whoever_is_up(chase: FootChase, *stages: Stage) -> Participant:
    who = chase.up()
    if who and chase.stage == "discard" and stages == ("action",):
        raise Refusal(f"{who.named} has taken their action. Press **End turn**.")
    if who is None or chase.stage not in stages:
        raise Refusal("That can't be done at this point of the turn. Use the board's buttons.")
    return who


def verdict_on(chase: FootChase, who: Participant) -> Verdict:
    return judge(chase.section(who.at), [*who.bank, *([who.shown] if who.shown else [])])


def ways_on(chase: FootChase, who: Participant) -> list[int]:
    """Empty for a chaser on a last section, who stops there."""
    if who.status != "in":
        return []
    return chase.section(who.at).exits or ([ESCAPE] if who.side == "runner" else [])


def move(chase: FootChase, way: int, will_act: bool, rng: Rng) -> list[Event]:
    who = whoever_is_up(chase, "card")
    verdict = verdict_on(chase, who)
    _require_way(chase, who, way)
    if not verdict.passes:
        raise Refusal(f"That card doesn't pass: {_sum(who, verdict)}. Bank it instead.")
    chase.will_act, chase.just_left = will_act, who.at
    events = _pass(chase, who, way, f"plays {_sum(who, verdict)}", rng)
    has_card = bool(who.hand) or not who.keeps_hand
    if verdict.is_equal and has_card and (ways_on(chase, who) or left_behind(chase)):
        chase.stage = "bonus"
        return events
    return events + _after_cards(chase, who)


def bank(chase: FootChase, will_act: bool) -> list[Event]:
    who = whoever_is_up(chase, "card")
    verdict = verdict_on(chase, who)
    if verdict.passes or not ways_on(chase, who):
        raise Refusal("Only a card that falls short is banked. Use the board's buttons.")
    chase.will_act = will_act
    return [_bank(who, f"plays {_sum(who, verdict)}", verdict), *_after_cards(chase, who)]


def stay(chase: FootChase, will_act: bool) -> list[Event]:
    who = whoever_is_up(chase, "card")
    if ways_on(chase, who) and not verdict_on(chase, who).passes:
        raise Refusal("A card that falls short is banked. Use the board's buttons.")
    news = News(text=f"{who.named} gives up the {who.shown} and stays put.")
    chase.deck.discard([who.shown])
    who.shown, chase.will_act = None, will_act
    return [news, *_after_cards(chase, who)]


def left_behind(chase: FootChase) -> list[Participant]:
    return [each for each in chase.on_track() if each.at == chase.just_left]


def press_on(chase: FootChase, code: str, way: int, rng: Rng) -> list[Event]:
    """An equal card's bonus, played against the new section."""
    who = whoever_is_up(chase, "bonus")
    _require_way(chase, who, way)
    who.shown = _second_card(chase, who, code, rng)
    verdict = verdict_on(chase, who)
    played = f"plays a second card, {_sum(who, verdict)}"
    events = (
        _pass(chase, who, way, played, rng) if verdict.passes else [_bank(who, played, verdict)]
    )
    return events + _after_cards(chase, who)


def reach_back(chase: FootChase, code: str, number: int, helps: bool, rng: Rng) -> list[Event]:
    """An equal card's bonus, spent on someone in the section just left."""
    who, other = whoever_is_up(chase, "bonus"), chase.participant(number)
    if other not in left_behind(chase):
        raise Refusal(f"{other.named} isn't in the section that {who.named} just left.")
    card = _second_card(chase, who, code, rng)
    chase.deck.discard([card])
    text = f"{who.named} plays a second card, {card}: {hands.give_edge(other, helps)}."
    return [News(text=text), *_after_cards(chase, who)]


def pass_up_bonus(chase: FootChase) -> list[Event]:
    who = whoever_is_up(chase, "bonus")
    return [TextEvent(text=f"{who.named} plays no second card."), *_after_cards(chase, who)]


def rivals_of(chase: FootChase, who: Participant) -> list[Participant]:
    return [each for each in chase.on_track() if each.side != who.side]


def rivals_here(chase: FootChase, who: Participant) -> list[Participant]:
    return [each for each in rivals_of(chase, who) if each.at == who.at]


def can_tackle(who: Participant, target: Participant) -> bool:
    return (who.side, target.side) == ("chaser", "runner") and who.at == target.at


def target_of_check(chase: FootChase, number: int) -> Participant:
    """Whoever is up, who is after an advantage, or the rival whom they would hinder."""
    who, target = whoever_is_up(chase, "action"), chase.participant(number)
    if target is not who and target not in rivals_of(chase, who):
        raise Refusal(f"{target.named} isn't a rival who is still on the track.")
    return target


def act_with_check(
    chase: FootChase, number: int, checked: CheckRolled, narration: str = "", is_save: bool = False
) -> list[Event]:
    """`checked` is the actor's check, or the rival's where the GM has them save instead."""
    who, target = whoever_is_up(chase, "action"), target_of_check(chase, number)
    verb = "tackle" if can_tackle(who, target) else "hinder"
    aim = "goes for an advantage" if target is who else f"tries to {verb} {target.named}"
    if narration.strip():
        aim += f" (“{safe(clean_name(narration, 'description', NARRATION_LENGTH))}”)"
    roll = f"{safe(checked.plan.title)} {checked.work()}, {checked.outcome()}"
    works = checked.success != is_save
    effect = f" {hands.give_edge(target, target is who)}." if works else ""
    text = f"{who.named} {aim}{', who saves' if is_save else ''}: {roll}.{effect}"
    return [News(text=text), *_after_action(chase, who)]


def attacker(chase: FootChase) -> Participant:
    """Whoever is up, if they may attack."""
    who = whoever_is_up(chase, "action")
    if not rivals_here(chase, who):
        raise Refusal("An attack needs a rival in the same section.")
    return who


def act_otherwise(chase: FootChase, action: str) -> Event:
    """An attack, a spell or a feature. The turn stays open while it is played out."""
    who = whoever_is_up(chase, "action")
    words = {"attack": "attacks", "spell": "casts a spell", "feature": "uses a feature"}
    chase.stage = "discard"
    return News(text=f"{who.named} {words[action]}.")


def end_turn(chase: FootChase, code: str = "") -> list[Event]:
    """`code` names a card to discard, in the place of any that was planned."""
    who = whoever_is_up(chase, "action", "discard")
    if code:
        who.to_discard = find_card(hands.spare_cards(who), code)
    return _finish(chase, who) or [TextEvent(text=f"{who.named} ends their turn.")]


def _after_cards(chase: FootChase, who: Participant) -> list[Event]:
    if chase.will_act and who.status == "in":
        chase.stage = "action"
        return []
    return _finish(chase, who)


def _after_action(chase: FootChase, who: Participant) -> list[Event]:
    if hands.spare_cards(who) and not who.to_discard and not who.automatic:
        chase.stage = "discard"
        return []
    return _finish(chase, who)


def _finish(chase: FootChase, who: Participant) -> list[Event]:
    chase.order.remove(who.number)
    chase.stage, chase.will_act, who.asks_to_act = "card", False, False
    if who.status != "in":
        hands.empty_hand(chase, who)
    if card := who.to_discard:
        who.to_discard = None
        chase.deck.discard([hands.take_from_hand(who, card)])
        return [News(text=f"{who.named} discards a card.")]
    return []


def _require_way(chase: FootChase, who: Participant, way: int) -> None:
    if way not in ways_on(chase, who):
        raise Refusal(f"{who.named} can't go that way from here. Use the board's buttons.")


def _second_card(chase: FootChase, who: Participant, code: str, rng: Rng) -> Card:
    if who.keeps_hand:
        return hands.take_from_hand(who, find_card(who.hand, code))
    return chase.deck.draw(rng)


def _sum(who: Participant, verdict: Verdict) -> str:
    banked = f" + {who.banked} banked" if who.bank else ""
    return f"{who.shown}{banked} against {verdict.difficulty}"


def _bank(who: Participant, played: str, verdict: Verdict) -> Event:
    assert who.shown
    who.bank.append(who.shown)
    who.shown = None
    lacking = f", still short of a {listing(verdict.missing)} card" if verdict.missing else ""
    return News(text=f"{who.named} {played} and has **{who.banked}** banked{lacking}.")


def _pass(chase: FootChase, who: Participant, way: int, played: str, rng: Rng) -> list[Event]:
    chase.deck.discard([*who.bank, who.shown])
    who.bank, who.shown = [], None
    if way == ESCAPE:
        who.status = "escaped"
        return [News(text=f"{who.named} {played} and **escapes**!", heading="chase")]
    left = chase.section(who.at)
    who.at, reached = way, chase.section(way)
    news = News(text=f"{who.named} {played} and moves to section {reached.label}.")
    return [news, *turn_up(chase, reached, left, rng)]
