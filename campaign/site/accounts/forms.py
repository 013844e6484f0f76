from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.conf import settings
from django.contrib.auth.forms import UsernameField
from django.http import HttpRequest

from campaign.site.accounts.models import User
from maneuvers.rules import limits

PASSWORD_HELP = "At least 8 characters."


def _plain(form: Any, **labels: str) -> None:
    for name, label in labels.items():
        form.fields[name].label = label
    for field in form.fields.values():
        field.widget.attrs.pop("placeholder", None)


def _email_field() -> forms.EmailField:
    return forms.EmailField(
        label="Email (optional)",
        help_text="Used only if you forget your password.",
        required=False,
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class SignUpForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Django's field joins a letter to an accent that a keyboard sent after it.
        self.fields["username"] = UsernameField(
            max_length=limits.NAME_LENGTH, help_text="What the others at your table will see."
        )
        _plain(self, username="Name")
        self.fields["password1"].help_text = PASSWORD_HELP
        if settings.EMAIL_URL:
            # Under the name "email", allauth would treat it as a second identity.
            self.fields["recovery"] = _email_field()
        else:
            self.fields["password1"].help_text += " If you forget it, only the host can reset it."

    def save(self, request: HttpRequest) -> User:
        user: User = super().save(request)
        user.email = self.cleaned_data.get("recovery", "")
        user.save(update_fields=["email"])
        return user


class SignInForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _plain(self, login="Name")


class ChangePasswordForm(allauth.ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _plain(
            self,
            oldpassword="Current password",
            password1="New password",
            password2="New password again",
        )
        self.fields["password1"].help_text = PASSWORD_HELP


class PasswordAgainForm(forms.Form):
    """Asks for the password, to guard what a stranger with an unlocked phone must not do."""

    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class EmailForm(PasswordAgainForm):
    email = _email_field()
    field_order = ["email"]
