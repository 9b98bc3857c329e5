import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import services
from accounts.languages import language_of
from core.errors import Unavailable

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):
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
