import json

import pytest

from races.services import hosting
from races.services.hosting import Setup
from rules.chance import seed_hash
from tests.races.driving import decision, play_to_the_flag

READS = ["", "view/", "events/", "actions/"]


def url(race, rest=""):
    return f"/api/v1/races/{race.pk}/{rest}"


def submit(client, race, step, action):
    return client.post(url(race, "actions/"), {"step": step, "action": action})


def test_races_are_paged_and_filtered_by_status(api, race, league, driver):
    play_to_the_flag(race)
    waiting = hosting.create_friendly(driver.user, "heat", Setup(), league)

    first_page = api().get("/api/v1/races/?page_size=1").json()
    finished = api().get("/api/v1/races/?status=finished").json()["results"]

    assert [row["id"] for row in first_page["results"]] == [waiting.pk]
    assert api().get(first_page["next"]).json()["results"] == finished
    assert [(row["id"], row["status"]) for row in finished] == [(race.pk, "finished")]
    assert api().get("/api/v1/races/?status=flying").status_code == 400


def test_the_list_costs_the_same_for_more_races(api, league, driver, django_assert_num_queries):
    for _ in range(5):
        hosting.create_friendly(driver.user, "heat", Setup(), league)
    with django_assert_num_queries(2):
        assert len(api().get("/api/v1/races/").json()["results"]) == 5


@pytest.mark.parametrize("rest", READS)
def test_a_private_leagues_race_is_for_its_members(
    api, race, private_league, outsider, judge, rest
):
    codes = [api(user).get(url(race, rest)).status_code for user in (None, outsider, judge)]
    assert codes == [404, 404, 200]


def test_a_private_round_cannot_be_named(api, private_league, first_round, outsider):
    answer = api(outsider).post("/api/v1/races/", {"round": first_round.pk})
    assert answer.status_code == 404


def test_a_friendly_is_joined_and_then_seen_with_its_invitation(api, friendly, outsider):
    client = api(outsider)
    assert client.post(url(friendly, "join/")).status_code == 404

    joined = client.post(url(friendly, "join/"), {"invitation": friendly.invitation})

    assert joined.json()["my_seat"] == 2
    assert api().get(url(friendly)).status_code == 404


def test_a_plan_and_the_seed_reach_nobody_else(api, race, driver, rival, organiser):
    submit(api(driver.user), race, *decision(race, 0))

    for user in (None, rival.user, organiser):
        seen = {rest: api(user).get(url(race, rest)).json() for rest in READS}
        assert race.seed not in json.dumps(seen)
        assert seen["actions/"]["results"] == []
        assert not [row for row in seen["events/"]["results"] if row["secret"] and row["seat"] != 1]
        own = seen["view/"]["view"]["me"]
        assert (own and own["seat"]) == (1 if user == rival.user else None)
    assert len(api(driver.user).get(url(race, "actions/")).json()["results"]) == 1


def test_the_finish_reveals_the_seed_that_was_promised(api, race):
    promised = api().get(url(race)).json()["seed_hash"]
    play_to_the_flag(race)
    assert seed_hash(api().get(url(race)).json()["seed"]) == promised


def test_a_repeat_is_answered_alike_and_a_stale_step_with_409(api, race, driver):
    client, (step, plan) = api(driver.user), decision(race, 0)

    first, repeat = submit(client, race, step, plan), submit(client, race, step, plan)
    stale = submit(client, race, step, {"type": "boost"})

    assert (first.status_code, repeat.status_code, repeat.json()) == (201, 201, first.json())
    assert first.json()["events"][0]["event"]["type"] == "planned"
    assert (stale.status_code, stale.json()["error"]["code"]) == (409, "stale_step")


@pytest.mark.parametrize("action", [{"type": "boost"}, {"type": "fly"}, {}, [], "plan", None])
def test_a_bad_action_is_refused_with_a_reason(api, race, driver, action):
    answer = submit(api(driver.user), race, decision(race, 0)[0], action)
    assert answer.status_code == 400
    assert answer.json()["error"]["message"]


def test_a_preview_changes_nothing(api, race, driver, outsider):
    body = {"action": decision(race, 0)[1]}
    before = race.state

    assert "space" in api(driver.user).post(url(race, "preview/"), body).json()["preview"]
    assert api(outsider).post(url(race, "preview/"), body).status_code == 403
    race.refresh_from_db()
    assert race.state == before


def test_events_can_be_followed_from_a_number(api, race):
    numbers = [row["number"] for row in api().get(url(race, "events/")).json()["results"]]
    later = api().get(url(race, f"events/?after={numbers[0]}")).json()["results"]
    assert [row["number"] for row in later] == numbers[1:]


def test_an_open_race_has_no_view_yet(api, lobby):
    assert api().get(url(lobby, "view/")).json()["error"]["code"] == "not_started"


def test_a_result_is_typed_in_and_corrected(api, organiser, driver, first_round, entry):
    report = {"round": first_round.pk, "placings": [{"entry": entry.pk, "place": 1}]}
    assert api(driver.user).post("/api/v1/races/report/", report).status_code == 403
    race = api(organiser).post("/api/v1/races/report/", report).json()

    correction = {"placings": [{"entry": entry.pk, "status": "dsq"}], "reason": "Too light"}
    corrected = api(organiser).post(f"/api/v1/races/{race['id']}/correct/", correction).json()

    assert (race["mode"], race["status"], race["seats"][0]["place"]) == ("reported", "finished", 1)
    assert corrected["seats"][0]["outcome"] == "dsq"
