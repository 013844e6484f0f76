"""Which proposals may be approved, and which must go together."""

from collections.abc import Sequence

from characters.careers import Career, sheet_change_among
from characters.models import Proposal
from characters.rule_conflicts import unknown_here
from maneuvers.rules.refusals import Refusal

Kind = Proposal.Kind


def objection(career: Career, proposals: Sequence[Proposal]) -> Refusal | None:
    """Why approving just these would leave the approved character illegal."""
    if not career.character.admitted and all(p.kind != Kind.ADMISSION for p in proposals):
        return Refusal("not_admitted", "Approve the character itself first.")
    build = career.if_approved(proposals)
    refusals = (_past_a_cap(career, proposal, proposals) for proposal in proposals)
    picks = (proposal.pick for proposal in proposals if proposal.kind == Kind.PICK)
    return next(filter(None, refusals), None) or build.objection_to_all(picks)


def approvable(career: Career, proposals: Sequence[Proposal]) -> list[Proposal]:
    """As many of these as can be approved together, dropping the latest that cannot."""
    kept = list(proposals)
    while True:
        build = career.if_approved(kept)
        refused = [p for p in kept if p.kind == Kind.PICK and build.objection(p.pick)]
        if refused:
            kept.remove(max(refused, key=lambda proposal: proposal.pick))
        elif past_a_cap := [p for p in kept if _past_a_cap(career, p, kept)]:
            kept.remove(past_a_cap[-1])
        else:
            return [] if objection(career, kept) else kept


def together_with(career: Career, proposal: Proposal) -> list[Proposal]:
    """`proposal` and the fewest others that it depends on. Empty if nothing makes it legal."""
    if not objection(career, [proposal]):
        return [proposal]
    bundle = approvable(career, career.due)
    if proposal not in bundle:
        return []
    for other in list(bundle):
        fewer = [each for each in bundle if each != other]
        if other != proposal and not objection(career, fewer):
            bundle = fewer
    return bundle


def with_its_picks(career: Career, change: Proposal) -> list[Proposal]:
    """A sheet change, the picks of any level that it brings, and all that those depend on."""
    bundle = together_with(career, change)
    if not bundle:
        return []
    for pick in career.due:
        if pick.due_at_level > career.character.level:
            bundle += [each for each in together_with(career, pick) if each not in bundle]
    return approvable(career, bundle)


def needs_a_referee(career: Career, proposal: Proposal) -> bool:
    """Whether this is outside the rules' limits, and so waits even where players are trusted."""
    match proposal.kind:
        case Kind.ADMISSION:
            problems = career.approved.sheet.problems() or unknown_here(career)
            return bool(problems) or career.character.died_here
        case Kind.SHEET:
            before = {problem.message for problem in career.approved.sheet.problems()}
            return any(p.message not in before for p in career.intended.sheet.problems())
        case Kind.COURSE:
            return bool(proposal.asks_id or proposal.already_learned)
    return proposal.kind == Kind.GRANT


def _past_a_cap(career: Career, proposal: Proposal, among: Sequence[Proposal]) -> Refusal | None:
    """Why a proposal that was once legal would now pass Expert, or the class's last level."""
    if proposal.step in career.rulebook.maneuvers:
        others = career.if_approved(other for other in among if other != proposal)
        return others.objection_to_granted_step(proposal.step)
    change = sheet_change_among([proposal])
    if "class_slug" in change.entries or "level" in change.more:
        problems = career.if_approved([proposal]).sheet.problems()
        return next((problem for problem in problems if problem.code == "above_max_level"), None)
    return None
