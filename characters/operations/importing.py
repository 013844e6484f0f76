"""Saving a character that comes from a file, a spreadsheet or a list of its ranks."""

from django.db import transaction

from characters.access import REFEREE, User, permissions
from characters.careers import slot_key
from characters.files.format import CharacterFile
from characters.files.importing import from_file
from characters.models import Character, Course, Grant, Party, Pick, Proposal
from characters.operations import creation
from characters.operations.house_rules import add_homebrew
from characters.room import check_baggage
from maneuvers.models import HouseRules
from maneuvers.rules.dice import Cup
from maneuvers.rules.refusals import Refusal


@transaction.atomic
def bring_in(file: CharacterFile, owner: User) -> Character:
    """Make a lone character. To be in a campaign it must join and be approved, like any other."""
    rules = HouseRules()
    rules.amendments = homebrew = file.own_rules
    character = creation.create_lone(_draft(file, Party(house_rules=rules)), owner)
    add_homebrew(character.party, homebrew)
    _fill(character, file)
    check_baggage(character)
    return character


@transaction.atomic
def bring_in_for_player(
    file: CharacterFile, referee: User, party: Party, player_name: str = ""
) -> Character:
    """Make a character that the referee keeps, as approved, until its player claims it."""
    character = _draft(file, party)
    if REFEREE not in permissions(referee, character):
        raise Refusal("not_the_referee", "Only a referee can bring a character in as approved.")
    character.player_name = player_name
    creation.create_in_party(character, referee, owned=False)
    _fill(character, file)
    return character


def _draft(file: CharacterFile, party: Party) -> Character:
    """An unsaved character, checked again, since the rules may have changed since the preview."""
    character = creation.draft(from_file(file, party.rulebook).file.columns(), Cup(), party)
    if file.hp is not None and file.max_hp is not None:
        character.hp = file.hp
    return character


def _fill(character: Character, file: CharacterFile) -> None:
    picks = file.build(character.rulebook).picks
    Pick.objects.bulk_create(
        Pick(character=character, **Pick.columns(pick))
        for pick in picks
        if pick.slot.level <= character.level
    )
    Proposal.objects.bulk_create(
        Proposal(
            character=character,
            kind=Proposal.Kind.PICK,
            subject=slot_key(plan.slot),
            details=Pick.columns(plan),
            due_at_level=plan.slot.level,
        )
        for plan in picks
        if plan.slot.level > character.level
    )
    Grant.objects.bulk_create(Grant(character=character, **g.model_dump()) for g in file.grants)
    Course.objects.bulk_create(
        Course(character=character, learned=True, **lesson.model_dump())
        for lesson in {each.maneuver: each for each in file.lessons}.values()
    )
