from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import include, path

_LINE = engines["django"].from_string("Hello, {{ name }}.")
_BUTTON = engines["django"].from_string(
    '{% extends "base.html" %}{% block content %}<p id="line"></p>'
    '<button id="fetch" hx-get="/floor" hx-target="#line">Fetch the line</button>{% endblock %}'
)


@login_required
def floor(request: HttpRequest) -> HttpResponse:
    """The least that a signed-in page can cost."""
    return HttpResponse(_LINE.render({"name": request.user}))


@login_required
def tap(request: HttpRequest) -> HttpResponse:
    """A page with the least that a tap can do."""
    return HttpResponse(_BUTTON.render({}, request))


urlpatterns = [path("floor", floor), path("floor/tap", tap), path("", include("campaign.urls"))]
