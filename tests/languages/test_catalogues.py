"""When one of these fails, run `make messages`, translate what it lists, and run it again."""

from importlib import import_module

import pytest
from babel.messages import Catalog

from testbed.catalogues import files, source

each_language = pytest.mark.parametrize("language", files.languages())


@pytest.fixture(scope="module")
def marked():
    return source.marked()


@each_language
def test_every_message_is_translated_and_compiled(language, marked):
    catalogue = files.updated(language, marked)
    assert len(catalogue) > 2000
    assert list(files.faults(catalogue)) == []
    assert files.is_compiled(language, catalogue), "Run `make messages`."


@each_language
def test_every_date_format_is_given(language):
    english, other = (import_module(f"pitwall.formats.{code}.formats") for code in ("en", language))
    assert {name for name in dir(english) if "DATE" in name or "DEAD" in name} <= set(dir(other))


def test_no_template_shows_unmarked_text():
    found = {path: source.unmarked(path.read_text(encoding="utf-8")) for path in source.templates()}
    assert {path: words for path, words in found.items() if words} == {}


def test_unmarked_text_is_noticed():
    template = """<a class="button" title="Go">{% translate "Save" %} {{ name }} now</a>
        <code>pip</code>{% blocktranslate %}Marked{% endblocktranslate %}"""
    assert source.unmarked(template) == ["Go", "now"]


@pytest.mark.parametrize(
    ("english", "translated", "flags", "fault"),
    [
        ("Lap", "", [], "Not translated"),
        ("Lap", "Kör", ["fuzzy"], "Fuzzy"),
        ("Lap %(n)s", "%(m)s. kör", [], "Other placeholders"),
        ("<b>Lap</b>", "<b>Kör", [], "Other placeholders"),
        ("%(n)s%%", "%(n)s%% %", [], "A lone percent"),
        (("A lap", "%(n)s laps"), ("%(n)s tur", ""), [], "Not translated"),
    ],
)
def test_a_bad_translation_is_noticed(english, translated, flags, fault):
    catalogue = Catalog(locale="tr")
    catalogue.add(english, translated, flags=flags)
    [found] = files.faults(catalogue)
    assert found.startswith(fault)


def test_a_stale_compiled_file_is_noticed():
    catalogue = files.read("hu")
    catalogue["Leagues"].string = "Más"
    assert not files.is_compiled("hu", catalogue)
