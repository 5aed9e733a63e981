import io
import random
import zlib

import pytest
from PIL import Image

from bot.views.drawing.bands import Band, stacked


@pytest.mark.parametrize("heights", [(1,), (104, 342), (3, 1, 200, 7)])
@pytest.mark.parametrize("width", [1, 900])
def test_stacked_bands_are_one_sound_png(width, heights):
    chance = random.Random(width)
    palette = chance.randbytes(3 * 256)
    parts = [Image.frombytes("P", (width, h), chance.randbytes(width * h)) for h in heights]
    png = stacked(palette, *map(Band.of, parts))

    Image.open(io.BytesIO(png)).verify()
    opened = Image.open(io.BytesIO(png))
    assert (opened.size, bytes(opened.getpalette())) == ((width, sum(heights)), palette)
    assert opened.tobytes() == b"".join(part.tobytes() for part in parts)
    # Pillow may stop at the last row. zlib reads on to the checksum, as stricter viewers do.
    assert len(zlib.decompress(png[png.index(b"IDAT") + 4 :])) == (width + 1) * sum(heights)
