import sys

import pytest

from testbed.processes import Process, wait_for
from testbed.site import Site

pytestmark = pytest.mark.servers


@pytest.fixture(scope="module")
def probe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("probe")
    command = [sys.executable, "-m", "tests.pitwall.embedded_probe"]
    with Process(command, ready="sweep 1.", folder=folder, env=Site(folder).env) as probe:
        yield probe


def test_turns_pass_photos_and_standings_each_on_a_connection_of_its_own(probe):
    wait_for(lambda: all(f"turn {number} " in probe.output for number in range(20)))
    assert "stale" not in probe.output


def test_a_sweep_that_fails_is_logged_and_runs_again(probe):
    probe.wait_for_output("sweep 3.")
    assert "failing_sweep failed" in probe.output
