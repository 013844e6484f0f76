from django.conf import settings
from django.http import HttpRequest


def hosting(request: HttpRequest) -> dict[str, object]:
    """What the host has chosen, for the pages that must say so."""
    return {"signup_mode": settings.SIGNUP, "sends_mail": bool(settings.EMAIL_URL)}
