"""One message for all the attacks of a press of Foes attack, set out by victim."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import zip_longest

from bot.rules.attacks.attack_state import Strike
from bot.rules.attacks.attack_view import AttackView
from bot.rules.text import bold, clip, code, plural, width
from bot.views import style
from bot.views.attacks.attacks import (
    CHOICE_LABELS,
    attack_reply,
    end_turn_buttons,
    short_name,
    strike_lines,
    verdict_of,
)
from bot.views.attacks.weapon_notches import notch_buttons
from bot.views.damage.harm import dying_buttons
from bot.views.reply import (
    MOST_ROWS,
    TEXT_LIMIT,
    Button,
    Option,
    Reply,
    Row,
    button_rows,
    press_id,
    select_rows,
)

_MOST_CHOICE_BUTTONS = 4  # more go in a list, which is shorter on a phone


def message_reply(views: Sequence[AttackView]) -> Reply:
    """The message of one attack, of a group, or of what has been undone."""
    if not views:
        return style.notice("That attack was taken back.", style.QUIET)
    if not views[0].attack.group_id:
        return attack_reply(views[0])
    strikes = [strike for each in views for strike in each.attack.strikes]
    is_hurt = any(each.hit and not each.way.is_riposte for each in strikes)
    embed = style.card("⚔️ The foes attack", _text(strikes), style.BAD if is_hurt else style.NEUTRAL)
    awaited = list(dict.fromkeys(user for each in views for user in each.awaited))
    call = f"{style.mentions(awaited)}, defend!" if awaited else ""
    return Reply(call, embed, _rows(views), pings=awaited)


def _text(strikes: list[Strike]) -> str:
    """With all the working where that fits, else a line a blow, else a line a victim."""
    by_victim: dict[int, list[Strike]] = defaultdict(list)
    for strike in strikes:
        by_victim[strike.victim_id].append(strike)
    layouts: list[Callable[[Strike], list[str]]] = [_in_full, _in_brief]
    for lines_of in layouts:
        text = "\n\n".join(
            "\n".join(line for strike in blows for line in lines_of(strike))
            for blows in by_victim.values()
        )
        if width(text) <= TEXT_LIMIT:
            return text
    return style.fit_lines([_summary(blows) for blows in by_victim.values()], TEXT_LIMIT)


def _heading(strike: Strike) -> str:
    weapon = short_name(strike.weapon.name) + " (slow)" * strike.weapon.slow
    dice = f" {code(clip(strike.plan.dice, 30))}" if strike.is_waiting and strike.plan else ""
    who, whom = short_name(strike.who), bold(clip(strike.whom, 32))
    return f"{who}'s {weapon}{dice} at {whom}: **{verdict_of(strike)}**"


def _in_full(strike: Strike) -> list[str]:
    return [_heading(strike), *([] if strike.is_waiting else strike_lines(strike))]


def _in_brief(strike: Strike) -> list[str]:
    return [_heading(strike), *strike.said, *strike.outcome_lines()]


def _summary(blows: list[Strike]) -> str:
    hits, waiting = sum(bool(each.hit) for each in blows), sum(each.is_waiting for each in blows)
    parts = [plural(len(blows), "blow"), f"{waiting} waiting" if waiting else ""]
    if waiting < len(blows):
        parts.append(f"{hits} hit for **{sum(each.taken for each in blows)}**")
    fate = [clip(line, 150) for each in blows for line in each.fate][-1:]
    return " ".join([f"{bold(clip(blows[0].whom, 32))}: {', '.join(filter(None, parts))}.", *fate])


def _rows(views: Sequence[AttackView]) -> list[Row]:
    first = end_turn_buttons(views)
    if waiting := [each.attack.id for each in views if each.attack.waiting()]:
        first = [
            Button("Defend", press_id("defend", waiting[0], "own"), "primary", "🛡️"),
            Button("Roll for the rest", press_id("defend", waiting[0], "rest")),
        ]
    others = dying_buttons([event for each in views for event in each.falls], several=True)
    others += next((notch_buttons(each.notch) for each in views if each.notch), [])
    rows, choices = button_rows(first), _choices(views)
    if len(choices) <= _MOST_CHOICE_BUTTONS:
        rows += button_rows([Button(c.label, press_id("blow", c.value)) for c in choices], 2)
    else:
        room = MOST_ROWS - len(rows) - bool(others)
        rows += select_rows(lambda at: press_id("blow_among", at), "After a hit…", choices)[:room]
    return [*rows, *button_rows(others)][:MOST_ROWS]


def _choices(views: Sequence[AttackView]) -> list[Option]:
    """Each victim's worst blow comes first, so that all have a choice where not all fit."""
    by_victim: dict[str, list[Option]] = defaultdict(list)
    offers = [(each.attack, offer) for each in views for offer in each.offers]
    for attack, offer in sorted(offers, key=lambda pair: -pair[0].strikes[pair[1].strike].taken):
        strike = attack.strikes[offer.strike]
        blow = f"{strike.taken} from {clip(strike.who, 20)}"
        choice = clip(offer.label, 24) or CHOICE_LABELS[offer.choice]
        label = f"{clip(offer.who, 20)}: {choice} ({blow})"
        by_victim[offer.who].append(Option(label, f"{attack.id}:{offer.strike}:{offer.choice}"))
    return [option for tier in zip_longest(*by_victim.values()) for option in tier if option]
