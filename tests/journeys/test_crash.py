import pytest

from testbed.players import Person, race_to_the_flag
from testbed.processes import wait_for
from tests.sites import QuickSite

pytestmark = pytest.mark.servers


def test_a_killed_server_resumes_its_race_and_loses_no_accepted_action(tmp_path):
    with QuickSite(tmp_path) as site:
        people = host, guest = Person(site, "host"), Person(site, "guest")
        opened = host.post("races/", game="heat", cars=3, options={"laps": 1})
        race = opened["id"]
        guest.post(f"races/{race}/join/", invitation=opened["invitation"])
        host.post(f"races/{race}/start/")

        accepted = []
        # The first kill follows the last plan at once, when the reveal may still be queued.
        for actions_before_the_kill in (2, 9):
            while len(accepted) < actions_before_the_kill:
                accepted.append(
                    wait_for(lambda: host.take_decision(race) or guest.take_decision(race))
                )
            site.kill()
            site.start()

        race_to_the_flag(race, people)

        log = host.get(f"races/{race}/actions/", page_size=1000)["results"]
        for action in accepted:
            del action["events"]
            assert log.count(action) == 1
        assert [action["number"] for action in log] == list(range(1, len(log) + 1))
