"""PostgreSQL cannot store a NUL, so no request may get one as far as the database."""

import pytest
from django.conf import settings
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client

from tests.routes.table import ROWS

pytestmark = pytest.mark.django_db
NUL = "a\0b"


def test_no_field_of_a_form_takes_a_nul_to_the_database(world):
    client, reached = Client(), set()

    def watch(execute, sql, params, *rest):
        if any(NUL in str(param) or "a\\u0000b" in str(param) for param in params or ()):
            reached.add(f"{row}: {field}")
        return execute(sql, params, *rest)

    forms = [row for row in ROWS if row.method == "POST" and row.body and not row.is_json]
    for row in forms:
        role = max(row.allowed(is_public=True), default="owner")
        for field in row.data(world.names):
            cache.clear()
            client.cookies.clear()
            with transaction.atomic():
                if role in world.people:
                    client.force_login(world.people[role])
                with connection.execute_wrapper(watch):
                    client.post(row.url(world.names), row.data(world.names) | {field: NUL})
                transaction.set_rollback(True)
    assert forms
    assert not reached


@pytest.mark.parametrize("address", ["/claim/a%00b/", "/search/?q=a%00b", "/api/v1/leagues/?q=%00"])
def test_an_address_with_a_nul_is_refused(client, address):
    response = client.get(address)
    assert (response.status_code, "NUL" in response.text) == (400, True)


def test_a_session_cookie_with_a_nul_is_refused(client):
    cookie = f'{settings.SESSION_COOKIE_NAME}="a\\000bcdefghij"'
    assert client.get("/", headers={"Cookie": cookie}).status_code == 400
