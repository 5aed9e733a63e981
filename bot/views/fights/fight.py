"""The fight's tracker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.rules.fights import morale
from bot.rules.fights.fight import MoraleCheck
from bot.rules.fights.fight_view import FightView, TrackerGroup, TrackerRow
from bot.rules.text import bold, clip, listing, plural, safe, width
from bot.views import style
from bot.views.damage.harm import bleeding_buttons, with_owner_name
from bot.views.reply import MOST_ROWS, Button, Reply, SceneButtons, button_rows, press_id

_EMBED_LIMIT = 5800
_MOST_REVEAL_BUTTONS = 8
_MOST_WOUND_BUTTONS = 10
_SIGNS = {
    "unhurt": "🟢",
    "hurt": "🟡",
    "nearly dead": "🔴",
    "dead": "💀",
    "fled": "🏃",
    "surrendered": "🏳️",
}
_AMBUSH = {
    "party": "The party lies in wait, and acts before round 1.",
    "foes": "The foes lie in wait, and act before round 1.",
}


@dataclass(frozen=True, slots=True)
class _DetailLevel:
    name: int  # the most that a name may take, escapes included
    conditions: int  # how many are named; the rest are counted
    bar: int
    news: int


# A large fight is shown in less detail; no combatant is left out.
_DETAIL_LEVELS = (
    _DetailLevel(name=240, conditions=8, bar=6, news=1500),
    _DetailLevel(name=64, conditions=3, bar=6, news=900),
    _DetailLevel(name=44, conditions=1, bar=5, news=600),
    _DetailLevel(name=30, conditions=0, bar=4, news=400),
    _DetailLevel(name=16, conditions=0, bar=0, news=200),
)


def tracker(view: FightView, keys: SceneButtons) -> Reply:
    for detail in _DETAIL_LEVELS:
        summary = _summary(view, detail)
        fields = [field for group in view.groups for field in _fields(group, detail)]
        if width(summary) + sum(width(name + value) for name, value in fields) <= _EMBED_LIMIT:
            break
    embed = style.card(f"⚔️ {_headline(view)}", summary, _colour(view))
    for name, value in fields:
        embed.add_field(name=name, value=value, inline=False)
    waiting = f"Waiting for {style.mentions(view.awaited)}" if view.awaited else ""
    rows = [*_controls(view, keys), *button_rows(_wound_buttons(view))]
    return Reply(waiting, embed, rows[:MOST_ROWS])


def nudge_reply(up: Sequence[int], defenders: Sequence[int]) -> Reply:
    calls = {
        f"{style.mentions(defenders)}, an attack is waiting for your `/defend`.": defenders,
        f"{style.mentions(up)}, the fight is waiting for you.": up,
    }
    text = "\n".join(line for line, users in calls.items() if users)
    return Reply(text, pings=list(dict.fromkeys([*defenders, *up])))


def _headline(view: FightView) -> str:
    if view.ended:
        return "Fight over"
    if view.in_ambush:
        return "Ambush!"
    return f"Fight · Round {view.round}" if view.has_begun else "Who stands and fights?"


def _colour(view: FightView) -> int:
    if view.ended:
        return style.QUIET
    foes_are_up = any(row.is_up and row.is_foe for group in view.groups for row in group.rows)
    return style.BAD if foes_are_up else style.NEUTRAL


def _summary(view: FightView, detail: _DetailLevel) -> str:
    news = style.fit_lines(view.news, detail.news)
    if view.ended:
        return news
    if not view.has_begun:
        has_both_sides = len({row.is_foe for group in view.groups for row in group.rows}) == 2
        lines = [
            "The GM presses **Begin**. Anyone who is missing can press **Join**."
            if has_both_sides
            else "Press **Join**, or the GM can **Bring the party**. The GM adds foes with "
            "`/combat add`, then presses **Begin**."
        ]
        lines += [_AMBUSH[view.ambushers]] if view.ambushers else []
        return "\n".join(filter(None, [*lines, news]))
    warnings = [
        f"⚠️ {_name_list(who, detail)} {'readies' if len(who) == 1 else 'ready'} "
        f"{bold(attack)} (slow)."
        for attack, who in view.readying.items()
    ]
    rolls = [f"{_name(name, _DETAIL_LEVELS[-2])} {rolled}" for name, rolled in view.rolls.items()]
    rolled = "Initiative" if view.order.method == "initiative" else view.order.sides_ability.upper()
    lines = [
        _whose_turn(view, detail),
        style.fit_lines(warnings, detail.news // 2),
        news,
        f"🎲 {rolled}: {style.fit_lines(rolls, detail.news // 2, ' · ')}" if rolls else "",
    ]
    return "\n".join(filter(None, lines))


def _whose_turn(view: FightView, detail: _DetailLevel) -> str:
    if view.is_fleeing:
        return "The fight waits for the chase."
    lines = [f"🛡️ {_name_list(view.defending, detail)} to defend"] if view.defending else []
    if view.up:
        lines.append(f"▶ {_name_list(view.up, detail)} to act")
    if view.broken:
        lines.append(f"😱 Morale breaks: {_name_list(view.broken, detail)}. The GM picks.")
    if view.offers_chase:
        lines.append("**The foes have fled.** **Give chase**, or the GM presses **End**.")
    elif view.outcome:
        lines.append(f"**{view.outcome}** The GM can press **End**.")
    elif not (view.up or view.broken):
        lines.append("Nobody is left to act this turn. Press **Next**.")
    return "\n".join(lines)


def _name_list(names: Sequence[str], detail: _DetailLevel) -> str:
    shown = [_name(name, detail) for name in names[: 3 if len(names) > 4 else 4]]
    return listing(shown + [f"{len(names) - len(shown)} more"] * (len(names) > len(shown)))


def _name(name: str, detail: _DetailLevel) -> str:
    """Shortened in the middle, since the number at the end tells a group's members apart."""
    head, tail = name[:-3], name[-3:]
    while width(safe(name)) > detail.name and head:
        head = head[:-1]
        name = f"{head.rstrip()}…{tail}"
    return bold(name)


def _fields(group: TrackerGroup, detail: _DetailLevel) -> list[tuple[str, str]]:
    lines = [_line(row, detail) for row in group.rows]
    return style.split_field(group.title, lines or ["Nobody yet."])


def _line(row: TrackerRow, detail: _DetailLevel) -> str:
    name = _name(row.name, detail)
    is_dead = "dead" in (row.word, row.state)
    parts = [
        "" if row.initiative is None else f"`{row.initiative:>2}`",
        "▶" if row.is_up else "✓" if row.is_done and not row.is_out else "",
        f"~~{name}~~" if is_dead else name,
        _health(row, detail),
    ]
    named = [
        safe(clip(each, detail.name // 4 + 12)) for each in row.conditions[: detail.conditions]
    ]
    if unnamed := len(row.conditions) - len(named):
        named.append(f"+{unnamed}" if named or not detail.bar else plural(unnamed, "condition"))
    if row.marks:
        named.append(f"🕯️ {', '.join(row.marks) if detail.conditions > 1 else len(row.marks)}")
    if row.is_up and row.has_attacked:
        named.insert(0, "has attacked" if detail.conditions else "⚔️")
    if row.defences:
        named.insert(0, f"🛡️ {row.defences}" + " to defend" * bool(detail.conditions))
    return " ".join(filter(None, parts)) + (f" · {', '.join(named)}" if named else "")


def _health(row: TrackerRow, detail: _DetailLevel) -> str:
    if word := row.word or ("dead" if row.state == "dead" else ""):
        return f"{_SIGNS.get(word, '')} {word}".strip()
    if row.state:
        return f"🩸 {row.state}"
    figures = f"{row.hp}/{row.max_hp}".replace("-", "−")
    if row.shows_taken:
        figures = f"{row.max_hp - row.hp} of {row.max_hp} taken"
    return f"{style.bar(row.hp, row.max_hp, detail.bar)} {figures}" if detail.bar else figures


def _controls(view: FightView, keys: SceneButtons) -> list[list[Button]]:
    if view.ended:
        return []
    join_id = press_id("fight_join", keys.scene_id)
    numbers = Button("GM's view", press_id("fight_numbers", keys.scene_id))
    end = Button("End", keys.id("fight_end"), "danger")
    next_ = Button("Next", keys.id("fight_next", view.finished))
    if view.is_fleeing:
        return [[numbers, end]]
    if not view.has_begun:
        leave = Button("Leave", press_id("fight_leave", keys.scene_id))
        begin = Button("Begin", keys.id("fight_begin"), "primary")
        return [
            [Button("Join", join_id, "success"), keys.bring_party(), begin],
            [leave, next_, numbers, end],
        ]
    first = _turn_buttons(view, keys)
    menu = Button("Attack", press_id("attack_menu", keys.scene_id))
    second = [menu, Button("Flee", keys.id("fight_flee")), Button("Nudge", keys.id("fight_nudge"))]
    third = [Button("Join", join_id), numbers]
    if view.offers_chase:
        first = [Button("Give chase", keys.id("fight_pursue"), "primary"), end]
        second = [*_turn_buttons(view, keys), *second]
        third.append(Button("Fight on", keys.id("fight_on")))
    elif view.is_won:
        first += [end, Button("Fight on", keys.id("fight_on"))]
    else:
        (first if view.outcome else third).append(end)
    (second if view.up or view.is_won else first).append(next_)
    if not view.broken:
        return [first, second, third]
    # Calls copy the first row, and a player's call needs the player's buttons.
    picks = _morale_buttons(view, keys)
    is_players = view.players_are_up or view.defending
    return [first, picks, second, third] if is_players else [picks, first, second, third]


def _morale_buttons(view: FightView, keys: SceneButtons) -> list[Button]:
    labels = {"fled": "They flee", "surrendered": "Surrender", "steady": "Fight on"}
    return [
        Button(label, press_id("fight_morale", keys.scene_id, view.broken_side, choice), "primary")
        for choice, label in labels.items()
    ]


def _wound_buttons(view: FightView) -> list[Button]:
    """They outlast the fight, since the dying still need help and their rounds counted."""
    buttons = [
        with_owner_name(button, each.who)
        for each in view.fatally_wounded
        for button in bleeding_buttons(
            each.character_id, each.rounds, each.fatal_wounds, not view.ended
        )
    ]
    return buttons[:_MOST_WOUND_BUTTONS]


def _turn_buttons(view: FightView, keys: SceneButtons) -> list[Button]:
    offered = [
        (Button("Defend", keys.id("defend_all"), "primary"), bool(view.defending)),
        (Button("Quick attack", keys.id("quick_attack"), "success"), view.players_are_up),
        (Button("Foes attack", keys.id("foes_attack"), "success"), view.monsters_are_up),
        (Button("End turn", keys.id("fight_end_turn")), bool(view.up)),
    ]
    return [button for button, applies in offered if applies]


def with_morale_rolls(reply: Reply, checks: Sequence[MoraleCheck]) -> Reply:
    """Add them to a private reply for the GM."""
    lines = [
        f"🎲 Morale of the {each.side} ({morale.causes_text(each)}): rolled **{each.rolled}**"
        for each in checks
    ]
    reply.content = "\n".join([reply.content, *lines]).strip()
    return reply


def with_reveal_buttons(reply: Reply, scene_id: int, bands: Mapping[int, Sequence[str]]) -> Reply:
    """Add them to a private reply for the GM."""
    buttons = [
        Button(
            f"Reveal {clip(names[0], 40)}" + f" +{len(names) - 1}" * (len(names) > 1),
            press_id("fight_reveal", scene_id, band),
            "primary",
        )
        for band, names in list(bands.items())[:_MOST_REVEAL_BUTTONS]
    ]
    if len(bands) > 1:
        buttons.append(Button("Reveal all", press_id("fight_reveal", scene_id, 0)))
    reply.rows = [*reply.rows, *button_rows(buttons, 3)]
    return reply
