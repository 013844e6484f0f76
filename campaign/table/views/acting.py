"""Choosing what a combatant declares or rolls, and at whom."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.members.access import member_view
from campaign.members.models import Member
from campaign.table import operations
from campaign.table.rollers import FightRoller, roller_for
from campaign.table.sittings import Sitting
from campaign.table.views.access import controlled, sitting_at
from campaign.table.views.taps import go_to, page_of, tap_of
from characters.operations.rolls import check_faces, read_purpose
from maneuvers.fields import read_id
from maneuvers.htmx import is_htmx
from maneuvers.roller.replies import Reply, updates_with_address
from maneuvers.rules.encounters import deeds, rounds
from maneuvers.rules.encounters.machine import Action
from maneuvers.rules.refusals import Refusal


@member_view
def choose(
    request: HttpRequest, member: Member, fight_id: int, who: int, declaring: bool
) -> HttpResponse:
    refusal = ""
    if request.method == "POST" and "odds" not in request.POST:
        try:
            with operations.moving(member, fight_id, token := tap_of(request)) as sitting:
                action = _action(_roller(request, sitting, who, declaring=declaring))
                operations.take(sitting, request.user, action, who=who, token=token)
            return go_to(request, reverse("fight", args=[member.campaign_id, fight_id]))
        except Refusal as objection:
            refusal = objection.message
    sitting = sitting_at(member, fight_id)
    roller = _roller(request, sitting, who, declaring=declaring)
    reply = Reply(roller, refusal=refusal)
    if request.method == "POST" and is_htmx(request):
        return updates_with_address(request, reply)
    context = {
        **page_of(member),
        "reply": reply,
        "declaring": declaring,
        "fight": sitting.fight,
        "phase": sitting.encounter.phase,
        "me": sitting.encounter[who],
    }
    return render(request, "table/choose.html", context)


def _roller(request: HttpRequest, sitting: Sitting, who: int, *, declaring: bool) -> FightRoller:
    posted = request.POST.getlist("target") + request.POST.getlist("also_at")
    wanted = list(filter(None, map(read_id, posted or request.GET.getlist("target"))))
    me = controlled(sitting, who)
    said = request.POST or {"offer": request.GET.get("offer", "")}
    return roller_for(sitting, me, wanted, declaring=declaring).given(said)


def _action(roller: FightRoller) -> Action:
    aim = (roller.who, roller.chosen.key, roller.targets, roller.said)
    if roller.declaring:
        return lambda scene: rounds.declare(scene, *aim)
    faces = roller.form.cleaned_data["faces"] or ()
    check_faces(roller.sitting.party, faces)
    purpose = read_purpose(roller.purpose)
    return lambda scene: deeds.act(scene, *aim, faces, purpose, roller.secret)
