"""The proposals that wait for a user, as referee and as player, and their counts."""

from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.functional import cached_property

from campaign.members.access import memberships
from campaign.members.models import Member
from characters.access import User
from characters.models import Proposal


def awaiting_referee(user: User) -> QuerySet[Proposal]:
    refereed = Member.objects.filter(user=user, is_referee=True).values("campaign")
    return Proposal.objects.leading().filter(character__party__in=refereed)


def awaiting_player(user: User) -> QuerySet[Proposal]:
    """The proposals that a referee returned, and those that ask the user's characters to teach."""
    returned = Proposal.objects.in_play().filter(returned=True, character__owner=user)
    return returned | Proposal.objects.teachable().filter(asks__owner=user)


def count_by_campaign(proposals: QuerySet[Proposal]) -> dict[int, int]:
    return dict(proposals.values_list("character__party").annotate(Count("pk")).order_by())


class Awaiting:
    """How many proposals wait for a request's user. Counted only if a template asks, and once."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request

    @cached_property
    def by_campaign(self) -> dict[int, int]:
        user: User = self.request.user
        if not memberships(user):
            return {}
        return count_by_campaign(awaiting_referee(user) | awaiting_player(user))

    @property
    def total(self) -> int:
        return sum(self.by_campaign.values())


def awaiting(request: HttpRequest) -> dict[str, Awaiting]:
    return {"awaiting": Awaiting(request)}
