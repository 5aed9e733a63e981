"""A hand of cards in a private message: its picture, and the controls to choose from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.rules.chases.cards import Card
from bot.rules.chases.foot.deck import code_of, precedence
from bot.views import style
from bot.views.drawing.canvas import WIDTH, Canvas
from bot.views.drawing.card_art import card_face, card_height
from bot.views.drawing.colours import GOLD, MUTED, PAPER
from bot.views.reply import Button, Option, Reply, Row, Style, button_rows, select_rows

_MARGIN, _GAP, _CAPTION, _TITLE = 24, 18, 50, 52
_WIDEST_CARD, _MOST_ACROSS = 190, 8
_MOST_BUTTONS = 10


@dataclass(frozen=True, slots=True)
class CaptionedCard:
    card: Card
    caption: str = ""
    is_marked: bool = False


def sorted_cards(cards: Sequence[Card]) -> list[Card]:
    return sorted(cards, key=precedence)


def with_picture(reply: Reply, groups: dict[str, list[CaptionedCard]]) -> Reply:
    """Adds a picture of each group of cards, under its title."""
    groups = {title: cards for title, cards in groups.items() if cards}
    if groups and reply.embed:
        alt = " ".join(
            f"{title or 'Cards'}: {', '.join(each.card.spoken for each in cards)}."
            for title, cards in groups.items()
        )
        reply.files = style.attach_picture(reply.embed, "hand.png", _picture(groups), alt)
    return reply


def card_options(cards: Sequence[Card], note: Callable[[Card], str] | None = None) -> list[Option]:
    unlike = dict.fromkeys(sorted_cards(cards))
    return [Option(str(card), code_of(card), note(card) if note else "") for card in unlike]


def card_rows(
    cards: Sequence[Card],
    id_start: str,
    prompt: str,
    note: Callable[[Card], str] | None = None,
    look: Callable[[Card], Style] = lambda card: "secondary",
) -> list[Row]:
    """At most two rows, in the order given. A button's id ends in its card's code.

    Past ten cards they are selects, whose ids end in a dash and a number instead.
    """
    unlike = list(dict.fromkeys(cards))
    if len(unlike) > _MOST_BUTTONS:
        return select_rows(lambda start: f"{id_start}:-{start}", prompt, card_options(unlike, note))
    buttons = [
        Button(
            f"{card} · {note(card)}" if note else str(card),
            f"{id_start}:{code_of(card)}",
            look(card),
        )
        for card in unlike
    ]
    return button_rows(buttons)


def _picture(groups: dict[str, list[CaptionedCard]]) -> bytes:
    largest = max(map(len, groups.values()))
    lines = -(-largest // _MOST_ACROSS)
    across = -(-largest // lines)
    width = min(_WIDEST_CARD, (WIDTH - 2 * _MARGIN + _GAP) // across - _GAP)
    rows = [
        (title if start == 0 else "", cards[start : start + across])
        for title, cards in groups.items()
        for start in range(0, len(cards), across)
    ]
    heights = [
        _TITLE * bool(title)
        + card_height(width)
        + (_CAPTION if any(each.caption for each in cards) else 0)
        + _GAP
        for title, cards in rows
    ]
    canvas = Canvas(sum(heights) + 2 * _MARGIN - _GAP)
    for at, (title, cards) in enumerate(rows):
        y = _MARGIN + sum(heights[:at])
        if title:
            canvas.text(WIDTH // 2, y + 16, title, 32, PAPER)
            y += _TITLE
        left = (WIDTH - len(cards) * (width + _GAP) + _GAP) // 2
        for place, each in enumerate(cards):
            _card(canvas, left + place * (width + _GAP), y, width, each)
    return canvas.png()


def _card(canvas: Canvas, x: int, y: int, width: int, shown: CaptionedCard) -> None:
    height = card_height(width)
    if shown.is_marked:
        canvas.box(x - 7, y - 7, width + 14, height + 14, GOLD, width // 12 + 6)
    canvas.stamp(card_face(shown.card, width), x, y)
    size, colour = 34 if width > 130 else 28, GOLD if shown.is_marked else MUTED
    canvas.text(x + width // 2, y + height + 34, shown.caption, size, colour)
