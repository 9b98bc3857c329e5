"""Huge input, sent to a real server under a memory cap. benchmarks/refusals.py times it."""

import psutil
import pytest

from testbed.players import Person
from testbed.refusals import CAP_MB, MB, CappedSite, Inputs

pytestmark = pytest.mark.servers


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with CappedSite(tmp_path_factory.mktemp("capped")) as site:
        yield site


@pytest.fixture(scope="module")
def organiser(site):
    return Person(site, "organiser")


@pytest.fixture(scope="module")
def inputs(organiser):
    return Inputs(organiser)


@pytest.mark.parametrize("kind", Inputs.KINDS)
def test_it_is_refused_and_the_site_carries_on(site, organiser, inputs, kind):
    processes = psutil.Process(site.popen.pid).children(recursive=True)
    assert {process.rlimit(psutil.RLIMIT_DATA) for process in processes} == {(CAP_MB * MB,) * 2}
    ordinary, *hostile = getattr(inputs, kind)()
    for case in [*hostile, ordinary]:
        response = case.send(organiser)
        assert case.is_answered_by(response), (case.name, response.status_code, response.text)
    assert all(process.is_running() for process in processes)
    assert "MemoryError" not in site.output
