import psycopg.errors
import pytest
from django.db import Error, connection
from psycopg_pool import PoolTimeout

from core.faults import is_outage


def as_django_raises(error):
    wrapper = type(connection.wrap_database_errors)(type("Database", (), {"Database": psycopg}))
    with pytest.raises(Error) as raised, wrapper:
        raise error
    return raised.value


@pytest.mark.parametrize(
    ("error", "passes"),
    [
        (PoolTimeout, True),
        (psycopg.errors.AdminShutdown, True),
        (psycopg.errors.DeadlockDetected, True),
        (psycopg.errors.ProgramLimitExceeded, False),
        (psycopg.errors.UniqueViolation, False),
    ],
)
def test_which_errors_pass(error, passes):
    assert is_outage(as_django_raises(error())) == passes


def test_a_missing_table_is_no_outage(db):
    with pytest.raises(Error) as raised, connection.cursor() as cursor:
        cursor.execute("SELECT * FROM missing")
    assert not is_outage(raised.value)


@pytest.mark.parametrize("method", ["get", "post"])
@pytest.mark.parametrize("path", ["/api/v1/leagues/", "/leagues/"])
def test_a_database_that_is_away_is_a_503(pages, outsider, method, path):
    def away(*query):
        raise as_django_raises(PoolTimeout())

    client = pages(outsider)
    client.raise_request_exception = False
    with connection.execute_wrapper(away):
        answer = getattr(client, method)(path)
    assert (answer.status_code, answer["Retry-After"]) == (503, "2")
    assert "cannot reach its database" in answer.text
    assert ('{"error": {"code": "unavailable"' in answer.text) == path.startswith("/api/")
