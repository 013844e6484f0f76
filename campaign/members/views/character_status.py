"""Changing a character's status: loans, service, handing over, death and retirement."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaign.members.access import memberships
from campaign.members.links import shareable
from campaign.members.models import Member
from campaign.members.operations import check_not_a_demo
from characters.access import EDIT, REFEREE, User, character_view, permissions
from characters.locks import writing
from characters.models import Character
from characters.operations import status
from maneuvers.fields import read_id
from maneuvers.views.feedback import back, refusals_shown


@character_view(EDIT)
@require_safe
def show(request: HttpRequest, character: Character) -> HttpResponse:
    referees = REFEREE in permissions(request.user, character)
    players = Member.objects.filter(campaign=character.party_id, is_referee=False)
    context: dict[str, object] = {
        "character": character,
        "retainers": [each for each in character.retainers.active().with_party() if each.serves],
        "employers": status.possible_employers(character, request.user, anyone=referees),
        "players": [m for m in players.select_related("user") if m.user_id != character.owner_id],
    }
    if referees and character.claim:
        context |= shareable(request, "claim", character.claim)
    return render(request, "campaign/character_status.html", context)


@character_view(EDIT)
@require_POST
def fate(request: HttpRequest, character: Character) -> HttpResponse:
    with refusals_shown(request):
        status.set_fate(character, request.user, request.POST.get("fate", ""))
    return redirect(character)


@character_view(EDIT)
@require_POST
def service(request: HttpRequest, character: Character) -> HttpResponse:
    with refusals_shown(request):
        if employer := read_id(request.POST.get("employer", "")):
            status.hire(character, request.user, employer)
        else:
            status.promote(character, request.user)
    return redirect(back(request, character.get_absolute_url()))


@character_view(REFEREE)
@require_POST
def loan(request: HttpRequest, character: Character) -> HttpResponse:
    with refusals_shown(request), writing(request.user, character.party_id):
        status.lend(character, request.user, _chosen_player(request, character))
    return redirect(character)


@character_view(REFEREE)
@require_POST
def hand_over(request: HttpRequest, character: Character) -> HttpResponse:
    with refusals_shown(request), writing(request.user, character.party_id):
        player = _chosen_player(request, character)
        status.hand_over(character, request.user, player)
        messages.success(request, f"{character} is {f'{player}’s' if player else 'with you'} now.")
    return redirect("character-status", character.pk)


@character_view(REFEREE)
@require_POST
def claim_link(request: HttpRequest, character: Character) -> HttpResponse:
    with refusals_shown(request):
        if member := memberships(request.user).get(character.party_id):
            check_not_a_demo(member.campaign)
        status.offer_claim(character, request.user, offered="revoke" not in request.POST)
    return redirect("character-status", character.pk)


def _chosen_player(request: HttpRequest, character: Character) -> User | None:
    if member := read_id(request.POST.get("member", "")):
        return get_object_or_404(Member, pk=member, campaign=character.party_id).user
    return None
