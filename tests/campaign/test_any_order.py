"""Whatever a player and a referee do, in whatever order, hit points and XP agree with a ledger."""

from dataclasses import dataclass, field

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from campaign.referee.awards import operations as awards
from campaign.table import operations as table
from characters.operations import levels, proposals, sheets
from maneuvers.rules.dice import Cup
from maneuvers.rules.encounters import roster
from tests import stage

# So far from the ends that no level, maximum or XP is stopped by a limit. Hit points do reach 0.
LEVEL, HP, MAXIMUM, XP = 5, 12, 400, 100_000
HIT_DIE_LEVELS = range(1, 10)

by_either = st.booleans()
directions = st.sampled_from([1, 1, -1])
amounts = st.sampled_from([-3, 2, 5])


def crossed(start, by):
    return range(min(start, start + by) + 1, max(start, start + by) + 1)


@dataclass
class Request:
    levels: int = 0
    xp: int = 0
    maximum: int = 0
    worths: dict = field(default_factory=dict)
    returned: bool = False

    def __bool__(self):
        return bool(self.levels or self.xp or self.maximum)


@dataclass
class Ledger:
    """The sheet as a careful referee would keep it on paper."""

    level: int = LEVEL
    hp: int = HP
    maximum: int = MAXIMUM
    xp: int = XP
    worths: dict = field(default_factory=dict)
    spared: int = 0

    def gain(self, request):
        worths = self.worths | request.worths
        total = sum(worths[level] for level in crossed(self.level, request.levels))
        return total if request.levels > 0 else -total

    def with_(self, request):
        """The level, maximum and XP that granting a request would give."""
        maximum = self.maximum + self.gain(request) + request.maximum
        return self.level + request.levels, maximum, self.xp + request.xp

    def grant(self, request):
        before = self.maximum
        self.hp += max(request.maximum, 0)
        if request.levels:
            exact = self.hp + self.gain(request) - (self.spared if self.hp <= 1 else 0)
            self.hp = max(exact, min(self.hp, 1))
            self.spared = self.hp - exact
        self.level, self.maximum, self.xp = self.with_(request)
        self.worths |= request.worths
        if self.maximum != before:
            self.hp = min(self.hp, self.maximum)


class Evening(RuleBasedStateMachine):
    """Each rule does one thing to Hild on the site, and writes the same in the ledger."""

    def __init__(self, hild, fight, referee):
        super().__init__()
        self.start = transaction.savepoint()
        self.original, self.fight, self.referee = hild, fight, referee
        self.ledger, self.request = Ledger(), Request()
        self.awards, self.wounds = [], []

    def teardown(self):
        transaction.savepoint_rollback(self.start)

    @property
    def hild(self):
        return stage.fresh(self.original)

    @property
    def waiting(self):
        return Request() if self.request.returned else self.request

    def user(self, by_referee):
        return self.referee if by_referee else self.original.owner

    def shown(self, by_referee):
        """The level, maximum and XP on that person's form."""
        return self.ledger.with_(Request() if by_referee else self.waiting)

    def ask(self):
        """The request to add to. A new one takes the place of one that was returned."""
        self.request = self.waiting
        return self.request

    def note_a_level(self, by_referee, step, *, face=None, typed=None):
        ledger, start = self.ledger, self.shown(by_referee)[0]
        level = max(start, start + step)
        request = self.request if by_referee else self.ask()
        towards_it = request.levels * step > 0
        if by_referee and towards_it:
            request.levels -= step
            asked = request.worths.pop(level, None)
            typed = asked if typed is None and not request.returned else typed
        if typed is None and not self.takes_back(by_referee, step):
            ledger.worths.setdefault(level, face)
        worths = {} if typed in (None, ledger.worths.get(level)) else {level: typed}
        if by_referee:
            ledger.grant(Request(levels=step, worths=worths))
        else:
            request.worths.pop(level, None)
            request.levels, request.worths = request.levels + step, request.worths | worths
        if not request.levels:
            request.worths = {}

    def takes_back(self, by_referee, step):
        return not by_referee and self.waiting.levels * step < 0

    def can_step(self, by_referee, step):
        reached = [self.ledger.level + step * by_referee]
        reached.append(reached[0] + self.request.levels + step * (not by_referee))
        return all(level in HIT_DIE_LEVELS[1:-1] for level in reached)

    @rule(by_referee=by_either, step=directions, face=st.integers(1, 8))
    def roll_a_level(self, by_referee, step, face):
        if self.can_step(by_referee, step):
            to = self.shown(by_referee)[0] + step
            levels.change_level(self.hild, self.user(by_referee), to=to, cup=Cup([face]))
            self.note_a_level(by_referee, step, face=face)

    @rule(by_referee=by_either, step=directions, worth=st.integers(1, 9))
    def type_a_level_with_its_maximum(self, by_referee, step, worth):
        if self.can_step(by_referee, step) and not self.takes_back(by_referee, step):
            level, maximum, _ = self.shown(by_referee)
            typed = {"level": level + step, "max_hp": maximum + step * worth}
            sheets.revise(self.hild, self.user(by_referee), typed)
            if by_referee and typed["max_hp"] == self.ledger.with_(self.request)[1]:
                self.request.maximum = 0
            self.note_a_level(by_referee, step, typed=worth)

    @rule(by_referee=by_either, more=amounts)
    def type_a_maximum(self, by_referee, more):
        if not by_referee and self.waiting.worths:
            return  # It would correct the typed worth.
        typed = self.shown(by_referee)[1] + more
        sheets.revise(self.hild, self.user(by_referee), {"max_hp": typed})
        if not by_referee:
            self.ask().maximum += more
            return
        if typed == self.ledger.with_(self.request)[1]:
            self.request.maximum = 0
        self.ledger.grant(Request(maximum=more))

    @rule(by_referee=by_either, more=amounts)
    def type_xp(self, by_referee, more):
        sheets.revise(self.hild, self.user(by_referee), {"xp": self.shown(by_referee)[2] + more})
        if not by_referee:
            self.ask().xp += more
            return
        if more == self.request.xp:
            self.request.xp = 0
        self.ledger.xp += more

    @rule(by_referee=by_either, hp=st.sampled_from([1, 3, 20, MAXIMUM]))
    def type_hit_points(self, by_referee, hp):
        sheets.revise(self.hild, self.user(by_referee), {"hp": hp})
        self.ledger.hp = hp

    @rule(xp=st.sampled_from([2, 5]), hp=st.sampled_from([None, 20]))
    def award(self, xp, hp):
        portion = awards.Portion(self.hild, xp, {"hp": hp} if hp else {})
        award = awards.give(self.fight.campaign, self.referee, [portion], xp=xp, days=1)
        self.awards.append((award, self.ledger.hp, hp))
        self.ledger.xp += xp
        self.ledger.hp = hp or self.ledger.hp

    @precondition(lambda self: self.awards)
    @rule(which=st.sampled_from([0, -1]))
    def undo_an_award(self, which):
        award, found, left = self.awards.pop(which)
        awards.undo(award, self.referee)
        self.ledger.xp -= award.xp
        if self.ledger.hp == left:
            self.ledger.hp = found

    @precondition(lambda self: self.waiting)
    @rule()
    def approve(self):
        stage.approve_all(self.hild, self.referee)
        self.ledger.grant(self.request)
        self.request = Request()

    @precondition(lambda self: self.request)
    @rule(gives_up=st.booleans())
    def return_it_or_answer_that(self, gives_up):
        hild = self.hild
        asked = hild.proposals.get().pk
        if not self.request.returned:
            proposals.return_with_note(hild, self.referee, asked, "Not yet")
            self.request.returned = True
        elif gives_up:
            proposals.take_back(hild, hild.owner, asked)
            self.request = Request()
        else:
            proposals.send_again(hild, hild.owner, asked)
            self.request.returned = False

    @rule(who=st.sampled_from([1, 1, 2]), damage=st.sampled_from([-4, 2, 11]))
    def wound_hild_or_the_ogre(self, who, damage):
        stage.move(self.fight, roster.wound, who, damage)
        before = self.ledger.hp
        if who == 1:
            self.ledger.hp = min(before - damage, max(before, self.ledger.maximum))
        self.wounds.append((before, self.ledger.hp))

    @precondition(lambda self: self.wounds)
    @rule()
    def undo_a_move(self):
        member = self.fight.campaign.members.get(user=self.referee)
        table.undo(member, self.referee, self.fight.pk, table.last_move(self.fight).number)
        (found, left), ledger = self.wounds.pop(), self.ledger
        ledger.hp = min(ledger.hp + found - left, max(ledger.maximum, ledger.hp, found))

    @invariant()
    def the_sheet_and_the_request_agree_with_the_ledger(self):
        career, ledger = stage.career(self.original), self.ledger
        hild, asked = career.character, career.asked_for
        assert (hild.level, hild.hp, hild.max_hp) == (ledger.level, ledger.hp, ledger.maximum)
        assert (hild.xp, hild.level_worths) == (ledger.xp, ledger.worths)
        assert (asked.level, asked.max_hp, asked.xp) == ledger.with_(self.waiting)
        returned = [self.request.returned] if self.request else []
        assert [proposal.returned for proposal in career.proposals] == returned


@pytest.mark.proof
def test_hit_points_and_xp_agree_with_the_ledger_throughout(campaign, player, referee):
    hild = stage.enlist(campaign, stage.character(player, level=LEVEL, max_hp=MAXIMUM, xp=XP))
    sheets.revise(hild, player, {"hp": HP})
    fight = stage.fight(campaign, hild)
    evenings = settings(max_examples=40, stateful_step_count=40)
    run_state_machine_as_test(lambda: Evening(hild, fight, referee), settings=evenings)
