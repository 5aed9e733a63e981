"""The message that collects the results of a called check."""

from bot.rules.abilities import label
from bot.rules.checks.calls import CallAnswer, CallRequest, CallView
from bot.rules.text import bold, clip, safe, signed, width
from bot.views import style
from bot.views.checks.checks import REROLL, offer_rows, outcome_emoji, uncounted
from bot.views.reply import TEXT_LIMIT, Button, Reply, button_rows, press_id

_SHORT_NAME = 24


def call_reply(view: CallView) -> Reply:
    call, request = view.call, view.call.request
    won = sum(answer.checked.success for answer in call.answers)
    is_done = call.closed or bool(call.answers and not view.awaited)
    embed = style.card(
        f"📣 {safe(label(request.ability))} check, everyone",
        _results(call.answers) or "Press **Roll**.",
        style.QUIET if is_done else style.NEUTRAL,
        f"{won} of {len(call.answers)} succeeded" if call.answers else "",
    )
    if terms := _terms(request):
        embed.set_author(name=terms)
    if view.awaited:
        waiting = style.fit_lines(list(map(safe, view.awaited)), joiner=", ")
        embed.add_field(name="Yet to roll", value=waiting)
    buttons = []
    if not call.closed:
        buttons.append(Button("Roll", press_id("call", call.id, "roll"), "primary", "🎲"))
    if view.awaited:
        buttons.append(Button("Roll for the rest", press_id("call", call.id, "rest")))
    if view.has_rerolls:
        buttons.append(Button(REROLL, press_id("call", call.id, "reroll"), emoji="🌟"))
    content = f"{style.mentions(view.to_ping[:60])} {safe(request.reason)}".strip()
    offers = (offer for answer in call.answers for offer in answer.checked.plan.offers)
    rows = button_rows(buttons) + offer_rows(offers, "call_effect", call.id)
    return Reply(content, embed, rows, pings=view.to_ping)


def withdrawn_reply() -> Reply:
    return style.notice("This call was taken back.", style.QUIET)


def _terms(request: CallRequest) -> str:
    parts = [
        "" if request.dc is None else f"DC {request.dc}",
        request.difficulty,
        request.skill,
        request.task,
        request.edge,
        signed(request.modifier) if request.modifier else "",
    ]
    return " · ".join(part[0].upper() + part[1:] for part in parts if part)


def _results(answers: list[CallAnswer]) -> str:
    """Everybody's result, in as much detail as fits."""
    notes = [answer.checked.plan.notes for answer in answers]
    shared = [note for note in notes[0] if all(note in each for each in notes)] if notes else []
    explained = [f"▫️ {note}" for note in shared] + [_with_reasons(a, shared) for a in answers]
    for lines in explained, map(_with_sum, answers):
        if width(text := "\n".join(lines)) <= TEXT_LIMIT:
            return text
    return "\n".join(map(_total_only, answers))


def _with_reasons(answer: CallAnswer, shared: list[str]) -> str:
    remarks = [each for each in answer.checked.remarks() if each not in shared]
    remarks += uncounted(answer.checked.plan.offers)
    if not answer.character_id:
        remarks.append("No sheet, so average scores")
    if answer.by_gm:
        remarks.append("Rolled by the GM")
    return _with_sum(answer) + (f"\n↳ {' · '.join(remarks)}" if remarks else "")


def _with_sum(answer: CallAnswer) -> str:
    checked = answer.checked
    special = "" if checked.outcome() in ("success", "failure") else f", {checked.outcome()}"
    return f"{outcome_emoji(checked)} {bold(checked.plan.who)}: {checked.work()}{special}"


def _total_only(answer: CallAnswer) -> str:
    checked = answer.checked
    total = f" **{checked.total}**" if checked.naturals else ""
    return f"{outcome_emoji(checked)} {safe(clip(checked.plan.who, _SHORT_NAME))}{total}"
