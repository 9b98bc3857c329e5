"""From a text file's bytes to its letters."""

import codecs
import re

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from races.sheets.limits import in_row, unreadable

ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1250": gettext_lazy("Hungarian and Central European (Windows-1250)"),
    "cp1254": gettext_lazy("Turkish (Windows-1254)"),
    "cp1252": gettext_lazy("Western European (Windows-1252)"),
    "cp1251": gettext_lazy("Cyrillic (Windows-1251)"),
    "cp852": gettext_lazy("Hungarian (MS-DOS)"),
    "cp857": gettext_lazy("Turkish (MS-DOS)"),
    "mac_roman": gettext_lazy("Western European (Macintosh)"),
}

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_HUNGARIAN = "áéíóöőúüűÁÉÍÓÖŐÚÜŰ"
_TURKISH = "çğıöşüâîûÇĞİÖŞÜÂÎÛ"
_WESTERN = "àáâãäåæçèéêëìíîïñòóôõöøùúûüßÀÁÂÃÄÅÆÇÈÉÊÍÑÓÔÕÖØÚÜ"
_PUNCTUATION = "\xa0–—‘’“”„…€°"
# A general detector cannot tell these apart from a few names, but their alphabets can.
_ALPHABETS = [
    ("cp1250", _HUNGARIAN),
    ("cp1254", _TURKISH),
    ("cp1252", _WESTERN),
    ("cp1254", _TURKISH + _WESTERN),
    ("cp1250", _HUNGARIAN + "äčďěňřšťůýžąćęłńśźżăşţČŘŠŽŁŚŻ"),
    ("cp852", _HUNGARIAN),
    ("cp857", _TURKISH),
    ("mac_roman", _WESTERN),
]


def decode(content: bytes, encoding: str = "") -> tuple[str, list[str]]:
    """The text, and a note if its encoding had to be inferred."""
    if known := _marked(content) or encoding or _unicode(content):
        return _strictly(content, known), []
    inferred = _code_page(content)
    note = _("Read as %(encoding)s. If letters look wrong, send it again and choose an encoding.")
    return _strictly(content, inferred), [note % {"encoding": ENCODINGS.get(inferred, inferred)}]


def _marked(content: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS if content.startswith(mark)), None)


def _unicode(content: bytes) -> str | None:
    for encoding, high_bytes in [("utf-16-le", content[1::2]), ("utf-16-be", content[::2])]:
        if high_bytes.count(0) > len(high_bytes) / 2:
            return encoding
    text = content.decode("utf-8", "replace")
    broken = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - broken
    return "utf-8" if sound >= broken else None


def _code_page(content: bytes) -> str:
    counts = {byte: content.count(byte) for byte in set(content) if byte > 127}

    def strangers(candidate: tuple[str, str]) -> int:
        encoding, alphabet = candidate
        return sum(
            count
            for byte, count in counts.items()
            if bytes([byte]).decode(encoding, "replace") not in alphabet + _PUNCTUATION
        )

    best = min(_ALPHABETS, key=strangers)
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{4,}", content)))
    is_another_script = strangers(best) and in_runs > sum(counts.values()) / 2
    if is_another_script and (match := from_bytes(content[:20_000]).best()):
        return match.encoding
    return best[0]


def _strictly(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        row = content[: error.start].count(b"\n") + 1
        cause = _("This is not %(encoding)s text. Save the sheet as XLSX or as CSV UTF-8.")
        raise unreadable(in_row(row, cause % {"encoding": encoding})) from None
