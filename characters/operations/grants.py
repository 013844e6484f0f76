"""What a referee gives outside the limits. A player may ask for it."""

import secrets

from characters.access import User
from characters.descriptions import describe_grant
from characters.models import Character, Grant, Proposal
from characters.operations.edits import Edit, editing
from characters.operations.proposals import propose
from characters.operations.rolls import check_dice
from maneuvers.rules import caps
from maneuvers.rules.dice import Cup
from maneuvers.rules.lessons import draw_maneuver
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.rulebook import Maneuver


def give(character: Character, user: User, grant: Grant) -> None:
    with editing(character, user) as edit:
        _propose(edit, grant)


def give_by_lot(character: Character, user: User, cup: Cup) -> Maneuver:
    """A martial maneuver from a roll on the list."""
    with editing(character, user) as edit:
        career = edit.career()
        slug = draw_maneuver(career.rulebook, [known.slug for known in career.martial], cup)
        check_dice(edit.character.party, cup.thrown)
        throw = cup.thrown[-1]
        reason = f"{'threw a real' if throw.given else 'rolled'} {throw.face} on the list"
        _propose(edit, Grant(kind=Grant.Kind.MARTIAL, maneuver=slug, reason=reason))
        return career.rulebook.maneuver(slug)


def withdraw(character: Character, user: User, grant_id: int) -> None:
    with editing(character, user) as edit:
        for grant in edit.character.grants.filter(pk=grant_id):
            edit.record(f"Withdrew: {describe_grant(character.rulebook, grant)}")
            grant.delete()


def subject_of(grant: Grant) -> str:
    """A grant's proposal subject: random for steps and slots, which may be asked for again."""
    return grant.maneuver if grant.kind == Grant.Kind.MARTIAL else secrets.token_hex(8)


def _propose(edit: Edit, grant: Grant) -> None:
    career = edit.career()
    asked = [each for each in career.proposals if each.kind == Proposal.Kind.GRANT]
    caps.GRANTS.check(len(career.grants) + len(asked) + 1)
    if grant.kind == Grant.Kind.STEP and (
        refusal := career.intended.objection_to_granted_step(grant.maneuver)
    ):
        raise refusal
    if grant.kind == Grant.Kind.MARTIAL and career.knows(grant.maneuver):
        name = career.rulebook.maneuver(grant.maneuver).name
        raise Refusal("already_known", f"{edit.character} already knows {name}.")
    propose(edit, Proposal.Kind.GRANT, subject_of(grant), grant.columns())
