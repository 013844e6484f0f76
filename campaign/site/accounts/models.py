import secrets
from typing import Self

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.core.validators import RegexValidator
from django.db import models
from django.http import HttpRequest

from campaign.site.hosting import rates
from maneuvers.rules import limits
from maneuvers.rules.refusals import Refusal

NAME_VALIDATORS = [
    RegexValidator(r"^[\w .'’@+-]+\Z", "A name can have letters, digits, spaces and . ' @ + - _")
]


class User(AbstractUser):
    """Someone with an account, or a guest: a visitor who has saved something without one."""

    username = models.CharField(
        "name", max_length=limits.NAME_LENGTH, unique=True, validators=NAME_VALIDATORS
    )
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    is_guest = models.BooleanField(default=False)

    REQUIRED_FIELDS = []

    def __str__(self) -> str:
        return "Guest" if self.is_guest else self.username

    def get_full_name(self) -> str:
        return str(self)

    def get_short_name(self) -> str:
        return str(self)

    @classmethod
    def admit_guest(cls, request: HttpRequest) -> Self:
        """A guest for a visitor, if this site takes guests and has not had too many from there."""
        if settings.SIGNUP != "open":
            raise Refusal("no_guests", "This site keeps things only for members. Sign in first.")
        rates.count("guest", rates.address(request))
        return cls.create_guest()

    @classmethod
    def create_guest(cls) -> Self:
        # No account's name can hold a colon, so a guest never takes one.
        return cls.objects.create_user(f"guest:{secrets.token_hex(12)}", is_guest=True)
