"""A message as plain data, and the controls on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

import discord

# Discord's limits: on a message, a select, and an embed's description, less a margin.
MOST_ROWS, MOST_OPTIONS, TEXT_LIMIT = 5, 25, 4000
PREFIX = "bx"
Style = Literal["primary", "secondary", "success", "danger"]
SelectKind = Literal["options", "users", "roles", "channels"]


def press_id(route: str, *args: object) -> str:
    """The custom id that sends a press to a route, with these arguments."""
    return ":".join(map(str, (PREFIX, route, *args)))


@dataclass(frozen=True, slots=True)
class Button:
    label: str  # plain text, not Markdown
    id: str
    style: Style = "secondary"
    emoji: str | None = None
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: str
    note: str = ""
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Select:
    id: str
    placeholder: str
    options: Sequence[Option] = ()
    least: int = 1
    most: int = 1
    # Anything but "options" is filled by Discord, starting from `chosen_ids`.
    of: SelectKind = "options"
    chosen_ids: Sequence[int] = ()


Row = Sequence[Button] | Select


@dataclass(frozen=True, slots=True)
class File:
    name: str
    content: bytes
    alt: str = ""


@dataclass(slots=True)
class Reply:
    content: str = ""
    embed: discord.Embed | None = None
    rows: Sequence[Row] = ()
    files: Sequence[File] = ()
    private: bool = False
    # The only users who are pinged, and only where `content` mentions them.
    pings: Sequence[int] = ()
    more_embeds: Sequence[discord.Embed] = field(default_factory=tuple)


@dataclass(frozen=True, slots=True)
class Input:
    id: str
    label: str
    value: str = ""
    hint: str = ""
    required: bool = True
    long: bool = False
    most: int = 4000


@dataclass(frozen=True, slots=True)
class Form:
    id: str
    title: str
    inputs: Sequence[Input]


@dataclass(frozen=True, slots=True)
class SceneButtons:
    """Builds the custom ids of a scene's buttons, and the buttons that all scenes share."""

    scene_id: int
    phase: int

    def id(self, route: str, *args: object) -> str:
        return press_id(route, self.scene_id, self.phase, *args)

    def end(self) -> Button:
        return Button("End", self.id("scene_end"), "danger")

    def outcome(self, label: str, party_won: bool, style: Style = "success") -> Button:
        """Ends a chase with this result."""
        return Button(label, self.id("scene_outcome", int(party_won)), style)

    def bring_party(self) -> Button:
        return Button("Bring the party", self.id("scene_party"))

    def nudge(self) -> Button:
        return Button("Nudge", self.id("scene_nudge"))


def button_rows(buttons: Sequence[Button], across: int = 5) -> list[Row]:
    return [buttons[start : start + across] for start in range(0, len(buttons), across)]


def select_rows(
    id_of: Callable[[int], str], placeholder: str, options: Sequence[Option], most: int = 1
) -> list[Row]:
    """As many selects as the options need. `id_of` is given the place of each one's first."""
    return [
        Select(id_of(start), placeholder, options[start : start + MOST_OPTIONS], most=most)
        for start in range(0, len(options), MOST_OPTIONS)
    ]
