"""Telling one tap from another, and one browser from another."""

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from maneuvers.htmx import is_htmx


def tap_key(request: HttpRequest) -> str:
    """The same for a tap and its repeats. Empty if the request cannot be told from another.

    A script makes a key for each tap. With no script, a tap is what was sent from one drawing of
    a page, which is known by its CSRF token: Django masks that afresh each time.
    """
    if made := request.headers.get("Idempotency-Key"):
        return _digest(request.path, made)
    drawing = request.POST.get("csrfmiddlewaretoken")
    if is_htmx(request) or drawing in (None, request.META.get("CSRF_COOKIE")):
        return ""
    files = [(file.name, file.size) for _, sent in request.FILES.lists() for file in sent]
    return _digest(request.get_full_path(), sorted(request.POST.lists()), files)


def browser_key(request: HttpRequest) -> str:
    """It changes on signing in, so only a browser that never got that answer has the old one."""
    return _digest(request.META.get("CSRF_COOKIE"))


def _digest(*parts: object) -> str:
    return salted_hmac("receipts", ascii(parts), algorithm="sha256").hexdigest()[:40]
