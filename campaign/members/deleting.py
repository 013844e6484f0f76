"""Deleting a campaign. Every character that has a player outlives it."""

from django.db import transaction

from campaign.members.access import forget_memberships
from campaign.members.models import Campaign
from characters import purging
from characters.access import User
from characters.locks import ahead_if_many, writing
from characters.models import Character, Party
from characters.operations import parties, status
from characters.operations.edits import editing
from maneuvers.rules.refusals import Refusal


def delete_as_referee(campaign: Campaign, referee: User, *, keep: bool) -> None:
    """Players get their retainers too. With `keep`, the referee gets the other kept characters."""
    present = Character.objects.filter(party=campaign.pk, is_npc=False).with_party().order_by("pk")

    def heirs() -> dict[Character, User]:
        """Settled first, or a retainer would follow an employer that had just changed hands."""
        if not campaign.members.filter(user=referee, is_referee=True).exists():
            raise Refusal("not_the_referee", f"You are no longer the referee of {campaign}.")
        found = {each: heir_of(each) or (referee if keep else None) for each in present.all()}
        return {character: heir for character, heir in found.items() if heir}

    def bequeath(character: Character, heir: User) -> None:
        if not character.owner_id:
            status.hand_over(character, referee, heir)

    def send_home(character: Character) -> None:
        with editing(character, referee) as edit:
            edit.record(f"{campaign} was deleted")
            parties.leave(character, referee)

    planned = heirs()
    for heir in set(planned.values()):
        status.check_room_for(heir, [c for c in planned if planned[c] == heir and not c.owner_id])
    ahead_if_many(list(planned), lambda each: bequeath(each, planned[each]))
    ahead_if_many(list(present.exclude(owner=None)), send_home)

    with writing(referee, campaign.pk):
        for character, heir in heirs().items():
            bequeath(character, heir)
        for character in present.exclude(owner=None):
            send_home(character)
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
