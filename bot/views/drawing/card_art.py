"""Playing cards as sprites. The suits are shapes, so no font has to have them."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.rules.chases.cards import Card, Suit
from bot.views.drawing.canvas import OVERSAMPLE, Canvas
from bot.views.drawing.colours import GOLD, INK, PAPER, RED, Colour

_BACK: Colour = (122, 34, 44)
_SIDES = [(x, y) for x in (0, 2) for y in (0, 6)]
_SIX = [*_SIDES, (0, 3), (2, 3)]
_EIGHT = [(x, y) for x in (0, 2) for y in (0, 2, 4, 6)]
# Where the pips go, on a grid three across and seven down.
_PIPS: dict[int, list[tuple[int, float]]] = {
    2: [(1, 0), (1, 6)],
    3: [(1, 0), (1, 3), (1, 6)],
    4: [*_SIDES],
    5: [*_SIDES, (1, 3)],
    6: [*_SIX],
    7: [*_SIX, (1, 1.5)],
    8: [*_SIX, (1, 1.5), (1, 4.5)],
    9: [*_EIGHT, (1, 3)],
    10: [*_EIGHT, (1, 1), (1, 5)],
}
# Narrower than this, pips would blur on a phone: the card shows one large rank and suit.
_NARROWEST_WITH_PIPS = 150
FADED = 0.4  # how much of a faded card shows


def card_height(width: int) -> int:
    return width * 7 // 5


def _heart(size: int) -> list[tuple[float, float]]:
    turns = [step * math.tau / 80 for step in range(80)]
    drop = [
        13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t) - math.cos(4 * t)
        for t in turns
    ]
    return [
        (size * (0.5 + 0.47 * math.sin(t) ** 3), size * (0.42 - y / 30))
        for t, y in zip(turns, drop, strict=True)
    ]


@lru_cache(maxsize=128)
def suit_mask(suit: Suit, size: int) -> Image.Image:
    big = size * OVERSAMPLE
    mask = Image.new("L", (big, big))
    draw = ImageDraw.Draw(mask)
    if suit == "diamonds":
        draw.polygon(
            [(big * x, big * y) for x, y in ((0.5, 0), (0.9, 0.5), (0.5, 1), (0.1, 0.5))], 255
        )
    elif suit == "hearts":
        draw.polygon(_heart(big), 255)
    elif suit == "spades":
        draw.polygon([(x, (big - y) * 0.82) for x, y in _heart(big)], 255)
    else:
        for x, y in ((0.5, 0.25), (0.26, 0.58), (0.74, 0.58)):
            draw.circle((big * x, big * y), big * 0.235, 255)
        draw.circle((big * 0.5, big * 0.5), big * 0.12, 255)
    if suit in ("spades", "clubs"):
        stem = ((0.5, 0.45), (0.55, 0.82), (0.68, 1), (0.32, 1), (0.45, 0.82))
        draw.polygon([(big * x, big * y) for x, y in stem], 255)
    return mask.reduce(OVERSAMPLE)


def _rounded_sprite(canvas: Canvas) -> Image.Image:
    width, height = canvas.image.size
    shape = Canvas(height, width, (0, 0, 0))
    shape.box(0, 0, width, height, (255, 255, 255), width // 12)
    sprite = canvas.image.convert("RGBA")
    sprite.putalpha(shape.image.convert("L"))
    return sprite


@lru_cache(maxsize=256)
def card_face(card: Card, width: int, faded: bool = False) -> Image.Image:
    height = card_height(width)
    canvas = Canvas(height, width, PAPER)
    colour = RED if card.is_red else INK

    def pip(x: float, y: float, size: int, upside_down: bool = False) -> None:
        mask = suit_mask(card.suit, size)
        corner = (round(x - size / 2), round(y - size / 2))
        canvas.image.paste(colour, corner, mask.rotate(180) if upside_down else mask)

    if width < _NARROWEST_WITH_PIPS:
        canvas.text(width // 2, height * 30 // 100, card.face, width * 62 // 100, colour)
        pip(width / 2, height * 0.72, width // 2)
    else:
        for _ in range(2):
            canvas.text(width * 16 // 100, height * 11 // 100, card.face, width * 23 // 100, colour)
            pip(width * 0.14, height * 0.245, width * 13 // 100)
            canvas.image = canvas.image.rotate(180)
        for column, row in _PIPS.get(card.rank, []):
            x, y = width * (0.35 + 0.15 * column), height * (0.26 + 0.08 * row)
            pip(x, y, width * 16 // 100, row > 3)
        if card.rank not in _PIPS:
            pip(width / 2, height / 2, width // 2)
    sprite = _rounded_sprite(canvas)
    if faded:
        sprite.putalpha(sprite.getchannel("A").point(lambda alpha: int(alpha * FADED)))
    return sprite


@lru_cache(maxsize=16)
def card_back(width: int) -> Image.Image:
    height, edge = card_height(width), max(3, width // 16)
    canvas = Canvas(height, width, PAPER)
    canvas.box(edge, edge, width - 2 * edge, height - 2 * edge, _BACK, width // 18)
    size = width // 5
    for row in range(5):
        for column in range(3):
            x = width // 2 + (2 * column - 3) * size * 6 // 10 + size // 10
            y = height // 2 + (2 * row - 5) * size * 6 // 10 + size // 10
            canvas.image.paste(GOLD, (x, y), suit_mask("diamonds", size))
    return _rounded_sprite(canvas)
