"""Answering a tap at the table, with or without a script."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

from campaign.members.models import Member
from maneuvers.htmx import is_htmx


def page_of(member: Member) -> dict[str, object]:
    return {"member": member, "campaign": member.campaign}


def reply_to_submission(request: HttpRequest, page: str, refusal: str = "") -> HttpResponse:
    """A script stays on the page, and polls at once to see what came of its tap."""
    if not is_htmx(request):
        if refusal:
            messages.error(request, refusal)
        return redirect(page)
    if refusal:
        response = render(request, "table/refusal.html", {"refusal": refusal})
    else:
        response = HttpResponse()
    response["HX-Trigger"] = "refused" if refusal else "moved"
    return response


def go_to(request: HttpRequest, page: str) -> HttpResponse:
    """By a whole page load, so that the fight's scripts start."""
    if is_htmx(request):
        return HttpResponseClientRedirect(page)
    return redirect(page)
