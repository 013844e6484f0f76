"""Changing a party's house rules, and the copy of them that a lone character keeps."""

from collections.abc import Callable

from django.db import transaction

from characters.careers import Career
from characters.locks import locked_party
from characters.models import Party
from maneuvers.models import HouseRules
from maneuvers.rules.house.amendments import Amendments


@transaction.atomic
def amend(party: Party, change: Callable[[Amendments], Amendments]) -> None:
    """Change a party's house rules. `change` gets them under a lock, so no other edit is lost."""
    locked = locked_party(party.pk)
    rules = locked.house_rules or HouseRules()
    rules.amendments = change(rules.amendments)
    rules.save()
    party.house_rules = rules
    party.save(update_fields=["house_rules"])


def update_own_rules(career: Career, own_party: Party) -> None:
    """Give a leaving character's own party the homebrew that it has been playing by."""
    known, slug = career.rulebook, career.character.class_slug

    def brought_up_to_date(own: Amendments) -> Amendments:
        foreign = own.needed_by(
            "" if slug in known.all_classes else slug,
            career.maneuver_slugs - known.all_maneuvers.keys(),
        )
        emptied = own.having(classes={}, rewordings={}, maneuvers={}, off={})
        return emptied.merged(foreign).merged(career.homebrew)

    if own_party.house_rules_id or career.homebrew != Amendments():
        amend(own_party, brought_up_to_date)


def add_homebrew(party: Party, part: Amendments) -> None:
    if part != Amendments():
        amend(party, lambda amendments: amendments.merged(part))
