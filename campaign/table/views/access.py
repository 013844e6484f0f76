"""Finding the fight and the combatant that an address names."""

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.members.models import Member
from campaign.table.live_fights import LiveFight
from campaign.table.models import Fight
from maneuvers.rules.combatants import Combatant


def live_fight(member: Member, fight_id: int) -> LiveFight:
    return LiveFight.at(member, fight_of(member, fight_id))


def fight_of(member: Member, fight_id: int) -> Fight:
    """For showing, not for saving: its name could give an ambush away."""
    fight = get_object_or_404(member.campaign.fights, pk=fight_id)
    if not (fight.encounter.round or member.is_referee):
        fight.name = "A fight"
    return fight


def controlled(live: LiveFight, who: int) -> Combatant:
    for combatant in live.encounter.combatants:
        if combatant.id == who:
            if not live.controls(combatant):
                raise PermissionDenied
            return combatant
    raise Http404
