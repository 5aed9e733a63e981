"""A PNG stacked from bands that are compressed apart, so that an unchanged one can be kept.

Compressing is most of the cost of a picture, and Pillow can only do the whole of one.
"""

import io
import struct
import zlib
from dataclasses import dataclass

from PIL import Image
from PIL.PngImagePlugin import putchunk

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_ADLER_BASE = 65521


@dataclass(frozen=True, slots=True)
class Band:
    width: int
    height: int
    deflated: bytes
    adler: int

    @classmethod
    def of(cls, image: Image.Image) -> "Band":
        """From a palette image."""
        # Each row of a PNG starts with its filter. Cropping past the edge gives 0, which is none.
        rows = image.crop((-1, 0, *image.size)).tobytes()
        packer = zlib.compressobj(3, wbits=-zlib.MAX_WBITS)
        deflated = packer.compress(rows) + packer.flush(zlib.Z_SYNC_FLUSH)
        return cls(*image.size, deflated, zlib.adler32(rows))


def stacked(palette: bytes, *bands: Band) -> bytes:
    """Bands of one width, from the top."""
    size = bands[0].width, sum(band.height for band in bands)
    pixels = [_ZLIB_HEADER, *(band.deflated for band in bands), _LAST_BLOCK, _checksum(bands)]
    png = io.BytesIO()
    png.write(_SIGNATURE)
    putchunk(png, b"IHDR", struct.pack(">IIBB3x", *size, _BITS, _INDEXED))
    putchunk(png, b"PLTE", palette)
    putchunk(png, b"IDAT", *pixels)
    putchunk(png, b"IEND")
    return png.getvalue()


def _checksum(bands: tuple[Band, ...]) -> bytes:
    """The Adler-32 of all the rows, from each band's own."""
    low, high = 1, 0
    for band in bands:
        band_high, band_low = divmod(band.adler, 1 << 16)
        high += band_high + (band.width + 1) * band.height * (low - 1)
        low += band_low - 1
    return struct.pack(">HH", high % _ADLER_BASE, low % _ADLER_BASE)
