import pytest

from league.services.results import Line, publish_result


@pytest.fixture
def race(first_round, workers):
    """`race(a, b)` publishes a result in that order, and lets the worker update the standings."""

    def publish(*entries, round=first_round, **options):
        lines = [Line(entry, "finished", place) for place, entry in enumerate(entries, start=1)]
        with workers():
            return publish_result(None, round, lines, **options)

    return publish


@pytest.fixture
def people(outsider, rival, judge, organiser):
    return {
        "anonymous": None,
        "outsider": outsider,
        "driver": rival.user,
        "judge": judge,
        "organiser": organiser,
    }
