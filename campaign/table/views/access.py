"""Finding the fight and the combatant that an address names."""

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.members.models import Member
from campaign.table.models import Fight
from campaign.table.sittings import Sitting
from maneuvers.rules.encounters.state import Combatant


def sitting_at(member: Member, fight_id: int) -> Sitting:
    return Sitting.at(member, fight_of(member, fight_id))


def fight_of(member: Member, fight_id: int) -> Fight:
    """For showing, not for saving: its name could give an ambush away."""
    fight = get_object_or_404(member.campaign.fights, pk=fight_id)
    if not (fight.encounter.round or member.is_referee):
        fight.name = "A fight"
    return fight


def controlled(sitting: Sitting, who: int) -> Combatant:
    for combatant in sitting.encounter.combatants:
        if combatant.id == who:
            if not sitting.controls(combatant):
                raise PermissionDenied
            return combatant
    raise Http404
