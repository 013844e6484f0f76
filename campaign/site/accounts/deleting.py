"""Deleting an account, and leaving every campaign that others are in whole."""

from django.db import transaction
from django.db.models import QuerySet

from campaign.members.models import Campaign, Member
from campaign.site.accounts.models import User
from characters.models import Character, Link, Party, Roll
from characters.operations import parties
from maneuvers.models import HouseRules

GONE = "A former member"


def next_referee(leaving: Member) -> Member | None:
    """Another referee, or else the player of longest standing. None if nobody else is left."""
    others = Member.objects.filter(campaign=leaving.campaign_id).exclude(pk=leaving.pk)
    return others.select_related("user").order_by("-is_referee", "pk").first()


@transaction.atomic
def delete_account(user: User) -> None:
    for member in user.memberships.order_by("campaign"):
        campaign = Campaign.objects.select_for_update(no_key=True).get(pk=member.campaign_id)
        if heir := next_referee(member):
            Member.objects.filter(pk=heir.pk).update(is_referee=True)
            _leave_with_the_referee(Character.objects.filter(owner=user, party=campaign.pk))
        else:
            delete_campaign(campaign)
    _delete_characters(Character.objects.filter(owner=user))
    Roll.objects.filter(user=user, character=None, who=str(user)).update(who=GONE)
    User.objects.filter(pk=user.pk).delete()


@transaction.atomic
def delete_campaign(campaign: Campaign) -> None:
    """Delete a campaign. Characters that have a player leave it, and are kept."""
    present = Character.objects.filter(party=campaign.pk)
    for character in present.exclude(owner=None).with_party():
        parties.leave(character, character.owner)
    _delete_characters(present)
    Campaign.objects.filter(pk=campaign.pk).delete()
    _delete_parties([campaign.pk])


def _leave_with_the_referee(characters: QuerySet[Character]) -> None:
    """Give characters to the referee, less what was private, since others may depend on them."""
    own_parties = _own_parties(characters)
    Link.objects.filter(character__in=characters).delete()
    characters.update(owner=None, own_party=None, player_name=GONE, notes="")
    _delete_parties(own_parties)


def _delete_characters(characters: QuerySet[Character]) -> None:
    own_parties = _own_parties(characters)
    for character in characters.only("name"):
        # A campaign's log is numbered, and keeps every roll that was made there.
        character.rolls.update(character=None, who=character.name)
    characters.delete()
    _delete_parties(own_parties)


def _own_parties(characters: QuerySet[Character]) -> list[int]:
    return [party for party in characters.values_list("own_party", flat=True) if party]


def _delete_parties(keys: list[int]) -> None:
    rules = list(HouseRules.objects.filter(party__in=keys).values_list("pk", flat=True))
    Party.objects.filter(pk__in=keys).delete()
    HouseRules.objects.filter(pk__in=rules).delete()
