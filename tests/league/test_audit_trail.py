from core import audit
from league.services import leagues


def test_the_trail_says_who_changed_what(pages, organiser, league):
    leagues.edit_league(organiser, league, is_public=False)
    text = pages(organiser).get("/leagues/test/audit/?q=organiser").text
    assert "Changed the settings of Test League" in text
    assert "Is public: no" in text
    assert "Nothing matches" in pages(organiser).get("/leagues/test/audit/?q=zebra").text


def test_an_unknown_action_reads_decently_and_tells_no_secret(api, organiser, league, guest):
    guest.name = "guest@example.com"
    details = {"token": "abc", "build": {"engine": 3}, "note": "Ask a@example.com", "laps": [1, 2]}
    audit.record(None, "pit_stop.timed", guest, league_id=league.pk, **details)

    (line,) = api(organiser).get(f"/api/v1/audit/?league={league.pk}").json()["results"]

    assert (line["who"], line["what"]) == ("The site", "Pit stop timed: (email address)")
    assert sorted(line["particulars"]) == ["Laps: 1, 2", "Note: Ask (email address)"]


def test_the_trail_is_for_organisers(api, pages, private_league, judge, outsider):
    for user, status in [(judge, 403), (outsider, 404)]:
        assert pages(user).get("/leagues/test/audit/").status_code == status
        assert api(user).get(f"/api/v1/audit/?league={private_league.pk}").status_code == status
