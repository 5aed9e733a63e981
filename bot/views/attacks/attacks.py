"""An attack's message: the roll, the damage, what came of it, and what can still be done."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from bot.rules.attacks import gambits
from bot.rules.attacks.attack_state import Attack, Strike
from bot.rules.attacks.attack_view import AttackApprovalView, AttackView, ReactionOffer
from bot.rules.text import bold, clip, code, listing, safe, width
from bot.views import style
from bot.views.attacks.weapon_notches import notch_buttons
from bot.views.damage.harm import MOST_BUTTONS, dying_buttons, harm_line, with_owner_name
from bot.views.reply import Button, Reply, button_rows, press_id

_EMBED_LIMIT = 5400
_NAME_LENGTH = 32
CHOICE_LABELS = {
    "shield": "Break shield",
    "helmet": "Break helmet",
    "block": "Desperate block",
    "hero": "Hero point: reroll",
    "again": "Hero point: reroll",
}


def attack_reply(shown: AttackView | AttackApprovalView) -> Reply:
    if isinstance(shown, AttackApprovalView):
        return _consent_reply(shown)
    attack = shown.attack
    notes = [*_weapon_notes(attack), *gambits.outcome_lines(attack), *attack.notes]
    if len(attack.waiting()) == len(attack.strikes):
        text = style.fit_lines([*_awaiting_defence_lines(attack.strikes), *notes], 4000)
        embed = style.card(_title(attack, ""), text)
    elif len(attack.strikes) == 1:
        [strike] = attack.strikes
        text = style.fit_lines([*strike_lines(strike), *notes], 4000)
        embed = style.card(_title(attack, f": {verdict_of(strike)}"), text, _colour(attack))
    else:
        text = style.fit_lines(notes, 1500)
        embed = style.card(_title(attack, ""), text, _colour(attack))
        room = (_EMBED_LIMIT - width(text)) // len(attack.strikes)
        seen: set[str] = set()
        for at, strike in enumerate(attack.strikes):
            name = _heading(attack, at, strike)
            is_repeat = attack.is_shared and strike.damage_work() in seen
            seen.add(strike.damage_work() if strike.hit else "")
            value = _fit_strike(strike, min(1024, room - width(name)), is_repeat)
            embed.add_field(name=name, value=value, inline=False)
    embed.set_author(name=attack.who)
    call = f"{style.mentions(shown.awaited)}, defend!" if shown.awaited else ""
    rows = button_rows(_buttons(shown)[:MOST_BUTTONS])
    return Reply(call, embed, rows, pings=shown.awaited)


def short_name(name: str) -> str:
    return safe(clip(name, _NAME_LENGTH))


def _has_several_victims(attack: Attack) -> bool:
    return len({each.whom for each in attack.strikes if not each.way.is_riposte}) > 1


def _title(attack: Attack, verdict: str) -> str:
    if not attack.attacker_id:
        return f"🛡️ Defence{verdict}"
    whom = list(dict.fromkeys(s.whom for s in attack.strikes if s.whom and not s.way.is_riposte))
    at = f" at {short_name(whom[0]) if len(whom) == 1 else f'{len(whom)} targets'}" if whom else ""
    return (
        f"{'🎯' if attack.weapon.is_ranged else '⚔️'} {short_name(attack.weapon.name)}{at}{verdict}"
    )


def _heading(attack: Attack, at: int, strike: Strike) -> str:
    if strike.way.is_riposte:
        return f"{at + 1}. {short_name(strike.who)} wins the clash: {verdict_of(strike)}"
    several = _has_several_victims(attack)
    verdict = verdict_of(strike)
    return f"{at + 1}. " + (
        f"{short_name(strike.whom)}: {verdict}" if several else verdict.capitalize()
    )


def verdict_of(strike: Strike) -> str:
    if strike.hit is None:
        return "waiting"
    if not strike.hit:
        missed = "fumble" if strike.roll and strike.roll.is_fumble else "miss"
        rolled: dict[str, str] = {"defence": "defended", "dodge": "dodged", "attack": missed}
        return rolled[strike.way] if strike.roll else "untouched"
    if "helmet" in strike.used:
        return "stopped"
    if strike.critical:
        return "critical hit"
    if strike.is_open:
        return f"{strike.roll.total} to hit" if strike.roll else "to be defended"
    return "hit"


def _colour(attack: Attack) -> int:
    """The embed's colour: whether the attack went well or badly for the players."""
    hits = [each for each in attack.strikes if each.hit and not each.is_open]
    if attack.waiting() or all(each.is_open and not each.critical for each in attack.strikes):
        return style.NEUTRAL
    if any(each.way.defender_rolls or (each.hp and each.hp.hp is not None) for each in hits):
        return style.BAD
    if any(each.critical and each.hit for each in attack.strikes):
        return style.CRITICAL
    return style.GOOD if hits or attack.rival or not attack.attacker_id else style.QUIET


def _awaiting_defence_lines(strikes: list[Strike]) -> list[str]:
    blows = defaultdict(list)
    for strike in strikes:
        blows[strike.whom].append(code(clip(strike.plan.dice, 60)) if strike.plan else "it")
    return [f"{bold(whom)} defends, or takes {listing(dice)}." for whom, dice in blows.items()]


def strike_lines(strike: Strike, brief: bool = False, is_repeat: bool = False) -> list[str]:
    """`is_repeat` leaves out a damage roll that an earlier victim's lines have shown."""
    if strike.is_waiting:
        return _awaiting_defence_lines([strike])
    lines = []
    if strike.roll:
        whose = "" if strike.way.attacker_rolls else f"{safe(strike.roll.plan.title)}: "
        lines += [whose + strike.roll_work(), *([] if brief else strike.roll.remarks())]
    if strike.hit and strike.damage and not is_repeat:
        lines.append(f"💥 {'If it hits' if strike.is_open else 'Damage'}: {strike.damage_work()}")
    if strike.way.gm_decides:
        lines.append("Whoever it attacks rolls `/defend`. Name a `target` to give them a button.")
    lines += [*strike.said, *([harm_line(strike.hp)] if strike.hp else []), *strike.fate]
    return lines or ["Caught in the blast." if strike.hit else "The blast goes wide."]


def _fit_strike(strike: Strike, room: int, is_repeat: bool) -> str:
    """Fit a blow's lines in `room`, dropping the working first and the outcome last."""
    for brief in False, True:
        lines = strike_lines(strike, brief, is_repeat)
        if width(text := "\n".join(lines)) <= room:
            return text
    outcome = [*([strike.hp.line()] if strike.hp else []), *reversed(strike.fate)]
    return style.fit_lines(outcome or lines, room)


def _weapon_notes(attack: Attack) -> list[str]:
    weapon = attack.weapon
    said = ["slow attack"] * weapon.slow + [safe(weapon.note)] * bool(weapon.note)
    return [f"*{', '.join(said)}*"] if said else []


def _buttons(shown: AttackView) -> list[Button]:
    attack, buttons = shown.attack, []
    if attack.waiting():
        buttons.append(Button("Defend", press_id("defend", attack.id, "own"), "primary", "🛡️"))
        if len({each.victim_id for each in attack.strikes if each.way.defender_rolls}) > 1:
            buttons.append(Button("Roll for the rest", press_id("defend", attack.id, "rest")))
    buttons += end_turn_buttons([shown])
    buttons += _choice_buttons(attack, shown.offers)
    buttons += dying_buttons(shown.falls, _has_several_victims(attack))
    return buttons + (notch_buttons(shown.notch) if shown.notch else [])


def end_turn_buttons(views: Sequence[AttackView]) -> list[Button]:
    holding = [each.attack.id for each in views if each.holds_turn]
    if not holding or any(each.attack.waiting() for each in views):
        return []
    return [Button("End turn", press_id("attack_done", holding[0]))]


def _choice_buttons(attack: Attack, offers: list[ReactionOffer]) -> list[Button]:
    repeats = Counter((offer.who, offer.choice) for offer in offers)
    several = _has_several_victims(attack)
    buttons = []
    for offer in offers:
        label = offer.label or CHOICE_LABELS[offer.choice]
        label += f" ({offer.strike + 1})" if repeats[offer.who, offer.choice] > 1 else ""
        button = Button(label, press_id("blow", attack.id, offer.strike, offer.choice))
        buttons.append(
            with_owner_name(button, offer.who) if several and offer.choice != "again" else button
        )
    return buttons


def _consent_reply(challenge: AttackApprovalView) -> Reply:
    whom = listing(map(bold, challenge.whom))
    text = (
        f"{bold(challenge.who)} means to attack {whom} with {bold(challenge.weapon)}. "
        "Nothing is rolled until their player, or a GM, allows it."
    )
    buttons = [
        Button("Allow", press_id("allow", challenge.ticket_id, "yes"), "danger"),
        Button("Call it off", press_id("allow", challenge.ticket_id, "no")),
    ]
    users = challenge.user_ids
    return Reply(style.mentions(users), style.card(text=text), [buttons], pings=users)
