from django.conf import settings
from django.http import HttpRequest


def hosting(request: HttpRequest) -> dict[str, object]:
    """The context processor for the host's choices of sign-up and email."""
    return {"signup_mode": settings.SIGNUP, "sends_mail": bool(settings.EMAIL_URL)}
