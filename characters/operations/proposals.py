"""Making, approving and returning proposals."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from characters import approval
from characters.access import User
from characters.descriptions import describe
from characters.models import Character, Party, Pick, Proposal
from characters.operations.edits import Edit, editing
from characters.sheet_changes import SheetChange
from maneuvers.rules.refusals import Refusal

Kind = Proposal.Kind


def approve(character: Character, user: User, ids: Collection[int]) -> int:
    """Approve those of `ids` that still wait, and say how many that was."""
    with editing(character, user) as edit:
        career = edit.career()
        proposals = [proposal for proposal in career.pending if proposal.pk in ids]
        if not proposals:
            return 0
        if refusal := approval.objection(career, proposals):
            raise refusal
        _carry_out(edit, proposals, "Approved: ")
        settle(edit)
        return len(proposals)


def return_with_note(character: Character, user: User, proposal_id: int, note: str) -> None:
    with editing(character, user) as edit:
        proposal = find(edit, proposal_id, returned=False)
        proposal.returned, proposal.note, proposal.asks = True, note, None
        proposal.save()
        edit.record(f"Returned: {describe(edit.career(), proposal)}" + (note and f" (“{note}”)"))


def take_back(character: Character, user: User, proposal_id: int) -> None:
    with editing(character, user) as edit:
        proposal = find(edit, proposal_id)
        if proposal.kind == Kind.ADMISSION:
            raise Refusal("not_admitted", "To take the character back, leave the campaign.")
        edit.record(f"Took back: {describe(edit.career(), proposal)}")
        proposal.delete()


def send_again(character: Character, user: User, proposal_id: int) -> None:
    with editing(character, user) as edit:
        old = find(edit, proposal_id, returned=True)
        if old.kind == Kind.COURSE and not old.already_learned:
            raise Refusal("choose_a_teacher", "Choose a teacher again on the lessons page.")
        if old.kind == Kind.PICK and (refusal := edit.career().intended.objection(old.pick)):
            raise refusal
        if old.step and (refusal := edit.career().intended.objection_to_granted_step(old.step)):
            raise refusal
        propose(edit, old.kind, old.subject, old.details, due_at_level=old.due_at_level)


def find(edit: Edit, proposal_id: int, **state: Any) -> Proposal:
    if proposal := edit.character.proposals.filter(pk=proposal_id, **state).first():
        return proposal
    raise Refusal("already_settled", "That has been changed or settled since the page was opened.")


def propose(edit: Edit, kind: str, subject: str, details: Mapping[str, Any], **more: Any) -> None:
    """Ask for something in place of any earlier ask on that subject. It may count at once."""
    proposals = edit.character.proposals
    for earlier in proposals.filter(kind=kind, subject=subject):
        if edit.as_referee and not earlier.returned and earlier.details != details:
            edit.record(f"Set aside: {describe(edit.career(), earlier)}")
        earlier.delete()
    proposal = proposals.create(kind=kind, subject=subject, details=details, **more)
    career = edit.career()
    due = proposal in career.due
    if edit.decides and due and not approval.objection(career, [proposal]):
        _carry_out(edit, [proposal])
    settle(edit)
    if proposals.filter(pk=proposal.pk).exists():
        edit.record(f"{'Asked for' if due else 'Planned'}: {describe(career, proposal)}")
    if due and not edit.decides and career.returned_admission:
        propose(edit, Kind.ADMISSION, "", {})  # The fix takes the character back to the queue.


def start_today(course: Proposal, party: Party) -> None:
    """Note that the teacher has agreed. The days spent waiting for that offer no lessons."""
    course.asks = None
    course.details = {**course.details, "first_day": party.game_day}


def settle(edit: Edit) -> None:
    """Approve whatever this party does not ask its referee about."""
    party = edit.character.party
    if party.approval == Party.Approval.REFEREE:
        return
    career = edit.career()
    waiting = [p for p in career.due if not party.alone and approval.needs_a_referee(career, p)]
    free = [proposal for proposal in career.due if proposal not in waiting]
    _carry_out(edit, approval.approvable(career, free))


def _carry_out(edit: Edit, proposals: Sequence[Proposal], heading: str = "") -> None:
    character, career = edit.character, edit.career()
    for proposal in proposals:
        if proposal.asks_id:  # Approving answers for the teacher.
            start_today(proposal, character.party)
    for text in [describe(career, proposal) for proposal in proposals]:
        edit.record(heading + text)
    for proposal in proposals:
        details = proposal.details
        match proposal.kind:
            case Kind.ADMISSION:
                character.admitted = True
                character.save()
            case Kind.SHEET:
                SheetChange.from_json(details).write(character)
                character.save()
            case Kind.PICK:
                slot = vars(proposal.pick.slot)
                Pick.objects.update_or_create(character=character, **slot, defaults=details)
            case Kind.GRANT:
                character.grants.create(**details)
            case Kind.COURSE:
                # A change of teacher may arrive after the old one has succeeded.
                character.courses.filter(maneuver=proposal.subject, learned=False).delete()
                character.courses.get_or_create(maneuver=proposal.subject, defaults=details)
        proposal.delete()
