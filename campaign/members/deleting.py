"""Deleting a campaign. Every character that has a player outlives it."""

from django.db import transaction

from campaign.members.access import forget_memberships
from campaign.members.models import Campaign
from characters import purging
from characters.access import User
from characters.locks import lock_user, locked_party
from characters.models import Character, Party
from characters.operations import parties, status
from characters.operations.edits import editing
from maneuvers.rules.refusals import Refusal


@transaction.atomic
def delete_as_referee(campaign: Campaign, referee: User, *, keep: bool) -> None:
    """Players get their retainers too. With `keep`, the referee gets the other kept characters."""
    lock_user(referee)
    locked_party(campaign.pk)
    if not campaign.members.filter(user=referee, is_referee=True).exists():
        raise Refusal("not_the_referee", f"{campaign} is gone, or you are no longer its referee.")
    present = Character.objects.filter(party=campaign.pk, is_npc=False).with_party()
    # Settled first, or a retainer would follow an employer that had only just changed hands.
    heirs = {each: heir_of(each) or (referee if keep else None) for each in present.order_by("pk")}
    for character, heir in heirs.items():
        if heir:
            with editing(character, referee) as edit:
                edit.record(f"{campaign} was deleted")
            if not character.owner_id:
                status.hand_over(character, referee, heir)
    delete_campaign(campaign, by=referee)
    forget_memberships(referee)


def heir_of(character: Character) -> User | None:
    """The player who has a character once its campaign is gone, if any does."""
    return character.owner or status.employers_player(character)


@transaction.atomic
def delete_campaign(campaign: Campaign, by: User | None = None) -> None:
    """Characters that have an owner leave it, and the rest go with it."""
    present = Character.objects.filter(party=campaign.pk)
    for character in present.exclude(owner=None).with_party().order_by("pk"):
        parties.leave(character, by or character.owner)
    campaign.members.all().delete()
    Campaign.objects.filter(pk=campaign.pk).update(invitation="")
    purging.discard(Party.objects.filter(pk=campaign.pk))
