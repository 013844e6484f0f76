from http import HTTPStatus

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import push_url

from campaign.site.hosting import data_folder
from maneuvers.htmx import is_htmx
from maneuvers.rules.refusals import Refusal


class KeepWhatIsTyped(MiddlewareMixin):
    """Answer htmx so that an open page is replaced neither by the sign-in page nor by Back."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        onward = response.get("Location")
        if onward and is_htmx(request) and onward.startswith(reverse("account_login")):
            return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
        stays = not (onward or "HX-Push-Url" in response)
        if request.method == "POST" and "HX-Boosted" in request.headers and stays:
            # Back or a reload would find this address empty, or taking only posts.
            return push_url(response, False)
        return response


class LateRefusals(MiddlewareMixin):
    """Any write can be refused once it has its locks, even if its page has no place to say so."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if request.method != "POST" or not isinstance(error, Refusal):
            return None
        status = HTTPStatus.UNPROCESSABLE_ENTITY
        return render(request, "not_done.html", {"refusal": error}, status=status)


class HealthCheck(MiddlewareMixin):
    """Answer /healthz before the host's name is checked, since monitors ask by bare address."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path != "/healthz":
            return None
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
        data_folder.check_writable()
        return HttpResponse("ok", content_type="text/plain")
