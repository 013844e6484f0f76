"""Bringing in a whole campaign."""

from contextlib import ExitStack

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.files.forms import CampaignFileForm
from campaign.files.importing import publish, staged
from campaign.files.reading import read_campaign
from campaign.members.models import Campaign
from campaign.members.operations import check_room_for_a_campaign
from characters.files import previews
from characters.guests import account_required
from maneuvers.views.feedback import refusals_on

_PREVIEWED = {"name", "level", "player_name", "fate", "archived", "is_npc"}


@account_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    def store(campaign: Campaign) -> str:
        publish(campaign, request.user)
        messages.success(request, f"{campaign} has been brought in, and you are its referee.")
        return reverse("hand-out", args=[campaign.pk])

    with ExitStack() as staging:

        def stage(content: bytes) -> Campaign:
            check_room_for_a_campaign(request.user)
            return staging.enter_context(staged(read_campaign(content)))

        if saved := previews.save(request, stage, store):
            return saved
    form = CampaignFileForm(request.POST or None, request.FILES or None)
    context: dict[str, object] = {"form": form, "heading": "Bring in a campaign"}
    if form.is_valid():
        with refusals_on(form):
            content = form.cleaned_data["file"]
            file = read_campaign(content)
            people = [each.model_dump(include=_PREVIEWED) for each in file.characters]
            context |= {
                "file": file,
                "characters": [each for each in people if not each["is_npc"]],
                "npcs": [each for each in people if each["is_npc"]],
                "token": previews.hold(request, form, content),
            }
    return render(request, "files/campaign.html", context)
