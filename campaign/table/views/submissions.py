"""Answering a tap at the table, with or without a script."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

from campaign.members.models import Member
from campaign.table.boards import Board
from campaign.table.live_fights import going_on
from campaign.table.logs import Cursor, SharedLog
from campaign.table.views.access import live_fight
from maneuvers.fields import read_id
from maneuvers.htmx import BODY_OPTIONAL, is_htmx


def page_of(member: Member) -> dict[str, object]:
    return {"member": member, "campaign": member.campaign}


def news(request: HttpRequest, member: Member, seen: Cursor, fight: str) -> HttpResponse:
    """What has happened since `seen`, for a page that shows that `fight` or else lists them all."""
    log, watched = SharedLog(member.campaign, member), read_id(fight)
    lines, reached = log.since(seen)
    context = {**page_of(member), "lines": lines, "struck": log.struck_by(lines)}
    if reached.move != seen.move and watched is not None:
        context["board"] = Board(live_fight(member, watched))
    elif reached.move != seen.move:
        context["fights"] = going_on({member.campaign_id: member})
        context["lists_fights"] = True
    cursors = {"after": str(seen), "cursor": str(reached)}
    return render(request, "table/news.html", {**context, **cursors})


def accepted(
    request: HttpRequest, member: Member, page: str, *, dice_unspent: bool = False
) -> HttpResponse:
    """A page that says what it has seen is sent the rest, to save it a poll."""
    if not is_htmx(request):
        if dice_unspent:
            messages.info(request, "That took no dice, so yours were not used.")
        return redirect(page)
    response = HttpResponse()
    if seen := Cursor.parse(request.headers.get("Table-Seen", "")):
        campaign = member.campaign
        now = Cursor.for_member(member.user_id, campaign.pk) or seen
        campaign.party.last_roll, campaign.last_move = now
        response = news(request, member, seen, request.headers.get("Table-Fight", ""))
    response["HX-Trigger"] = "moved, unspent" if dice_unspent else "moved"
    response[BODY_OPTIONAL] = "1"
    return response


def refused(request: HttpRequest, page: str, refusal: str) -> HttpResponse:
    if not is_htmx(request):
        messages.error(request, refusal)
        return redirect(page)
    response = render(request, "table/refusal.html", {"refusal": refusal})
    response["HX-Trigger"] = "refused"
    return response


def go_to(request: HttpRequest, page: str) -> HttpResponse:
    """By a whole page load, so that the fight's scripts start."""
    if is_htmx(request):
        return HttpResponseClientRedirect(page)
    return redirect(page)
