"""Whatever a player and a referee do, and in whatever order, the approved picks stay legal."""

import random
from contextlib import suppress

import pytest

from characters import builder
from characters.models import Grant, Party
from characters.operations import grants, parties, picks, proposals, sheets
from maneuvers.rules.advancement import Pick
from maneuvers.rules.ranks import Rank
from maneuvers.rules.refusals import Refusal
from tests import stage

# So few that picks keep running into each other and into the caps.
MANEUVERS = ("trip", "trip", "stun", "disarm")
CHANGES = (
    *({"level": level} for level in (1, 3, 5, 9)),
    *({"class_slug": slug} for slug in ("fighter", "fighter", "scout", "halfling")),
    *({"int": score} for score in (9, 16)),
)


class Table:
    """Each method is one thing that can happen. Any may be refused."""

    def __init__(self, chance, character, referee, party):
        self.chance, self.referee, self.party = chance, referee, party
        self.career = stage.career(character)

    @property
    def character(self):
        return self.career.character

    def somebody(self):
        by_the_referee = not self.character.party.alone and self.chance.random() < 0.25
        return self.referee if by_the_referee else self.character.owner

    def some_slot(self):
        states = [state for state in builder.slot_states(self.career) if state.slot.level <= 5]
        return self.chance.choice(states)

    def pick(self):
        state = self.some_slot()
        choice = self.chance.choice(
            [c for c in builder.choices(self.career, state.slot) if c.maneuver.slug in MANEUVERS]
        )
        pick = Pick(state.slot, choice.maneuver.slug)
        picks.choose(self.character, self.somebody(), pick, seen=state.seen)
        assert choice.allowed or state.seen == pick.maneuver, "The page said that it was not."

    def empty(self):
        state = self.some_slot()
        picks.empty(self.character, self.somebody(), state.slot, seen=state.seen)

    def change_the_sheet(self):
        sheets.revise(self.character, self.somebody(), self.chance.choice(CHANGES))

    def grant(self):
        step = Grant(kind="step", maneuver=self.chance.choice(MANEUVERS))
        grants.give(
            self.character, self.somebody(), self.chance.choice([step, Grant(kind="class")])
        )

    def approve_any(self):
        some = [proposal.pk for proposal in self.career.pending if self.chance.random() < 0.5]
        proposals.approve(self.character, self.referee, some)

    def approve_as_offered(self):
        for item in stage.queue(self.party):
            bundle = self.chance.choice([item.all, *(line.bundle for line in item.lines)])
            try:
                proposals.approve(self.character, self.referee, [each.pk for each in bundle])
            except Refusal as refusal:
                pytest.fail(f"The queue offered what it then refused: {refusal.message}")

    def answer(self):
        if self.career.proposals:
            asked, owner = self.chance.choice(self.career.proposals), self.character.owner
            if asked.returned:
                proposals.send_again(self.character, owner, asked.pk)
            elif self.chance.random() < 0.5 or self.character.party.alone:
                proposals.take_back(self.character, owner, asked.pk)
            else:
                proposals.return_with_note(self.character, self.referee, asked.pk, "")

    def leave_or_join(self):
        if self.character.party.alone:
            parties.join(self.character, self.character.owner, self.party)
        else:
            parties.leave(self.character, self.character.owner)

    OFTEN = (pick,) * 8 + (approve_any, approve_as_offered, answer) * 2
    ACTS = (*OFTEN, empty, change_the_sheet, change_the_sheet, grant, leave_or_join)


def allowance(career):
    """What a referee can change under a pick, leaving it flagged."""
    return career.approved.allowance, career.approved.grants.steps


@pytest.mark.proof
@pytest.mark.parametrize("seed", range(4))
def test_the_approved_picks_are_legal_at_every_moment(referee, campaign, maud, seed):
    chance, party = random.Random(seed), campaign.party
    party.approval = Party.Approval.AUTOMATIC if seed % 4 == 3 else Party.Approval.REFEREE
    party.save()
    table = Table(chance, stage.enlist(campaign, maud), referee, party)
    for _ in range(120):
        before, act = table.career, chance.choice(Table.ACTS)
        refused, steps, allowed = (
            before.approved.refused,
            before.approved.ranks(),
            allowance(before),
        )
        with suppress(Refusal):
            act(table)
        after = table.career = stage.career(maud)

        build = after.approved
        if allowance(after) == allowed:
            assert len(build.refused) <= len(refused), act.__name__
        assert all(build.grants.steps.count(slug) <= Rank.EXPERT for slug in MANEUVERS)
        assert build.sheet.problems() == []
        if not after.character.admitted:
            assert build.ranks() == {}
        if act is Table.answer and party.approval == "referee" and not after.character.party.alone:
            assert build.ranks() == steps
