import pytest
from django.contrib.sessions.models import Session
from django.test import Client, override_settings
from django.utils import timezone

from accounts.models import User


def visitor(client):
    return client.get("/").context["user"]


def test_a_session_that_django_and_allauth_stored_is_still_logged_in(outsider):
    before = Client()
    with override_settings(
        SESSION_ENGINE="django.contrib.sessions.backends.db",
        AUTHENTICATION_BACKENDS=["allauth.account.auth_backends.AuthenticationBackend"],
    ):
        before.force_login(outsider)
    after = Client()
    after.cookies = before.cookies
    assert visitor(after) == outsider


@pytest.mark.parametrize(
    "end",
    [
        lambda: Session.objects.update(expire_date=timezone.now()),
        lambda: Session.objects.all().delete(),
        lambda: User.objects.update(is_active=False),
        lambda: User.objects.all().delete(),
    ],
    ids=["expired", "deleted", "deactivated", "without its user"],
)
def test_a_session_ends(pages, outsider, end):
    client = pages(outsider)
    assert visitor(client) == outsider
    end()
    assert visitor(client).is_anonymous
