"""What awaits a person, as referee and as player."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest

from campaign.members.access import memberships
from campaign.members.models import Member
from characters.access import User
from characters.models import Party, Proposal
from characters.prepared import prepared


def in_my_queues(user: int) -> QuerySet[Proposal]:
    refereed = Member.objects.filter(user=user, is_referee=True).values("campaign")
    return Proposal.objects.leading().filter(character__party__in=refereed)


def back_with_me(user: int) -> QuerySet[Proposal]:
    """What a referee returned, and the students who ask my characters to teach."""
    mine = Q(returned=True, character__owner=user) | Q(asks__owner=user)
    return Proposal.objects.in_play().filter(mine)


def queue_lengths(user: User) -> dict[int, int]:
    return _by_campaign(_parties_with(in_my_queues(user.pk)))


def _by_campaign(parties: Iterable[Any]) -> dict[int, int]:
    return {party.pk: party.waiting for party in parties}


def _parties_with(proposals: QuerySet[Proposal]) -> QuerySet[Any]:
    parties = Party.objects.filter(characters__proposals__in=proposals).only("pk")
    return parties.annotate(waiting=Count("characters__proposals"))


@prepared
def _awaiting(user: int) -> QuerySet[Any]:
    return _parties_with(in_my_queues(user) | back_with_me(user))


class Awaiting:
    """Counted only if a template asks, and then once."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request

    @cached_property
    def by_campaign(self) -> dict[int, int]:
        user: User = self.request.user
        return _by_campaign(_awaiting(user.pk)) if memberships(user) else {}

    @property
    def total(self) -> int:
        return sum(self.by_campaign.values())


def awaiting(request: HttpRequest) -> dict[str, Awaiting]:
    return {"awaiting": Awaiting(request)}
