from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Invalid, Throttled


def require_password(request: HttpRequest, user: User, password: str) -> None:
    """Failures count against the same limit as on the login page."""
    try:
        found = get_adapter().authenticate(request, username=user.username, password=password)
    except ValidationError as error:
        raise Throttled(error.messages[0]) from error
    if found != user:
        raise Invalid("wrong_password", _("That is not your password."), field="password")
