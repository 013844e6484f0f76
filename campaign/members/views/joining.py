"""Joining and leaving a campaign, with one's characters."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.members import operations
from campaign.members.access import member_view, memberships
from campaign.members.forms import BringForm
from campaign.members.models import Campaign, Member
from characters.access import EDIT, character_view
from characters.guests import has_account
from characters.models import Character
from characters.operations import parties
from maneuvers.views.feedback import refusals_on, refusals_shown, valid


def join(request: HttpRequest, invitation: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invitation=invitation).select_related("party").first()
    if campaign is None:
        return render(request, "campaign/no_invitation.html", status=404)
    if not has_account(request.user):
        return render(request, "campaign/join.html", {"campaign": campaign})
    if campaign.pk in memberships(request.user):
        return redirect(campaign)
    form = BringForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            operations.join(campaign, request.user, form.cleaned_data["characters"])
            return redirect(campaign)
    return render(request, "campaign/join.html", {"campaign": campaign, "form": form})


@member_view
@require_POST
def bring(request: HttpRequest, member: Member) -> HttpResponse:
    with refusals_shown(request):
        characters = valid(BringForm(request.user, request.POST))["characters"]
        operations.bring(member, request.user, characters)
        if not characters:
            messages.error(request, "Tick the character that you want to bring.")
    return redirect(member.campaign)


@character_view(EDIT)
@require_POST
def take_out(request: HttpRequest, character: Character) -> HttpResponse:
    party = character.party
    with refusals_shown(request):
        parties.leave(character, request.user)
        messages.success(request, f"{character} is in no campaign now.")
    return redirect(character) if party.alone else redirect("campaign", party.pk)


@member_view
@require_POST
def leave(request: HttpRequest, member: Member) -> HttpResponse:
    with refusals_shown(request):
        operations.remove(member, request.user)
        messages.success(request, f"You have left {member.campaign}, with your characters.")
        return redirect("campaigns")
    return redirect("members", member.campaign_id)
