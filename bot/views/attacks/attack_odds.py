"""The odds of an attack."""

from collections.abc import Sequence
from fractions import Fraction

from bot.rules.attacks.odds import BlowOdds, BlowOddsInput
from bot.rules.text import clip, percent, safe
from bot.views import style
from bot.views.reply import Reply

_HIDDEN = "A monster's numbers are the GM's secret, so its armour and talents are left out."


def odds_reply(
    who: str, weapon: str, blows: list[BlowOdds], private: bool, notes: Sequence[str] = ()
) -> Reply:
    """A foe's AC, bonus and HP stay out of it: damage is never capped at what the foe has left."""
    title = f"🎲 {safe(clip(weapon, 40))}"
    if len(blows) == 1:
        [blow] = blows
        at = f" at {safe(clip(blow.prospect.whom, 40))}" if blow.prospect.whom else ""
        embed = style.card(title + at, "\n".join([*_lines(blow), *_plan_notes(blow)]))
    else:
        is_open = any(blow.prospect.is_open for blow in blows)
        total = sum((blow.on_a_hit if is_open else blow.damage for blow in blows), Fraction(0))
        words = "Damage if every blow hits" if is_open else "Expected damage in all"
        said = [*notes, *dict.fromkeys(note for blow in blows for note in _plan_notes(blow))]
        embed = style.card(title, style.fit_lines([f"{words}: **{_amount(total)}**", *said], 1500))
        for number, blow in enumerate(blows, 1):
            name = f"{number}. {safe(clip(blow.prospect.whom, 40)) or 'No target'}"
            embed.add_field(name=name, value="\n".join(_lines(blow)), inline=False)
    if any(blow.prospect.is_hidden for blow in blows):
        embed.set_footer(text=_HIDDEN)
    return Reply(embed=embed.set_author(name=who), private=private)


def _amount(value: Fraction) -> str:
    return f"{float(value):,.2f}"


def _lines(blow: BlowOdds) -> list[str]:
    prospect = blow.prospect
    if prospect.is_open:
        return [f"Damage on a hit: **{_amount(blow.on_a_hit)}** on average", _advice(prospect)]
    chance = f"{style.bar(int(blow.hit * 1000), 1000)} **{percent(float(blow.hit))}** to hit"
    if blow.critical:
        chance += f", {percent(float(blow.critical))} critical"
    lines = [chance, f"Expected damage: **{_amount(blow.damage)}**"]
    if blow.hit:
        lines[-1] += f" ({_amount(blow.on_a_hit)} on a hit)"
    if prospect.unit:
        lines.append(f"Expected {prospect.unit} lost: **{_amount(blow.lost)}**")
    return lines


def _advice(prospect: BlowOddsInput) -> str:
    if prospect.way.is_dodge:
        return "Its chance to dodge is the GM's secret."
    if prospect.is_hidden or prospect.way.follows_first_blow:
        return "For the chance to hit, give the number that you have seen or guess, like `dc: 14`."
    return "Name a `target`, or give a `dc`, for the chance to hit."


def _plan_notes(blow: BlowOdds) -> list[str]:
    plan = blow.prospect.plan
    notes = list(plan.notes[:8]) if plan else []
    if plan and not blow.prospect.is_open and (plan.terms or plan.extra_dice):
        notes.insert(0, f"Roll: {plan.formula()}")
    if plan and plan.effect_dice:
        notes.append(f"The roll counts {safe(', '.join(each.label for each in plan.effect_dice))}")
    if effects := blow.prospect.effect_names():
        notes.append(f"Damage counts {safe(', '.join(effects))}")
    return [clip(note, 300) for note in notes]
