import segno

from garage.models import Prices
from garage.services.builds import save_build
from tests.garage.designs import design

COPY = "/kessel/leagues/test/prices/0/copy/"


def as_shown(form):
    """What a browser would post for a form and its weapons, untouched."""
    forms = [form, form.weapons.management_form, *form.weapons]
    values = {field.html_name: field.value() for each in forms for field in each}
    return {name: value for name, value in values.items() if not (value is None or value is False)}


def test_removing_a_weapon_keeps_coaxials_with_their_main_ones(pages, owner, vehicle):
    weapons = ["slugga", "big-shoota", {"weapon": "shoota", "coaxial_with": 1}]
    save_build(owner, vehicle, design=design(weapons=weapons))
    client = pages(owner)
    data = as_shown(client.get(vehicle.builder_url).context["form"])
    redrawn = client.post(vehicle.builder_url, data | {"remove": 0}).context
    assert [each.coaxial_with for each in redrawn["sheet"].build.weapons] == [None, 0]
    assert vehicle.builds.count() == 2


def test_a_bad_size_is_explained_and_kept(pages, owner, vehicle):
    client = pages(owner)
    data = as_shown(client.get(vehicle.builder_url).context["form"])
    added = {"weapons-TOTAL_FORMS": 2, "weapons-1-weapon": "slugga", "weapons-1-mount": "left"}
    page = client.post(vehicle.builder_url, data | added | {"length": 40, "save": ""}).text
    assert "Length: Ensure this value is less than or equal to 8." in page
    assert 'name="weapons-1-weapon" value="slugga"' in page


def test_only_keepers_and_organisers_reach_the_forms(pages, rival, season, vehicle):
    forms = [vehicle.builder_url, f"/vehicles/{vehicle.pk}/pins/", f"/seasons/{season.pk}/garage/"]
    assert {pages(rival.user).get(each).status_code for each in [*forms, COPY]} == {403}


def test_the_card_leads_to_the_vehicle(pages, vehicle):
    code = segno.make_qr(f"http://testserver{vehicle.get_absolute_url()}")
    assert code.svg_inline(omitsize=True, light="#fff") in pages().get(vehicle.build.card_url).text


def test_an_organiser_edits_the_armoury(pages, organiser, league):
    client = pages(organiser)
    form = client.get(COPY).context["form"]
    new = f"weapons-{form.weapons.initial_form_count()}-"
    squig = {"name": "<b>Squig</b>", "range": 12, "factions": ["orks"], "strength": "2d6"}
    changes = {"budget": 300, "weapons-0-DELETE": "on", "weapons-1-price_3": 9}
    data = as_shown(form) | changes | {new + name: value for name, value in squig.items()}
    assert "Give a price for at least one skill." in client.post(COPY, data).text
    page = client.post(COPY, data | {new + "price_2": 5}, follow=True).text
    assert "&lt;b&gt;Squig" in page

    figures = Prices.of_league(league, "kessel").figures
    standard = Prices(league, "kessel", None).figures["weapons"]
    assert figures["budget"] == 300
    assert figures["weapons"][:-1] == [standard[1] | {"price": {"3": 9}}, *standard[2:]]
