"""Guests: visitors who have saved something without making an account."""

from django.conf import settings
from django.contrib.auth import get_user_model, login
from django.contrib.auth.decorators import user_passes_test
from django.http import HttpRequest

from characters.access import User


def has_account(user: User) -> bool:
    return bool(user.is_authenticated and not user.is_guest)


# Like `login_required`, but a guest too must sign in or up, and then comes back.
account_required = user_passes_test(has_account)


def user_or_guest(request: HttpRequest) -> User:
    """Whoever will own what this request saves. A visitor becomes a guest for the purpose."""
    if not request.user.is_authenticated:
        guest = get_user_model().admit_guest(request)
        login(request, guest, backend=settings.AUTHENTICATION_BACKENDS[0])
    return request.user
