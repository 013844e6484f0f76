"""Knowing a tap that is sent twice, and answering one with or without a script."""

import hashlib

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

from campaign.members.models import Member
from characters.models.links import new_token
from maneuvers.htmx import is_htmx


def page_of(member: Member) -> dict[str, object]:
    return {"member": member, "campaign": member.campaign, "token": new_token()}


def submission_key(request: HttpRequest) -> str:
    """The same for the same form, sent twice. Empty if the form has no token."""
    if not request.POST.get("token"):
        return ""
    sent = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    return hashlib.sha256(repr((request.user.pk, request.path, sent)).encode()).hexdigest()


def reply_to_submission(
    request: HttpRequest, page: str, refusal: str = "", dice_token: str = ""
) -> HttpResponse:
    """A script stays on the page, and polls at once to see what came of its tap."""
    if not is_htmx(request):
        if refusal:
            messages.error(request, refusal)
        return redirect(page)
    if refusal or dice_token:
        response = render(request, "table/refusal.html", {"refusal": refusal, "token": dice_token})
    else:
        response = HttpResponse()
    response["HX-Trigger"] = "refused" if refusal else "moved"
    return response


def go_to(request: HttpRequest, page: str) -> HttpResponse:
    """By a whole page load, so that the fight's scripts start."""
    if is_htmx(request):
        return HttpResponseClientRedirect(page)
    return redirect(page)
