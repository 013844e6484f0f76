"""A campaign's settings, and the day on its calendar."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.members.access import referee_view
from campaign.members.models import Member
from campaign.referee.forms import SettingsForm
from characters.forms.actions import DaysForm
from characters.operations import parties
from maneuvers.views.feedback import ask_again


@referee_view
def edit(request: HttpRequest, member: Member) -> HttpResponse:
    party = member.campaign.party
    form = SettingsForm(party, request.POST or None)
    if form.is_valid():
        parties.change_settings(party, request.user, form.changes())
        messages.success(request, "Saved.")
        return redirect(member.campaign)
    return render(request, "campaign/settings.html", {"form": form})


@referee_view
@require_POST
def pass_days(request: HttpRequest, member: Member) -> HttpResponse:
    form, page = DaysForm(request.POST), member.campaign.get_absolute_url()
    if not form.is_valid():
        return ask_again(request, form, "The calendar", "Let them pass", page)
    parties.pass_days(member.campaign.party, **form.cleaned_data)
    return redirect(page)
