from django.http import HttpRequest

# The header of an answer whose body the page can fetch again, so that no receipt need keep it.
BODY_OPTIONAL = "Body-Optional"


def is_htmx(request: HttpRequest) -> bool:
    """django-htmx adds `request.htmx`, which Django's type stubs do not know of."""
    return bool(request.htmx)  # type: ignore[attr-defined]
