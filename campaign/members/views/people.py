"""Who is in a campaign, and the invitation that lets more in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaign.members import operations
from campaign.members.access import member_view, referee_view
from campaign.members.links import shareable
from campaign.members.models import Member
from maneuvers.views.feedback import refusals_shown


@member_view
@require_safe
def members(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    context: dict[str, object] = {"members": campaign.members.select_related("user")}
    if member.is_referee and campaign.invitation:
        context |= shareable(request, "join", campaign.invitation)
    return render(request, "campaign/members.html", context)


@referee_view
@require_POST
def invitation(request: HttpRequest, member: Member) -> HttpResponse:
    with refusals_shown(request):
        operations.set_invitation(member.campaign, is_open="revoke" not in request.POST)
    return redirect("members", member.campaign_id)


@referee_view
@require_POST
def change_member(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    other = get_object_or_404(member.campaign.members.select_related("user"), pk=member_id)
    with refusals_shown(request):
        if "remove" not in request.POST:
            operations.set_role(other, is_referee="promote" in request.POST)
        else:
            operations.remove(other, request.user)
            messages.success(request, f"{other} has left. A new invitation link keeps them out.")
    if other.user_id == member.user_id and other.pk is None:
        return redirect("campaigns")
    return redirect("members", member.campaign_id)
