"""Generated picture files."""

import struct
import zlib
from io import BytesIO
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from garage.imaging.profiles import icc_profile

PAINT = (200, 80, 60)
# A PNG of PAINT with our Display P3 profile, converted by `heif-enc -q 90`.
HEIC = (Path(__file__).parent / "files" / "display-p3.heic").read_bytes()


def swatch(colour=PAINT, mode="RGB", size=(64, 48)):
    return Image.new(mode, size, colour)


def encode(image, kind="JPEG", **options):
    output = BytesIO()
    image.save(output, kind, **options)
    return output.getvalue()


def upload(content=None, name="car.jpg"):
    return SimpleUploadedFile(name, encode(swatch()) if content is None else content)


def phone_jpeg(orientation=6):
    """Stored as 80 by 40, with blue in the top left corner, and full of metadata."""
    image = swatch(size=(80, 40))
    image.paste("blue", (0, 0, 20, 20))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    exif[ExifTags.Base.Make] = "SECRET camera"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (47.0, 30.0, 0.0)}
    return encode(image, exif=exif, xmp=b"<x>SECRET place</x>", comment="SECRET note")


def truncated(kind="JPEG"):
    whole = encode(Image.effect_mandelbrot((300, 300), (-2, -1, 1, 1), 50).convert("RGB"), kind)
    return whole[: len(whole) * 2 // 3]


def png_claiming(width, height, rows=b""):
    """A PNG of 16-bit colour, which Pillow cannot write. Its header need not be true."""
    header = b"IHDR" + struct.pack(">II5B", width, height, 16, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in [header, b"IDAT" + zlib.compress(rows), b"IEND"]
    )


def deep_png():
    pixel = struct.pack(">3H", *(value * 257 for value in PAINT))
    return png_claiming(32, 32, (b"\0" + pixel * 32) * 32)


def grey_ink_profile():
    """A CMYK profile in which any full ink prints as L* 50, so that its use is plain to see."""
    ramp = bytes(range(256))
    identity = struct.pack(">9i", *(0x10000 * (cell % 4 == 0) for cell in range(9)))
    grid = bytes([255, 128, 128]) + bytes([128, 128, 128]) * 15
    table = b"mft1" + bytes(4) + bytes([4, 3, 2, 0]) + identity + ramp * 4 + grid + ramp * 3
    return icc_profile(b"prtr", b"CMYK", b"Lab ", {b"A2B0": table})
