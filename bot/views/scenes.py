"""The messages that every chase and fight shares."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.rules.events import Event
from bot.views import style
from bot.views.adventuring.buttons import FIND_LOOT, GO_HOME, GO_ON
from bot.views.reply import Button, Reply, Row, SceneButtons, Select

V = TypeVar("V")
# These act on the whole scene, and are no part of anyone's turn.
_BOARD_ONLY = ("scene_end", "scene_nudge", "fight_end", "fight_nudge")


def outcome_buttons(keys: SceneButtons) -> list[Button]:
    return [keys.outcome("The party won", True), keys.outcome("The party lost", False, "danger")]


def end_question(keys: SceneButtons) -> Reply:
    row = [*outcome_buttons(keys), Button("No result", keys.id("scene_stop"))]
    return Reply("How did the chase end?", rows=[row], private=True)


def ended_reply(events: Sequence[Event], undecided: SceneButtons | None) -> Reply:
    """With buttons it has no embed, or it would be taken for a board."""
    if undecided is None:
        return style.events_reply(events)
    told = style.fit_lines([event.line() for event in events if not event.secret], 1900)
    return Reply(f"{told} How did it end?", rows=[outcome_buttons(undecided)])


def draw_with_next_steps(
    draw: Callable[[V, SceneButtons], Reply], projection: tuple[V, bool], keys: SceneButtons
) -> Reply:
    """Draw a board, with the buttons that carry an expedition on where they are offered."""
    view, is_offered = projection
    board = draw(view, keys)
    return replace(board, rows=[*board.rows, [FIND_LOOT, GO_ON, GO_HOME]]) if is_offered else board


def turn_rows(board: Reply) -> list[Row]:
    """The controls for the present turn, which are a board's first row."""
    row = board.rows[0] if board.rows else []
    if not isinstance(row, Select):
        row = [each for each in row if "".join(each.id.split(":")[1:2]) not in _BOARD_ONLY]
    return [row] if row else []


def with_call(reply: Reply, awaited: Sequence[int], pings: Collection[int]) -> Reply:
    """Name all who are awaited, and ping those of them who haven't been told."""
    if not awaited:
        return reply
    small_print = [line for line in reply.content.splitlines() if line.startswith("-# ")]
    text = "\n".join([f"{style.mentions(awaited)}, you're up.", *small_print])
    return replace(reply, content=text, pings=[user for user in awaited if user in pings])


def with_deadline(board: Reply, deadline: float) -> Reply:
    """Outside the embed, which may be full."""
    line = f"-# Deadline: <t:{int(deadline)}:f>, <t:{int(deadline)}:R>"
    return replace(board, content=f"{board.content}\n{line}".strip())


def reminder(
    title: str, awaited: Sequence[int], pings: Sequence[int], deadline: float, board: Reply
) -> Reply:
    text = f"{style.mentions(awaited)}, {title} is waiting for you."
    return with_deadline(Reply(text, rows=turn_rows(board), pings=pings), deadline)


def deadline_notice(skipped: Sequence[int], events: Sequence[Event], paused: bool) -> Reply:
    text = f"The deadline has passed for {style.mentions(skipped)}, so the usual choice was made."
    if paused:
        text += " Nobody has played for a while, so deadlines here wait until somebody does."
    is_told = any(not event.secret for event in events)
    return Reply(text, style.events_reply(events).embed if is_told else None)
