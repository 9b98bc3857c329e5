import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import services
from accounts.languages import language_of
from accounts.models import User
from core.errors import Unavailable

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):
    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = super().clean_username(username, shallow)
        if not shallow and User.objects.filter(username__folded=username).exists():
            raise self.validation_error("username_taken")
        return username

    def authenticate(self, request: Any, **credentials: Any) -> Any:
        """allauth leaves a username's case to the database, which may know only ASCII's."""
        if typed := credentials.get("username"):
            alike = User.objects.filter(username__folded=typed).values_list("username", flat=True)
            credentials["username"] = alike[0] if len(alike) == 1 else typed
        return super().authenticate(request, **credentials)

    def set_password(self, user: Any, password: str) -> None:
        services.set_password(user, password)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        user = context.get("user")
        try:
            with translation.override(language_of(user) if user else translation.get_language()):
                super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Could not send mail. Check EMAIL_URL: %r", error)
            message = _("The mail could not be sent. Try later, or tell whoever runs this site.")
            raise Unavailable(message) from error
