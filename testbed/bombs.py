"""Small files that claim, or unpack to, a great deal."""

import struct
import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
from PIL import Image

from testbed.processes import ROOT

MB = 2**20
SHEET = "xl/worksheets/sheet1.xml"
STRINGS = f'<sst xmlns="{SHEET_MAIN_NS}"><si><t>%s</t></si></sst>'.encode()
STRINGS_TYPE = f'<Override PartName="/xl/strings.xml" ContentType="{SHARED_STRINGS}"/>'.encode()
HEIC = ROOT / "tests/garage/files/display-p3.heic"


def deflated(megabytes: int) -> tuple[bytes, int]:
    """That many zeros as a raw deflate stream, and their CRC. One megabyte's blocks repeat."""
    zeros, crc = bytes(MB), 0
    packer = zlib.compressobj(9, wbits=-15)
    blocks = packer.compress(zeros) + packer.flush(zlib.Z_FULL_FLUSH)
    for _ in range(megabytes):
        crc = zlib.crc32(zeros, crc)
    return blocks * megabytes + packer.flush(), crc


def xlsx(megabytes: int, *, claimed: int | None = None, copies: int = 1) -> bytes:
    """A sheet of zeros. Its headers may claim another size, and list it several times."""
    data, crc = deflated(megabytes)
    name, size = SHEET.encode(), claimed or megabytes * MB
    facts = struct.pack("<5H3I2H", 20, 0, 8, 0, 33, crc, len(data), size, len(name), 0)
    part = b"PK\3\4" + facts + name + data
    index = (b"PK\1\2\x14\0" + facts + bytes(14) + name) * copies
    end = struct.pack("<4H2IH", 0, 0, copies, copies, len(index), len(part), 0)
    return part + index + b"PK\5\6" + end


def workbook(rows: list[list[object]], *changes: tuple[bytes, bytes], string: bytes = b"") -> bytes:
    """A sound workbook, but for some replacements in its XML and a string for cells to share."""
    book = Workbook()
    for row in rows:
        book.worksheets[0].append(row)
    book.save(sound := BytesIO())
    with ZipFile(sound) as source, ZipFile(output := BytesIO(), "w", ZIP_DEFLATED) as copy:
        for name in source.namelist():
            xml = source.read(name)
            for old, new in changes:
                xml = xml.replace(old, new)
            copy.writestr(name, xml)
        copy.writestr("xl/strings.xml", STRINGS % string)
    return output.getvalue()


def multiplying_workbooks() -> dict[str, bytes]:
    """Each is within the limits when unzipped, and comes to gigabytes when it is read."""
    words = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    entities = f'<!DOCTYPE worksheet [<!ENTITY e0 "lap">{words}]><worksheet '.encode()
    shared = (b't="inlineStr"><is><t>word</t></is>', b't="s"><v>0</v>')
    listed = (b"</Types>", STRINGS_TYPE + b"</Types>")
    long = b"a word " * (3 * MB // 7)
    padding = (b"</sheetData>", b"</sheetData>" + b" " * 3 * MB)
    tabs = b"<sheets>" + b'<sheet name="Again" sheetId="1" r:id="rId1"/>' * 2000
    return {
        "entities": workbook([["word"]], (b"<worksheet ", entities), (b"word<", b"&e9;<")),
        "one shared string": workbook([["word"] * 100] * 20, shared, listed, string=long),
        "one tab, repeated": workbook([["word"]], padding, (b"<sheets>", tabs)),
    }


def swatch(kind: str, **options: object) -> bytes:
    Image.new("RGB", (64, 48), "red").save(output := BytesIO(), kind, **options)
    return output.getvalue()


def png_chunk(kind: bytes, data: bytes = b"") -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def tiff(tags: list[tuple[int, int, int, int]]) -> bytes:
    """Each tag has a number, a type, a count and a value or an offset."""
    entries = b"".join(struct.pack("<2H2I", *tag) for tag in tags)
    return b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)


def claiming(side: int) -> dict[str, bytes]:
    """A picture in each accepted format, with a header that says it is `side` pixels square."""

    def patched(picture: bytes, marker: bytes, offset: int, size: bytes) -> bytes:
        at = picture.index(marker) + offset
        return picture[:at] + size + picture[at + len(size) :]

    png, longs = swatch("PNG"), struct.pack(">2I", side, side)
    webp_size = struct.pack("<I", (side - 1) * (1 + 2**14))
    tiff_tags = {256: side, 257: side, 258: 8, 259: 8, 262: 1, 273: 8, 279: 1}
    return {
        "JPEG": patched(swatch("JPEG"), b"\xff\xc0", 5, struct.pack(">2H", side, side)),
        "PNG": png[:8] + png_chunk(b"IHDR", longs + png[24:29]) + png[33:],
        "WebP": patched(swatch("WEBP", lossless=True), b"VP8L", 9, webp_size),
        "GIF": patched(swatch("GIF"), b"GIF", 6, struct.pack("<2H", side, side)),
        "TIFF": tiff([(tag, 4, 1, value) for tag, value in tiff_tags.items()]),
        "AVIF": patched(swatch("AVIF"), b"ispe", 8, longs),
        "HEIC": patched(HEIC.read_bytes().replace(b"clap", b"free"), b"ispe", 8, longs),
    }


def with_endless_headers() -> dict[str, bytes]:
    """Pictures within the limits, in which it is the metadata that takes minutes or gigabytes."""
    png, gif = swatch("PNG"), swatch("GIF")
    text = png_chunk(b"zTXt", b"note\0\0" + zlib.compress(bytes(MB - 1)))
    image = gif.index(b",\0\0\0\0")
    return {
        "PNG of packed text": png[:33] + text * 3000 + png[33:],
        "PNG of empty chunks": png[:33] + png_chunk(b"prVt") * 2_000_000 + png[33:],
        "JPEG of padding": b"\xff\xd8" + b"\xff" * 25 * MB + swatch("JPEG")[2:],
        "GIF of comments": gif[:image] + b"!\xfe" + (b"\xff" * 256) * 100_000 + b"\0" + gif[image:],
        "TIFF of tags": tiff([(1000 + n, 7, 20 * MB, 8) for n in range(200)]) + bytes(20 * MB),
    }


def kessel_question(obstacles: int, drives: int) -> dict[str, object]:
    """A slow one: each inch is checked against each sliver of obstacles that it never meets."""
    zigzag = [point for n in range(24) for point in ([-10 - n, -9], [40, 70 + n])]
    armour = dict.fromkeys(["front", "left", "right", "rear"], 9)
    build = {"chassis": "bike", "faction": "orks", "enclosed": False, "armour": armour}
    return {
        "kind": "kessel-turn",
        "width": 200,
        "obstacles": [[*zigzag, [41, 93], [41, 68]]] * obstacles,
        "vehicles": [{"id": "a", "build": build, "x": 0, "y": 0, "heading": 0, "speed": drives}],
        "orders": [{"type": "drive", "inches": 1}] * drives,
    }
