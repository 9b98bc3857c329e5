"""Each language's django.po, and the django.mo that is compiled from it."""

import re
from collections.abc import Iterator
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings

HEADER = """\
# Pitwall in {name}. `make messages` keeps this file in step with the source.
# The translations are model-made: a language model wrote them. Corrections are welcome."""
KEPT_HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-")
MARKS = re.compile(r"%\(\w+\)[-+.\d]*[a-z]|%[%sd]|\{\w*\}|</?[a-z][^>]*>")


class _Undated(Catalog):
    """Without dates and versions, so that the same messages always give the same files."""

    @property  # type: ignore[misc]  # Nothing sets them here.
    def mime_headers(self) -> list[tuple[str, str]]:
        kept = [each for each in super().mime_headers if each[0].startswith(KEPT_HEADERS)]
        return [each for each in kept if each[0] != "Language-Team"]


def languages() -> list[str]:
    return [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def path_of(language: str) -> Path:
    return Path(settings.LOCALE_PATHS[0], language, "LC_MESSAGES", "django.po")


def read(language: str) -> Catalog:
    path = path_of(language)
    return read_po(BytesIO(path.read_bytes() if path.exists() else b""), locale=language)


def updated(language: str, source: Catalog) -> Catalog:
    """The source's messages, with the translations that there are. Unused ones are dropped."""
    old, new = read(language), _Undated(locale=language, fuzzy=False)
    new.header_comment = HEADER.format(name=old.locale.english_name if old.locale else language)
    for message in filter(lambda each: each.id, source):
        message = message.clone()
        if known := old.get(message.id, message.context):
            message.string, message.user_comments = known.string, known.user_comments
            if known.fuzzy or known.id != message.id:
                message.flags.add("fuzzy")
        new[message.id] = message
    return new


def write(language: str, catalogue: Catalog) -> None:
    path, text = path_of(language), BytesIO()
    write_po(text, catalogue, width=0, include_lineno=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.getvalue().rstrip() + b"\n")
    path.with_suffix(".mo").write_bytes(_compiled(catalogue))


def is_compiled(language: str, catalogue: Catalog) -> bool:
    on_disk = path_of(language).with_suffix(".mo").read_bytes()
    return _contents(on_disk) == _contents(_compiled(catalogue))


def _compiled(catalogue: Catalog) -> bytes:
    write_mo(compiled := BytesIO(), catalogue)
    return compiled.getvalue()


def _contents(compiled: bytes) -> object:
    return vars(GNUTranslations(BytesIO(compiled)))["_catalog"] | {"": "The header may differ."}


def faults(catalogue: Catalog) -> Iterator[str]:
    for message in catalogue:
        if message.id and (fault := _fault(message)):
            yield f"{fault}: {message.id!r}"


def _fault(message: Message) -> str | None:
    english, forms = _forms(message.id), _forms(message.string or "")
    if not all(form.strip() for form in forms):
        return "Not translated"
    if message.fuzzy:
        return "Fuzzy"
    # The singular may spell its number out, or give one that the English spells out.
    needed = [set(MARKS.findall(form)) for form in english]
    given = [set(MARKS.findall(form)) for form in forms]
    if given[-1] != needed[-1] or not needed[0] & needed[-1] <= given[0] <= needed[0] | needed[-1]:
        return "Other placeholders or tags"
    if needed[-1] and any("%" in MARKS.sub("", form) for form in forms):
        return "A lone percent sign"
    return None


def _forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)
