from collections.abc import Callable
from http import HTTPStatus

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from maneuvers.htmx import is_htmx


class NoSignInPageInFragments:
    """Answer htmx with 401 instead of the sign-in page, so that the open page keeps its input."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        onward = response.get("Location")
        if onward and is_htmx(request) and onward.startswith(reverse("account_login")):
            return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
        return response


class HealthCheck:
    """Answer /healthz before the host's name is checked, since monitors ask by bare address."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path != "/healthz":
            return self.get_response(request)
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
        return HttpResponse("ok", content_type="text/plain")
