"""A clock as a dial, beside its name and its count."""

from PIL import Image, ImageDraw

from bot.rules.clocks.clock import Clock
from bot.views.drawing.canvas import OVERSAMPLE, WIDTH, Canvas, can_draw, shortened
from bot.views.drawing.colours import FELT, FELT_LIGHT, GOLD, MUTED, PAPER, RED

_DIAL, _MARGIN, _LINE = 280, 30, 5
_HEIGHT = _TEXT_LEFT = _DIAL + 2 * _MARGIN


def picture(clock: Clock) -> bytes:
    canvas = Canvas(_HEIGHT)
    canvas.image.paste(_dial(clock), (_MARGIN, _MARGIN))
    left, middle = _TEXT_LEFT + _MARGIN, _HEIGHT // 2
    name = clock.name if can_draw(clock.name) else "Clock"
    canvas.text(left, middle - 95, shortened(name, WIDTH - left - _MARGIN, 46), 46, PAPER, "lm")
    canvas.text(left, middle, clock.progress, 104, GOLD, "lm", "Black")
    canvas.text(left, middle + 95, remaining(clock), 42, MUTED, "lm")
    return canvas.png()


def remaining(clock: Clock) -> str:
    return "Full" if clock.is_full else f"{clock.size - clock.ticks} to go"


def _dial(clock: Clock) -> Image.Image:
    """Segments fill clockwise from the top."""
    side, sweep = _DIAL * OVERSAMPLE, 360 / clock.size
    dial = Image.new("RGB", (side, side), FELT)
    draw, box = ImageDraw.Draw(dial), (0, 0, side - 1, side - 1)
    filled = RED if clock.is_full else GOLD
    for segment in range(clock.size):
        start, colour = segment * sweep - 90, filled if segment < clock.ticks else FELT_LIGHT
        draw.pieslice(box, start, start + sweep, colour, FELT, _LINE * OVERSAMPLE)
    draw.ellipse(box, outline=PAPER, width=_LINE * OVERSAMPLE)
    return dial.reduce(OVERSAMPLE)
