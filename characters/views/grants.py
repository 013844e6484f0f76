"""Steps, slots and martial maneuvers given outside the usual limits."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters.access import EDIT, REFEREE, character_view
from characters.careers import Career
from characters.forms.actions import GrantForm, RealDiceForm
from characters.models import Character
from characters.operations import grants
from maneuvers.views.feedback import refusals_on, refusals_shown, valid


@character_view(EDIT)
def give(request: HttpRequest, character: Character) -> HttpResponse:
    form = GrantForm(character.rulebook, request.POST or None, for_npc=character.is_npc)
    if form.is_valid():
        with refusals_on(form):
            grants.give(character, request.user, form.grant(character.level))
            return redirect("grants", character.pk)
    career = Career(character)
    context = {
        "character": character,
        "career": career,
        "form": form,
        "ranks": career.approved.ranks(),
        "combat": career.rulebook.family("combat"),
        "martial": career.rulebook.family("martial"),
    }
    template = "characters/npc_maneuvers.html" if character.is_npc else "characters/grants.html"
    return render(request, template, context)


@character_view(REFEREE)
@require_POST
def give_by_lot(request: HttpRequest, character: Character) -> HttpResponse:
    with refusals_shown(request):
        valid(form := RealDiceForm(request.POST))
        cup = form.cup()
        maneuver = grants.give_by_lot(character, request.user, cup)
        in_play = {each.number for each in character.rulebook.family("martial")}
        *passed, last = cup.thrown
        again = "".join(
            f"{throw.face} ({'known already' if throw.face in in_play else 'switched off'}), then "
            for throw in passed
        )
        messages.success(request, f"The d{last.sides} shows {again}{last.face}: {maneuver.name}.")
    return redirect("grants", character.pk)


@character_view(REFEREE)
@require_POST
def withdraw(request: HttpRequest, character: Character, grant_id: int) -> HttpResponse:
    with refusals_shown(request):
        grants.withdraw(character, request.user, grant_id)
    return redirect("grants", character.pk)
