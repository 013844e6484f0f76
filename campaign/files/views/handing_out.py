"""One page of claim links, for giving imported characters to their players."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaign.members.access import referee_view
from campaign.members.models import Member
from characters.operations.status import offer_claim
from maneuvers.views.feedback import refusals_shown


@referee_view
def hand_out(request: HttpRequest, member: Member) -> HttpResponse:
    kept = member.campaign.party.characters.active().filter(owner=None, is_npc=False).with_party()
    if request.method == "POST":
        with refusals_shown(request):
            for character in kept.filter(claim=""):
                offer_claim(character, request.user, offered=True)
        return redirect(request.path)
    links = [
        (each, each.claim and request.build_absolute_uri(reverse("claim", args=[each.claim])))
        for each in kept
    ]
    context = {"links": links, "some_missing": not all(link for _, link in links)}
    return render(request, "files/hand_out.html", context)
