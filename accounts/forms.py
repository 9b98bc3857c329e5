from typing import Any

from allauth.account import forms as allauth_forms
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import services
from accounts.models import Token, User

PASSWORD_HINT = _("At least 8 characters, and not a common password.")


class SignupForm(allauth_forms.SignupForm):
    """Validates a new account, for the page and the API alike."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("Other people see this.")
        self.fields["email"].help_text = _("For resetting your password. Nobody else sees it.")
        self.fields["password1"].help_text = PASSWORD_HINT

    def save(self, request: HttpRequest) -> User:
        data = self.cleaned_data
        return services.sign_up(data["username"], data["email"], data["password1"])


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Username or email")


class NewPassword(forms.Form):
    """allauth's forms for choosing a password, in the words of the other pages."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].label = _("New password")
        self.fields["password1"].help_text = PASSWORD_HINT
        self.fields["password2"].label = _("The new password again")


class ChangePasswordForm(NewPassword, allauth_forms.ChangePasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["oldpassword"].label = _("Current password")


class SetPasswordForm(NewPassword, allauth_forms.SetPasswordForm):
    pass


class ResetPasswordKeyForm(NewPassword, allauth_forms.ResetPasswordKeyForm):
    pass


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name", "read_only"]
        help_texts = {
            "name": _("What will use it, such as “Club website”."),
            "read_only": _("It sees all that you see, and can change nothing."),
        }
