import pytest

from pitwall.privacy.names import Redactor

NAMES = dict.fromkeys(["Ann", "Al", "Ben", "Éva Tóth", "a.b+c"], "X")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann's car, and (Ann).", "X's car, and (X)."),
        ("Annual planning", "Annual planning"),
        ("ann", "ann"),
        ("ÉVA TÓTH won", "X won"),
        ("Ann Smith beat Ann", "Ann Smith beat X"),
        ("Ben", "Ben"),
        ("Al", "X"),
        ("Al dente", "Al dente"),
        ("a.b+c, axbbc", "X, axbbc"),
    ],
)
def test_only_whole_names_that_are_nobody_elses_are_replaced(text, expected):
    assert Redactor(NAMES, spared={"Ann Smith", "Ben"})(text) == expected
