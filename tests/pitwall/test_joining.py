"""From a link, through signing up, to the next thing to do."""

import html
import re

from league.services import claims
from races.services import hosting, joining
from races.services.hosting import Setup

NEWCOMER = {"username": "newcomer", "email": "new@example.com", "password1": "long-enough-77"}


def sign_up_from(client, link):
    address = re.search(r'href="(/accounts/signup/[^"]+)"', client.get(link).text)[1]
    assert client.post(html.unescape(address), NEWCOMER).url == link


def test_a_league_invitation_leads_to_the_season_to_enter(pages, private_league, season):
    private_league.invitation = "code"
    private_league.save()
    client, link = pages(), "/leagues/test/join/code/"
    sign_up_from(client, link)

    page = client.post(link, {"name": "New"}, follow=True)

    assert page.redirect_chain == [(season.get_absolute_url(), 302)]
    assert "Enter the season" in page.text


def test_a_claim_leads_to_the_season_that_needs_a_vehicle(pages, organiser, guest, season):
    season.requires_approved_vehicle = True
    season.save()
    season.entries.create(driver=guest)
    client, link = pages(), f"/claim/{claims.issue_claim(organiser, guest)}/"
    sign_up_from(client, link)

    assert "Add a vehicle" in client.post(link, follow=True).text


def test_a_race_invitation_leads_to_a_seat_until_the_grid_is_full(pages, driver, rival):
    race = hosting.create_friendly(driver.user, "heat", Setup(cars=3))
    joining.join_race(rival.user, race, invitation=race.invitation)
    client, link = pages(), f"/races/{race.pk}/join/{race.invitation}/"
    assert "rival" not in client.get(link).text
    sign_up_from(client, link)

    assert client.post(link).url == race.get_absolute_url()
    assert "Every seat is taken" in pages().get(link).text
