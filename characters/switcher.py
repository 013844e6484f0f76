"""Several characters under one hand."""

from collections.abc import Iterable

from django.db.models import QuerySet

from characters.access import REFEREE, User, permissions
from characters.models import Character, Party
from characters.prepared import prepared

MOST_LISTED = 20


def company_of(character: Character, user: User) -> list[Character]:
    """Everyone that a play page could switch to or aim at, and not many more."""
    party = character.party
    if party.alone:
        return _alone(user.pk)
    if character.is_npc:
        return party.present
    company = _mine_and_the_referees(party.pk, user.pk)
    for each in company:
        each.party = party
    return company


@prepared
def _alone(user: int) -> QuerySet[Character]:
    alone = Character.objects.active().filter(owner=user, party__approval=Party.Approval.ALONE)
    return alone.with_party().defer("notes")[:MOST_LISTED]


@prepared
def _mine_and_the_referees(party: int, user: int) -> QuerySet[Character]:
    either = Character.objects.played_by(user) | Character.objects.filter(owner=None)
    return either.active().filter(party=party).select_related("employer").defer("notes")


def switchable(character: Character, user: User, company: list[Character]) -> list[Character]:
    """Everyone at this character's table whom the user plays, itself included."""
    if character.party.alone:
        return under_employers(company)
    keeps = REFEREE in permissions(user, character)
    return under_employers(
        other
        for other in company
        if other.is_npc == character.is_npc
        and (user.pk in other.player_ids or (keeps and other.owner_id is None))
    )


def under_employers(characters: Iterable[Character]) -> list[Character]:
    """In order of name, with each retainer straight after its employer."""

    def place(character: Character) -> tuple[str, int, bool, str]:
        head = character.serves or character
        return head.name.casefold(), head.pk, head != character, character.name.casefold()

    return sorted(characters, key=place)
