"""Chokehold, round by round."""

from dataclasses import replace

from maneuvers.rules.abilities import AVERAGE_SCORE, HIGHEST_SCORE
from maneuvers.rules.dice import Cup, Side, d
from maneuvers.rules.martial.wrestling import EVERY_HOLD
from maneuvers.rules.mechanics.builders import decided_by
from maneuvers.rules.mechanics.checks import CONTEST_QUESTIONS, contest
from maneuvers.rules.mechanics.d20 import Match, MatchResult
from maneuvers.rules.mechanics.needs import BREATH, GRAPPLE
from maneuvers.rules.outcomes import Effect, Outcome, Step, Sum, Term
from maneuvers.rules.procedures import Procedure, no_roll
from maneuvers.rules.questions import flag, optional_number, target_score
from maneuvers.rules.situations import Situation

CON_LEFT = optional_number("con_left", "CON that the foe has left", 1, HIGHEST_SCORE)
SLIPPING = flag("slipping", "The foe has broken the choke once")

CHOKING = d(6)


def con_left(situation: Situation) -> int:
    return situation[CON_LEFT] or situation.target.abilities.get("con", AVERAGE_SCORE)


def step(word: str, label: str, con: int, chooser: Side = "actor", **answers: bool) -> Step:
    return Step(f"chokehold.{word}", label, {CON_LEFT.key: con, **answers}, chooser)


def squeeze(situation: Situation, cup: Cup) -> Outcome:
    before = con_left(situation)
    rolled = cup.roll(CHOKING, "CON lost")
    left = max(before - rolled, 0)
    terms = (Term("", before, "target"), Term(f"on {CHOKING}", -rolled))
    outcome = Outcome(
        True,
        f"The foe loses {before - left} CON, and "
        + (f"has {left} left." if left else "passes out."),
        sums=(Sum(terms, label="The foe’s CON", remark="never below 0" * (rolled > before)),),
        facts={"con_lost": before - left, "con_left": left},
    )
    if not left:
        return replace(outcome, effects=(Effect("passed-out"),), ended=(Effect("choked"),))
    steps = (
        step("struggle", "Next round: the foe fights the choke", left, "target"),
        step("squeeze", "Next round: it does not fight", left, "target"),
    )
    return replace(outcome, effects=(Effect("choked"),), steps=steps)


def choking(situation: Situation, result: MatchResult, cup: Cup, news: str) -> Outcome:
    lost = squeeze(situation, cup)
    return replace(lost, summary=f"{news} {lost.summary}", sums=(*result.sums, *lost.sums))


def chokehold(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    if result.success:
        return choking(situation, result, cup, "You lock in the choke.")
    again = step("again", "Try for the choke again", con_left(situation))
    steps = merely_held(situation) if situation[SLIPPING] else (again,)
    return result.outcome("The foe keeps its throat clear, but is still held.", steps=steps)


def foes_contest(situation: Situation) -> Match:
    return contest(situation, "target")


def merely_held(situation: Situation) -> tuple[Step, ...]:
    return (
        step("escape", "The foe tries to break the grapple", con_left(situation), "target"),
        step("again", "Try for the choke again", con_left(situation), slipping=True),
    )


def struggle(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    if result.success:
        return choking(situation, result, cup, "The choke holds.")
    return result.outcome(
        "The foe breaks the choke, but is still held.",
        detail="If it wins another contest, it is free.",
        ended=(Effect("choked"),),
        steps=merely_held(situation),
    )


def escape(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    if result.success:
        return result.outcome("The foe is still held.", steps=merely_held(situation))
    return result.outcome("The foe breaks free of your grapple.", ended=EVERY_HOLD)


PROCEDURES = (
    decided_by(
        "chokehold",
        contest,
        chokehold,
        [*CONTEST_QUESTIONS, target_score("con")],
        [GRAPPLE, BREATH],
    ),
    decided_by("chokehold.again", contest, chokehold, CONTEST_QUESTIONS),
    decided_by("chokehold.struggle", foes_contest, struggle, CONTEST_QUESTIONS),
    Procedure("chokehold.squeeze", (), no_roll, squeeze),
    decided_by("chokehold.escape", foes_contest, escape, CONTEST_QUESTIONS),
)
