"""The Chaces High board."""

import discord

from bot.rules.chases.high.state import RoundPlayed, RunAttempt, outcome_text
from bot.rules.chases.high.view import HighChaseView, HighFoeView, HighRunnerView
from bot.rules.text import bold, clip, percent
from bot.views import style
from bot.views.chases.high.picture import picture
from bot.views.reply import Button, Reply, Row, SceneButtons, Style, press_id

ROUTE = "high"


def board(view: HighChaseView, keys: SceneButtons) -> Reply:
    embed = style.card(f"🃏 Chaces High · {view.headline}", _summary(view), _colour(view))
    if view.last:
        _add_last_round(embed, view.last)
    if view.round == 0:
        names = [_lobby_name(each) for each in view.runners] or ["Nobody yet. Press **Join**."]
        style.add_lines(embed, "Runners", names)
    elif view.acting:
        style.add_lines(embed, "Actions", [_action_line(each) for each in view.runners])
    elif not view.ended:
        style.add_lines(embed, f"Round {view.round}", [_runner_line(each) for each in view.runners])
    if view.foes:
        embed.add_field(name="Foes", value=style.fit_lines([*map(_foe_name, view.foes)], 500, ", "))
    elif view.round == 0 and not view.ended:
        plain = "quarry" if view.pursuing else "pursuer"
        embed.add_field(name="Foes", value=f"A plain {plain}, unless the GM presses **Add NPCs**.")
    files = style.attach_picture(embed, "chase.png", picture(view), _alt_text(view))
    return Reply(embed=embed, rows=_controls(view, keys), files=files)


def _colour(view: HighChaseView) -> int:
    if view.ended:
        return style.outcome_colour(view.won)
    return style.BAD if view.acting else style.NEUTRAL


def _summary(view: HighChaseView) -> str:
    passed, ahead = view.row[: view.position], view.row[view.position :]
    cards = [f"~~{card}~~" for card in passed]
    cards += [str(card) if at else f"**[{card}]**" for at, card in enumerate(ahead)]
    number = "hidden" if view.recorded is None else f"**{view.recorded}**"
    lines = ["  ".join(cards), f"GM's number: {number}"]
    if view.chance is not None:
        lines[-1] += f" · chance to win: **{percent(view.chance)}**"
    if view.offered_outcome is not None:
        gone = "The other side" if view.offered_outcome else "The whole party"
        lines.append(f"{gone} is down. The GM can end the chase.")
    elif view.acting:
        lines.append(
            "Both sides act at once. Press **Strike**, or do something else and press **Done**. "
            "The GM presses **Attack** for the foes, then **Continue**."
        )
    elif not view.ended:
        lines.append(
            f"Pass DEX, then roll **{view.needed} or more** on 2d6 to move everyone on. "
            f"If the GM rolls their number, {view.loss}."
        )
    return "\n".join(lines)


def _attempt_line(attempt: RunAttempt) -> str:
    check = f"{attempt.total} vs {attempt.goal}"
    if attempt.dice is None:
        return f"❌ {bold(clip(attempt.name, 24))} {check}{attempt.notes}"
    first, second = attempt.dice
    rolled = f"🎲 {first}+{second} = **{first + second}**"
    return f"✅ {bold(clip(attempt.name, 24))} {check}{attempt.notes} · {rolled}"


def _lobby_name(runner: HighRunnerView) -> str:
    return bold(clip(runner.name, 24)) + (" (can't run)" if runner.is_out else "")


def _foe_name(foe: HighFoeView) -> str:
    if foe.is_out:
        return f"💀 ~~{bold(foe.name)}~~ (slain)"
    return bold(foe.name) + ("" if foe.health == "unhurt" else f" ({foe.health})")


def _action_line(runner: HighRunnerView) -> str:
    name = bold(clip(runner.name, 24))
    if runner.is_out:
        return f"💀 {name} is down"
    if runner.has_acted:
        return f"✅ {name} has acted"
    return f"🤖 {name} is on autopilot" if runner.autopilot else f"⏳ {name} has yet to act"


def _runner_line(runner: HighRunnerView) -> str:
    if runner.attempt:
        return _attempt_line(runner.attempt)
    name = bold(clip(runner.name, 24))
    if runner.autopilot and not runner.is_out:
        return f"🤖 {name} is on autopilot"
    return f"💀 {name} can't run" if runner.is_out else f"⏳ {name} has yet to press **Run**"


def _add_last_round(embed: discord.Embed, last: RoundPlayed) -> None:
    style.add_lines(
        embed, f"Round {last.round}'s rolls", [*map(_attempt_line, last.attempts), last.outcome()]
    )
    if last.complication:
        embed.add_field(
            name="⚠️ Boxcars! A complication", value=clip(last.complication, 700), inline=False
        )


def _alt_text(view: HighChaseView) -> str:
    row = ", ".join(card.spoken for card in view.row)
    place = "past the last card" if view.won else f"on card {view.position + 1}"
    number = "hidden" if view.recorded is None else view.recorded
    return f"{view.headline}. Cards: {row}. The party is {place}. The GM's number is {number}."


def _controls(view: HighChaseView, keys: SceneButtons) -> list[Row]:
    if view.ended:
        return []

    def button(label: str, action: str, style: Style = "secondary") -> Button:
        return Button(label, keys.id(ROUTE, action), style)

    leave, autopilot = button("Leave", "leave"), button("Autopilot", "autopilot")
    npcs = Button("Add NPCs", keys.id("high_npcs"))
    if view.round == 0:
        first = [button("Join", "join", "success"), keys.bring_party()]
        return [[*first, button("Begin", "begin", "primary")], [npcs, leave, keys.end()]]
    extras = [npcs, keys.nudge(), keys.end()]
    rows: list[Row]
    if view.acting:
        turn = [
            button("Continue", "continue", "primary"),
            Button("Attack", press_id("attack_menu", keys.scene_id)),
        ]
        rows = [turn, extras]
        if foe := next((each for each in view.foes if not each.is_out), None):
            strike = Button(f"Strike {clip(foe.name, 16)}", keys.id("high_strike"), "success")
            acts = [strike, button("Done", "done")]
            if view.waits_for_players:
                rows = [[*acts, *turn], [autopilot, *extras]]
            else:  # Those on autopilot, and those who have just fallen, may still act.
                rows = [turn, [*acts, autopilot], extras]
    else:
        turn = [button("Run", "run", "success"), button("Roll for the rest", "rest")]
        rows = [turn, [autopilot, button("Join", "join"), leave], extras]
    if (won := view.offered_outcome) is not None:
        label = f"End: {outcome_text(won, view.pursuing).lower()}"
        rows.insert(0, [keys.outcome(label, won, "success" if won else "danger")])
    return rows
