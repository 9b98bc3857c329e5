from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Forbidden

Viewer = User | AnonymousUser


def signed_in(request: HttpRequest) -> User:
    """The account behind a request that needs one."""
    if not isinstance(request.user, User):
        raise Forbidden(_("Log in first."))
    return request.user
