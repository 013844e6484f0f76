from django.conf import settings
from django.contrib.auth import get_user_model, login
from django.http import HttpRequest

from characters.access import User


def user_or_guest(request: HttpRequest) -> User:
    """Whoever will own what this request saves. A visitor becomes a guest for the purpose."""
    if not request.user.is_authenticated:
        guest = get_user_model().admit_guest(request)
        login(request, guest, backend=settings.AUTHENTICATION_BACKENDS[0])
    return request.user
