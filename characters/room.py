"""Holding an account's characters, and a party's, to their caps."""

from collections.abc import Collection
from math import ceil

from django.db.models import QuerySet, Sum
from django.db.models.functions import Length

from characters.access import User
from characters.models import Character, Course, Grant, Party, Pick, Proposal
from maneuvers.rules import caps


def check_room(owner: User, more: int = 1) -> None:
    """Refuse more characters for an account that is full."""
    caps.CHARACTERS.check(
        Character.objects.filter(owner=owner).count() + more, guest=owner.is_guest
    )


def check_room_in(party: Party, user: User, newcomers: Collection[Character]) -> None:
    caps.SHEETS.check(party.characters.count() + len(newcomers), guest=user.is_guest)
    check_room_in_play(party, newcomers)


def check_room_in_play(party: Party, newcomers: Collection[Character]) -> None:
    if playing := sum(not each.is_npc for each in newcomers):
        caps.IN_PLAY.check(party.characters.active().filter(is_npc=False).count() + playing)


def check_baggage(newcomer: Character) -> None:
    """Refuse what a character has just been saved with, if its owner or party has no room for it.

    One that brings nothing is never refused, however much the others have.
    """
    itself, owner = Character.objects.filter(pk=newcomer.pk), newcomer.owner
    theirs = Character.objects.filter(owner=owner)
    if count_advances(itself):
        caps.PARTY_ADVANCES.check(count_advances(newcomer.party.characters.all()))
        if owner:
            caps.ADVANCES.check(count_advances(theirs), guest=owner.is_guest)
    if owner and _homebrew_kb(itself):
        caps.HOMEBREW_KB.check(_homebrew_kb(theirs), guest=owner.is_guest)


def count_advances(characters: QuerySet[Character]) -> int:
    """Their picks, grants and courses, approved or not."""
    kinds = (Pick, Grant, Course, Proposal)
    return sum(kind.objects.filter(character__in=characters).count() for kind in kinds)


def _homebrew_kb(characters: QuerySet[Character]) -> int:
    length = Sum(Length("own_party__house_rules__source"), default=0)
    return ceil(int(characters.aggregate(length=length)["length"]) / 1000)
