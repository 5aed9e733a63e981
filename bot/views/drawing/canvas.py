"""Drawing for boards and charts. A picture is shown about 360 pixels wide on a phone."""

import io
import threading
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from bot.views.drawing.colours import FELT, PAPER, Colour

Weight = Literal["Medium", "Bold", "Black"]
WIDTH = 900
# Shapes are drawn this many times too large and shrunk, which smooths their edges.
OVERSAMPLE = 3
# A FreeType face can't be used by two threads at once.
_font_lock = threading.Lock()


@cache
def _font(size: int, weight: Weight) -> ImageFont.FreeTypeFont:
    source = files("font_roboto").joinpath(f"files/Roboto-{weight}.ttf").read_bytes()
    return ImageFont.truetype(io.BytesIO(source), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _text_mask(text: str, size: int, weight: Weight, anchor: str) -> tuple[Image.Image, int, int]:
    with _font_lock:
        font = _font(size, weight)
        left, top, right, bottom = map(int, font.getbbox(text, anchor=anchor))
        mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
        ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor)
    return mask, left, top


@lru_cache(maxsize=4096)
def _has_glyph(letter: str) -> bool:
    missing = _text_mask("\U0010fffd", 20, "Bold", "la")[0].tobytes()
    return letter == " " or _text_mask(letter, 20, "Bold", "la")[0].tobytes() != missing


def can_draw(text: str) -> bool:
    return all(map(_has_glyph, text))


def text_width(text: str, size: int, weight: Weight = "Bold") -> int:
    return _text_mask(text, size, weight, "lm")[0].width


def shortened(text: str, room: int, size: int, weight: Weight = "Bold") -> str:
    if (full := text_width(text, size, weight)) <= room:
        return text
    keep = len(text) * room // full
    while keep > 1 and text_width(text[:keep].rstrip() + "…", size, weight) > room:
        keep -= 1
    return text[:keep].rstrip() + "…"


@lru_cache(maxsize=128)
def _rounded_mask(width: int, height: int, radius: int) -> Image.Image:
    mask = Image.new("L", (width * OVERSAMPLE, height * OVERSAMPLE))
    box = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, radius * OVERSAMPLE, 255)
    return mask.reduce(OVERSAMPLE)


class Canvas:
    def __init__(self, height: int, width: int = WIDTH, colour: Colour = FELT) -> None:
        self.image = Image.new("RGB", (width, height), colour)
        self.draw = ImageDraw.Draw(self.image)

    def text(
        self,
        x: int,
        y: int,
        text: str,
        size: int,
        colour: Colour = PAPER,
        anchor: str = "mm",
        weight: Weight = "Bold",
    ) -> None:
        mask, left, top = _text_mask(text, size, weight, anchor)
        self.image.paste(colour, (x + left, y + top), mask)

    def box(
        self, x: int, y: int, width: int, height: int, colour: Colour, radius: int = 12
    ) -> None:
        self.image.paste(colour, (x, y), _rounded_mask(width, height, radius))

    def disc(self, x: int, y: int, radius: int, colour: Colour) -> None:
        self.box(x - radius, y - radius, 2 * radius, 2 * radius, colour, radius)

    def stamp(self, sprite: Image.Image, x: int, y: int) -> None:
        self.image.paste(sprite, (x, y), sprite)

    def png(self) -> bytes:
        # Choosing the palette is the slow part, and a sample of the pixels chooses as well.
        quarter = self.image.width // 4, self.image.height // 4
        sample = self.image.resize(quarter, Image.Resampling.NEAREST)
        palette = sample.quantize(64, Image.Quantize.FASTOCTREE)
        return png_of(self.image.quantize(palette=palette, dither=Image.Dither.NONE))


def png_of(image: Image.Image) -> bytes:
    saved = io.BytesIO()
    image.save(saved, "PNG", compress_level=1)
    return saved.getvalue()
