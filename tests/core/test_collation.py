import unicodedata

import pytest
from django.utils import translation

from core.collation import by_name, fold, sort_key
from league.models import Driver

IN_ORDER = {
    "en": "adam Ádám Bea Çelik Csaba Cukor Ilgaz İpek Işık Łukasz Lutz Ödön Ottó Zoë Яна",
    "hu": "Ábel adam Ádám Cukor Czakó Csaba Dzurik Dzsenifer Gusztáv Gyula Kasza kaszinó Kassza "
    "Kaszt Ottó Ödön Őrs Örzse Sütő Szabó Uzonka Ürge Zoltán Zsófi",
    "tr": "Can Cüneyt Çağla Dagur Dağ Hülya ılgaz Işık ibrahim İpek Ozan Ömer Suna Şule Uzay Ümit",
}


def enrol(league, names):
    Driver.objects.bulk_create(Driver(league=league, name=name) for name in names)


@pytest.mark.parametrize("language", IN_ORDER)
def test_python_and_the_database_sort_by_the_readers_alphabet(league, language):
    names = IN_ORDER[language].split()
    names[-2] = unicodedata.normalize("NFD", names[-2])
    enrol(league, reversed(names))
    ordered = Driver.objects.order_by(by_name())
    with translation.override(language):
        assert sorted({*names}, key=sort_key) == names
        assert [driver.name for driver in ordered.distinct()] == names


@pytest.mark.parametrize(
    "casings",
    ["IŞIK ışık Işık", "İPEK ipek İpek i\u0307pek", "ŐRS őrs O\u030brs", "STRAUSS Strauß"],
)
def test_every_casing_of_a_name_is_the_same_name(league, casings):
    names = casings.split()
    enrol(league, [*names, "Örs", "Isik", "100%"])
    assert len({fold(name) for name in names}) == 1
    for name in names:
        assert Driver.objects.filter(name__folded=name).count() == len(names)
        assert Driver.objects.filter(name__folded__contains=name[:-1]).count() == len(names)
    assert Driver.objects.filter(name__folded__contains="%").get().name == "100%"
