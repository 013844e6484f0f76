"""Making and rewording maneuvers, with the card and a trial roll beside the form."""

from collections.abc import Callable
from typing import Any

from django.forms import BoundField
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.house_rules.forms.maneuvers import ManeuverForm, RewordingForm, TrialForm, WordsForm
from campaign.house_rules.views.saving import form_page
from campaign.members.access import referee_view
from campaign.members.models import Member
from maneuvers.htmx import is_htmx
from maneuvers.printing.cards import anyones_card
from maneuvers.rules.house.maneuvers import REPLACEABLE
from maneuvers.rules.rulebook import Family
from maneuvers.rules.standard import STANDARD
from maneuvers.views.feedback import refusals_on

_UNNAMED = "Your new maneuver"


@referee_view
def new(request: HttpRequest, member: Member, family: Family) -> HttpResponse:
    amendments = member.campaign.party.amendments
    return _workshop(
        request, member, "maneuver.html", lambda data: ManeuverForm(amendments, "", family, data)
    )


@referee_view
def change(request: HttpRequest, member: Member, slug: str) -> HttpResponse:
    """Edit a homebrew maneuver, or replace a standard one's rule, which keeps its picks."""
    amendments = member.campaign.party.amendments
    current = amendments.maneuvers.get(slug) or STANDARD.maneuvers.get(slug)
    if current is None or (slug in STANDARD.maneuvers and slug not in REPLACEABLE):
        raise Http404
    return _workshop(
        request,
        member,
        "maneuver.html",
        lambda data: ManeuverForm(amendments, slug, current.family, data),
        standard=STANDARD.maneuvers.get(slug),
        restorable=slug in STANDARD.maneuvers and slug in amendments.maneuvers,
    )


@referee_view
def reword(request: HttpRequest, member: Member, slug: str) -> HttpResponse:
    amendments = member.campaign.party.amendments
    if slug not in STANDARD.maneuvers or slug in amendments.maneuvers:
        raise Http404
    return _workshop(
        request,
        member,
        "rewording.html",
        lambda data: RewordingForm(amendments, slug, data),
        restorable=slug in amendments.rewordings,
        replaceable=slug in REPLACEABLE,
    )


def _workshop(
    request: HttpRequest,
    member: Member,
    template: str,
    form_with: Callable[[Any], WordsForm],
    **context: Any,
) -> HttpResponse:
    form = form_with(request.POST or None)
    trial = TrialForm(request.POST or None)
    typed = {field.name: _as_posted(field) for field in form}
    draft = form_with({**typed, "name": str(typed["name"] or "").strip() or _UNNAMED})
    context |= {"draft": draft, "trial": trial}
    if draft.is_valid():
        rulebook, maneuver = draft.preview()
        card = anyones_card(rulebook, maneuver)
        context |= {"rulebook": rulebook, "maneuver": maneuver, "card": card}
        if "roll" in request.POST and trial.is_valid():
            with refusals_on(trial):
                context["record"] = trial.roll(rulebook, maneuver)
    if not {"preview", "roll"} & request.POST.keys():
        return form_page(request, member, template, form, **context)
    if is_htmx(request):
        template = f"workshop.html#{'trial' if 'roll' in request.POST else 'card'}"
    return render(request, f"house_rules/{template}", {"form": form, "trying": True, **context})


def _as_posted(field: BoundField) -> Any:
    """The value that a browser would post: for a list with nothing chosen, its first option."""
    choices = getattr(field.field, "choices", None)
    return choices[0][0] if choices and field.value() in (None, "") else field.value()
