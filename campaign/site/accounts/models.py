import secrets
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.http import HttpRequest

from campaign.site.hosting import rates
from characters.names import name_key
from maneuvers.rules import limits
from maneuvers.rules.refusals import Refusal

NAME_VALIDATORS = [
    RegexValidator(r"^[\w .'‘’@+-]+\Z", "A name can have letters, digits, spaces and . ' @ + - _")
]
NAME_TAKEN = "Somebody has that name already. Try another."


class Accounts(UserManager["User"]):
    def called(self, name: str) -> list["User"]:
        """The accounts with this name however it is typed, the nearest spelling first.

        There is one at most, unless release 1 let several be made.
        """

        def distance(user: User) -> tuple[bool, bool, int]:
            # Release 1 on SQLite ignored the case of ASCII letters, as bytes.lower() does.
            other_letters = user.username.encode().lower() != name.encode().lower()
            return user.username != name, other_letters, user.pk

        return sorted(self.filter(name_key=name_key(name)), key=distance)

    def get_by_natural_key(self, username: str | None) -> "User":
        if accounts := self.called(username or ""):
            return accounts[0]
        raise User.DoesNotExist


class User(AbstractUser):
    """Someone with an account, or a guest: a visitor who has saved something without one."""

    username = models.CharField(
        "name", max_length=limits.NAME_LENGTH, unique=True, validators=NAME_VALIDATORS
    )
    name_key = models.TextField(editable=False)
    # Above 0 only for accounts that release 1 let share a name, which they go on sharing.
    namesake = models.PositiveIntegerField(default=0, editable=False)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    is_guest = models.BooleanField(default=False)

    objects: ClassVar[Accounts] = Accounts()

    REQUIRED_FIELDS = []

    class Meta:
        verbose_name = "user"
        verbose_name_plural = "users"
        constraints = [
            models.UniqueConstraint(fields=["name_key", "namesake"], name="one_account_a_name")
        ]

    def __str__(self) -> str:
        return "Guest" if self.is_guest else self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._is_renamed:
            self.name_key, self.namesake = name_key(self.username), 0
            if "username" in (kwargs.get("update_fields") or ()):
                kwargs["update_fields"] = {*kwargs["update_fields"], "name_key", "namesake"}
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if self._is_renamed and User.objects.called(self.username):
            raise ValidationError({"username": NAME_TAKEN})

    @property
    def _is_renamed(self) -> bool:
        return self.name_key != name_key(self.username)

    def get_full_name(self) -> str:
        return str(self)

    def get_short_name(self) -> str:
        return str(self)

    @classmethod
    def admit_guest(cls, request: HttpRequest) -> "User":
        """A guest for a visitor, if this site takes guests and has not had too many from there."""
        if settings.SIGNUP != "open":
            raise Refusal("no_guests", "This site keeps things only for members. Sign in first.")
        rates.count("guest", rates.address(request))
        return cls.create_guest()

    @classmethod
    def create_guest(cls) -> "User":
        # No account's name can hold a colon, so a guest never takes one.
        return cls.objects.create_user(f"guest:{secrets.token_hex(12)}", is_guest=True)
