"""Minimal ICC profiles for the wide colour spaces, which Pillow cannot create."""

import struct

XYZ = tuple[float, float, float]
D50: XYZ = (0.9642, 1.0, 0.8249)
HEADER_BYTES = 128


def icc_profile(kind: bytes, space: bytes, connection: bytes, tags: dict[bytes, bytes]) -> bytes:
    """Lay out a profile, given the signatures of its class and spaces, and its encoded tags."""
    tags = {b"wtpt": _xyz(D50), **tags}
    start = HEADER_BYTES + 4 + 12 * len(tags)
    table, data = struct.pack(">I", len(tags)), b""
    for signature, content in tags.items():
        table += struct.pack(">4sII", signature, start + len(data), len(content))
        data += content + bytes(-len(content) % 4)
    fields = (start + len(data), 0x04000000, kind, space, connection, b"acsp", _fixed(*D50))
    return struct.pack(">I4xI4s4s4s12x4s28x12s48x", *fields) + table + data


def _rgb_profile(red: XYZ, green: XYZ, blue: XYZ, curve: bytes) -> bytes:
    primaries = {b"rXYZ": _xyz(red), b"gXYZ": _xyz(green), b"bXYZ": _xyz(blue)}
    curves = dict.fromkeys([b"rTRC", b"gTRC", b"bTRC"], curve)
    return icc_profile(b"mntr", b"RGB ", b"XYZ ", primaries | curves)


def _curve(function_type: int, *parameters: float) -> bytes:
    return struct.pack(">4s4xH2x", b"para", function_type) + _fixed(*parameters)


def _xyz(colour: XYZ) -> bytes:
    return b"XYZ " + bytes(4) + _fixed(*colour)


def _fixed(*numbers: float) -> bytes:
    return b"".join(struct.pack(">i", round(number * 0x10000)) for number in numbers)


# Primaries are adapted to D50, as ICC requires.
DISPLAY_P3 = _rgb_profile(
    red=(0.51512, 0.24120, -0.00105),
    green=(0.29198, 0.69225, 0.04189),
    blue=(0.15710, 0.06657, 0.78407),
    curve=_curve(3, 2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045),
)
ADOBE_RGB = _rgb_profile(
    red=(0.60974, 0.31111, 0.01947),
    green=(0.20528, 0.62567, 0.06087),
    blue=(0.14919, 0.06322, 0.74457),
    curve=_curve(0, 563 / 256),
)
