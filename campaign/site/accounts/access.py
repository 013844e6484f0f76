from collections.abc import Callable
from typing import Any, cast

from django.contrib.auth.decorators import user_passes_test
from django.http import HttpRequest

from campaign.site.accounts.models import User


def has_account(user: Any) -> bool:
    return bool(user.is_authenticated and not user.is_guest)


def account_required(view: Callable[..., Any]) -> Callable[..., Any]:
    """Like `login_required`, but a guest too must sign in or up, and then comes back."""
    return user_passes_test(has_account)(view)


def account(request: HttpRequest) -> User:
    """The user of a view that `account_required` guards."""
    return cast(User, request.user)
