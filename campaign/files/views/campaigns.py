"""Bringing in a whole campaign."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.files.format import CampaignFile
from campaign.files.forms import CampaignFileForm
from campaign.files.importing import restore
from characters.files import previews, reading
from characters.guests import account_required
from maneuvers.views.feedback import refusals_on


@account_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    def store(file: CampaignFile) -> str:
        campaign = restore(file, request.user)
        messages.success(request, f"{campaign} has been brought in, and you are its referee.")
        return reverse("hand-out", args=[campaign.pk])

    if saved := previews.save(request, partial(reading.read, CampaignFile), store):
        return saved
    form = CampaignFileForm(request.POST or None, request.FILES or None)
    context: dict[str, object] = {"form": form, "heading": "Bring in a campaign"}
    if form.is_valid():
        with refusals_on(form):
            content = form.cleaned_data["file"]
            file = reading.read(CampaignFile, content)
            context |= {
                "file": file,
                "characters": [each for each in file.characters if not each.is_npc],
                "npcs": [each for each in file.characters if each.is_npc],
                "token": previews.hold(request, form, content),
            }
    return render(request, "files/campaign.html", context)
