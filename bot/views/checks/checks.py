"""The replies to a check, to a complication, and to a question about a check's odds."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from bot.rules.checks.check import CheckRolled, PendingEffect, Plan
from bot.rules.checks.check_results import CheckResult, Complication
from bot.rules.events import Event
from bot.rules.text import bold, clip, percent, plural, safe
from bot.views import style
from bot.views.reply import Button, Reply, Row, button_rows, press_id

REROLL = "Hero point: reroll"
SECRET = "Secret: a GM can see it with /secrets"


def outcome_emoji(checked: CheckRolled) -> str:
    return "✅" if checked.success else "⚠️" if checked.plan.sure else "❌"


def _colour(checked: CheckRolled) -> int:
    if checked.success:
        return style.CRITICAL if checked.is_critical else style.GOOD
    return style.NEUTRAL if checked.plan.sure else style.BAD


def _bulleted_notes(plan: Plan, remarks: Sequence[str]) -> list[str]:
    """Bullet the plan's notes, to set them apart from the sum above."""
    return [f"▫️ {each}" if each in plan.notes else each for each in remarks]


def _fitted(lines: Sequence[str]) -> str:
    """A sheet at the limits has more effects than one message holds."""
    return style.fit_lines([clip(line, 3000) for line in lines], 4000)


def offer_rows(offers: Iterable[PendingEffect], route: str, *args: object) -> list[Row]:
    """A button for each situational effect, in up to four rows. Its key is the last argument."""
    buttons = [
        Button(each.label, press_id(route, *args, each.key)) for each in dict.fromkeys(offers)
    ]
    return button_rows(buttons[:20])


def uncounted(offers: Iterable[PendingEffect]) -> list[str]:
    return [f"❔ Not counted: {safe(each.words)}" for each in dict.fromkeys(offers)]


def check_reply(made: CheckResult) -> Reply:
    checked, plan = made.checked, made.checked.plan
    lines = [
        checked.work("\n" if plan.opposition else " "),
        *_bulleted_notes(plan, checked.remarks()),
    ]
    if made.consequence:
        lines.append(made.consequence)
    offers = plan.offers if made.ticket_id else ()
    lines += uncounted(plan.offers)
    buttons, footer = [], ["Rolled by the GM"] if made.by_gm else []
    if checked.secret:
        buttons.append(Button("Reveal", press_id("reveal_check", made.ticket_id), "primary"))
        footer.append(SECRET)
    if made.hero_points:
        buttons.append(Button(REROLL, press_id("hero_reroll", made.ticket_id), emoji="🌟"))
        footer.append(f"{plural(made.hero_points, 'hero point')} left")
    title = f"{outcome_emoji(checked)} {safe(plan.title)}: {checked.outcome()}"
    embed = style.card(title, _fitted(lines), _colour(checked), " · ".join(footer))
    embed.set_author(name=plan.who)
    rows = button_rows(buttons) + offer_rows(offers, "check_effect", made.ticket_id)
    return Reply(embed=embed, rows=rows, private=checked.secret)


def complication_reply(offered: Complication, player_id: int) -> Reply:
    who, points = bold(offered.who), offered.hero_points
    terms = (
        f"Accepting earns {who} a hero point, and refusing costs one. They have **{points}**."
        if points
        else f"Accepting earns {who} a hero point. With none, they can't refuse."
    )
    embed = style.card("🌟 The GM offers a complication", f"> {safe(offered.text)}\n\n{terms}")
    buttons = [
        Button("Accept", press_id("complication", offered.ticket_id, "accept"), "success"),
        Button("Refuse", press_id("complication", offered.ticket_id, "refuse"), "danger"),
    ]
    pings = [player_id] if player_id else []
    return Reply(style.mentions(pings), embed, [buttons], pings=pings)


def answered_reply(offered: Complication, accepted: bool, events: Sequence[Event]) -> Reply:
    title = f"🌟 Complication {'accepted' if accepted else 'refused'}"
    text = "\n".join([f"> {safe(offered.text)}\n", *(event.line() for event in events)])
    return Reply(embed=style.card(title, text, style.GOOD if accepted else style.QUIET))


def odds_reply(
    plan: Plan, success: Fraction, naturals: tuple[Fraction, Fraction], private: bool = False
) -> Reply:
    lines = [
        style.bar(success.numerator, success.denominator, 20),
        f"{plan.formula()} vs {plan.goal()}" if plan.forced is None else "No roll",
        *_bulleted_notes(plan, plan.notes),
    ]
    if plan.forced is None:
        lines += [f"▫️ With {safe(each.label)}" for each in plan.effect_dice]
        lines += uncounted(plan.offers)
    if rival := plan.opposition:
        lines.append(f"Ties go to {bold(rival.who if rival.wins_ties else plan.who)}")
    names = {
        "decide": ("Critical", "Fumble"),
        "noted": ("Something good", "A complication"),
    }.get(plan.naturals, ())
    lines += [f"{name}: **{percent(float(p))}**" for name, p in zip(names, naturals, strict=False)]
    title = f"{safe(plan.title)}: {percent(float(success))} to succeed"
    embed = style.card(title, _fitted(lines), footer="Exact, and nothing was rolled or spent")
    return Reply(embed=embed.set_author(name=plan.who), private=private)
