from typing import Any

from allauth.account import forms as allauth_forms
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import services
from accounts.models import Token, User


class SignupForm(allauth_forms.SignupForm):
    """Validates a new account, for the page and the API alike."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("Other people see this.")
        self.fields["email"].help_text = _("For resetting your password. Nobody else sees it.")
        self.fields["password1"].help_text = _("At least 8 characters, and not a common password.")

    def save(self, request: HttpRequest) -> User:
        data = self.cleaned_data
        return services.sign_up(data["username"], data["email"], data["password1"])


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Username or email")


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name", "read_only"]
        help_texts = {
            "name": _("What will use it, such as “Club website”."),
            "read_only": _("It sees all that you see, and can change nothing."),
        }
