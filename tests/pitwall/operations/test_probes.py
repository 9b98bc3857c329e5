from threading import Event

import pytest
from django.db import OperationalError

from pitwall.operations import dependencies
from pitwall.operations.dependencies import Dependency, State
from testbed.processes import free_port


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    """A busy machine must not pass for a hanging dependency."""
    fresh = [Dependency(each.name, each.test, patience=60) for each in dependencies.DEPENDENCIES]
    monkeypatch.setattr(dependencies, "DEPENDENCIES", fresh)


def database_test(test, patience=60):
    dependencies.DEPENDENCIES[0] = Dependency("database", test, patience)


def test_health_needs_no_database(client):
    response = client.get("/healthz")
    assert (response.status_code, response.json()) == (200, {"status": "ok"})
    assert response["Cache-Control"] == "no-store"
    assert client.post("/healthz").status_code == 405


def test_a_probe_may_ask_an_ip_address_over_plain_http(client, db, settings):
    settings.ALLOWED_HOSTS, settings.SECURE_SSL_REDIRECT = ["pitwall.example.org"], True
    response = client.get("/readyz", headers={"host": "192.0.2.7:8000"})
    assert response.status_code == 200
    assert response.json() == {"status": "ok", "database": "ok", "redis": "unused", "storage": "ok"}
    assert client.get("/", headers={"host": "192.0.2.7:8000"}).status_code == 400


def test_a_migration_that_is_not_applied_makes_the_site_unready(client, db, monkeypatch):
    monkeypatch.setattr(dependencies, "_latest_migrations", lambda: {("races", "9999_next")})
    response = client.get("/readyz")
    assert (response.status_code, response.json()["database"]) == (503, "unmigrated")


def test_a_database_error_makes_the_site_unready_and_is_not_quoted(client):
    def refuse():
        raise OperationalError("no entry for user pitwall at db.internal")

    database_test(refuse)
    response = client.get("/readyz")
    assert (response.status_code, response.json()["database"]) == (503, "failing")
    assert b"db.internal" not in response.content


def test_trouble_with_redis_or_storage_is_only_reported(client, db, settings, tmp_path):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    settings.MEDIA_ROOT = tmp_path / "a file"
    settings.MEDIA_ROOT.touch()
    response = client.get("/readyz")
    assert response.status_code == 200
    assert response.json() == {
        "status": "degraded",
        "database": "ok",
        "redis": "failing",
        "storage": "failing",
    }


def test_probes_neither_wait_for_a_hanging_database_nor_pile_up_on_it(client):
    released = Event()
    database_test(lambda: released.wait(60) and State.OK, patience=0.01)
    database = dependencies.DEPENDENCIES[0]
    first = database.ask()
    assert [client.get("/readyz").json()["database"] for _ in range(2)] == ["hanging"] * 2
    assert database.ask() is first
    released.set()
    assert first.result(60) == State.OK
    assert database.ask() is not first
