"""A player's list of characters: making, copying and archiving."""

import random

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters.access import OWN, character_view
from characters.forms.sheets import NewCharacterForm
from characters.guests import user_or_guest
from characters.models import Character
from characters.models.characters import CharacterQuerySet
from characters.operations import creation
from characters.switcher import under_employers
from maneuvers.rules.abilities import ABILITIES, roll_score
from maneuvers.rules.dice import Cup
from maneuvers.rules.standard import STANDARD
from maneuvers.views.feedback import refusals_on, refusals_shown

GIVEN_NAMES = ("Aldith", "Bertram", "Cuthred", "Edda", "Godric", "Hild", "Osric", "Sunniva")
BYNAMES = ("of the Ford", "the Unready", "Longshanks", "of the Weald", "Ironside", "the Lesser")


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    mine = under_employers(characters_of(request))
    context = {
        "characters": [character for character in mine if character.in_play],
        "archived": [character for character in mine if not character.in_play],
    }
    return render(request, "characters/index.html", context)


def characters_of(request: HttpRequest) -> CharacterQuerySet:
    if not request.user.is_authenticated:
        return Character.objects.none()
    return Character.objects.played_by(request.user.pk).with_party().defer("notes")


def suggestions() -> dict[str, object]:
    """A random name and level 1: enough to make a character with nothing typed."""
    return {"name": f"{random.choice(GIVEN_NAMES)} {random.choice(BYNAMES)}", "level": 1}


def new(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        form = NewCharacterForm(STANDARD, initial=suggestions())
        return render(request, "characters/new.html", {"form": form})

    rolling = "roll" in request.POST
    data, cup = request.POST.copy(), Cup()
    for ability in ABILITIES:
        if rolling or not data.get(ability, "").strip():
            data[ability] = str(roll_score(cup, ability))
    form = NewCharacterForm(STANDARD, data)
    if form.is_valid() and not rolling:
        with refusals_on(form):
            character = creation.draft(form.cleaned_data, cup=Cup())
            creation.create_lone(character, user_or_guest(request))
            return redirect("builder", character.pk)
    return render(request, "characters/new.html", {"form": form})


@character_view(OWN)
@require_POST
def copy(request: HttpRequest, character: Character) -> HttpResponse:
    with refusals_shown(request):
        character = creation.copy(character, request.user)
        messages.success(request, "This is the copy.")
    return redirect(character)


@character_view(OWN)
@require_POST
def archive(request: HttpRequest, character: Character) -> HttpResponse:
    with refusals_shown(request):
        creation.set_archived(character, request.user, archived="restore" not in request.POST)
    return redirect(character)
