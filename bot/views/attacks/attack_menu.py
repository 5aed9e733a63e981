"""The private menu of weapons and targets."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from bot.rules.attacks.attack_options import MOST_STRIKES
from bot.rules.attacks.attack_view import AttackMenuEntry, AttackMenuView, EndTurnOffer
from bot.rules.attacks.toggles import TOGGLES
from bot.rules.attacks.weapon_selection import Weapon
from bot.rules.checks.check_request import Edge
from bot.rules.text import bold, clip, code
from bot.views import style
from bot.views.reply import (
    MOST_OPTIONS,
    MOST_ROWS,
    Button,
    Option,
    Reply,
    Row,
    Select,
    button_rows,
    press_id,
    select_rows,
)


def menu_reply(menu: AttackMenuView) -> Reply:
    weapon = menu.weapons[menu.weapon]
    rows: list[Row] = []
    if len(menu.attackers) > 1:
        rows.append(_attackers(menu))
    if len(menu.weapons) > 1:
        rows.append(_weapons(menu))
    options = button_rows(_options(menu))[: MOST_ROWS - len(rows) - 1]
    room = MOST_ROWS - len(rows) - len(options)
    targets, shown = _targets(menu, weapon, room)
    rows += [*targets, *options]
    text = f"{bold(menu.attacker.name)} attacks with {bold(weapon.name)} {code(_dice(weapon))}"
    text += f", with **{menu.edge}**." if menu.edge else "."
    if menu.targets:
        text += " Whom?"
    longest = max(len(menu.weapons), len(menu.attackers))
    left_out = shown < len(menu.targets) or longest > MOST_OPTIONS
    footer = "/attack reaches those not listed here." if left_out else "/attack has more options."
    return Reply(embed=style.card(text=text, footer=footer), rows=rows, private=True)


def used_menu_reply(turn: EndTurnOffer | None) -> Reply:
    """The tracker has scrolled up by now, so its Next is offered here too."""
    reply = style.notice("The attack is in the channel.", style.QUIET, private=True)
    if turn:
        done = press_id("fight_done", turn.scene_id, turn.phase, turn.finished)
        reply.rows = [[Button("End turn", done, "primary")]]
    return reply


def _dice(weapon: Weapon) -> str:
    return clip("/".join(weapon.damage), 60)


def _attackers(menu: AttackMenuView) -> Select:
    first = sorted(menu.attackers, key=lambda each: each.id != menu.attacker.id)[:MOST_OPTIONS]
    options = [
        Option(each.name, str(each.id), each.state, each.id == menu.attacker.id)
        for each in menu.attackers
        if each in first
    ]
    return Select(press_id("attack_pick", menu.ticket_id, "attacker"), "Who attacks", options)


def _weapons(menu: AttackMenuView) -> Select:
    options = [
        Option(each.name, str(at), _dice(each) + ", slow" * each.slow, at == menu.weapon)
        for at, each in enumerate(menu.weapons[:MOST_OPTIONS])
    ]
    return Select(press_id("attack_pick", menu.ticket_id, "weapon"), "Weapon", options)


def _targets(menu: AttackMenuView, weapon: Weapon, rows: int) -> tuple[Sequence[Row], int]:
    """Buttons where they fit and one target is enough, else lists. Also how many are shown."""
    targets = menu.targets
    is_wide = weapon.spreads or weapon.slow or "explosive" in weapon.traits
    if len(targets) <= 1 or (len(targets) <= 5 * rows and not is_wide):
        return button_rows([_target_button(menu, each) for each in targets]), len(targets)
    shown = [Option(each.name, str(each.id), each.state) for each in targets[: MOST_OPTIONS * rows]]
    words, most = ("Targets, the main one first", MOST_STRIKES) if is_wide else ("Target", 1)
    id_of = partial(press_id, "attack_among", menu.ticket_id)
    return select_rows(id_of, words, shown, most), len(shown)


def _target_button(menu: AttackMenuView, target: AttackMenuEntry) -> Button:
    state = f" ({target.state})" if target.state not in ("", "unhurt") else ""
    label = clip(target.name, 60) + state
    return Button(label, press_id("attack_at", menu.ticket_id, target.id), "danger")


def _options(menu: AttackMenuView) -> list[Button]:
    def switch(label: str, what: str, value: str, is_on: bool) -> Button:
        id_ = press_id("attack_pick", menu.ticket_id, what, value)
        return Button(label, id_, "primary" if is_on else "secondary")

    switches = [switch(e.capitalize(), "edge", e, menu.edge == e) for e in get_args(Edge)]
    for key, is_on in menu.toggles.items():
        switches.append(switch("✓ " * is_on + TOGGLES[key][0], "toggle", key, is_on))
    blind = press_id("attack_at", menu.ticket_id)
    if menu.targets:
        return [*switches, Button("No target", blind)]
    return [Button("Roll", blind, "danger"), *switches]
