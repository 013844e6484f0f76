"""Chokehold, round by round."""

from dataclasses import replace
from functools import partial
from typing import Any

from maneuvers.rules.abilities import AVERAGE_SCORE, HIGHEST_SCORE
from maneuvers.rules.combat.grapple import EVERY_HOLD
from maneuvers.rules.combatants import ActiveCondition, Combatant
from maneuvers.rules.dice import Cup, Side, d
from maneuvers.rules.martial.wrestling import FROM_A_HOLD
from maneuvers.rules.mechanics.builders import decided_by
from maneuvers.rules.mechanics.checks import CONTEST_QUESTIONS, contest
from maneuvers.rules.mechanics.d20 import MatchEffect, MatchResult
from maneuvers.rules.mechanics.needs import BREATH, GRAPPLE
from maneuvers.rules.outcomes import Effect, Outcome, Step, Sum, Term
from maneuvers.rules.procedures import FightRules, Matchup, Option, Procedure, no_roll
from maneuvers.rules.questions import flag, optional_number, target_score
from maneuvers.rules.sentences import secret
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
    lost = f"{rolled} CON{secret('target', f', and has {left} left')}"
    lost = lost if left else f"{secret('target', f'{before} ')}CON, and passes out"
    outcome = Outcome(
        None,
        f"[The foe] loses {lost}.",
        sums=(Sum(terms, label="[The foe]’s CON", remark="never below 0" * (rolled > before)),),
        facts={"con_lost": before - left, "con_left": left},
        roller="target",
    )
    if not left:
        return replace(outcome, effects=(Effect("passed-out"),), ended=(Effect("choked"),))
    steps = (
        step("struggle", "Next round: [the foe] fights the choke", left, "target"),
        step("squeeze", "Next round: it does not fight", left, "target"),
    )
    return replace(outcome, effects=(Effect("choked"),), steps=steps)


def choking(situation: Situation, result: MatchResult, cup: Cup, news: str) -> Outcome:
    lost = squeeze(situation, cup)
    summary, sums = f"{news} {lost.summary}", (*result.sums, *lost.sums)
    return replace(lost, success=result.success, roller=result.roller, summary=summary, sums=sums)


def chokehold(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    if result.success:
        return choking(situation, result, cup, "[You] lock[s] in the choke.")
    again = step("again", "Try for the choke again", con_left(situation))
    steps = merely_held(situation) if situation[SLIPPING] else (again,)
    return result.outcome("[The foe] keeps its throat clear, but is still held.", steps=steps)


def merely_held(situation: Situation) -> tuple[Step, ...]:
    return (
        step("escape", "[The foe] tries to break the grapple", con_left(situation), "target"),
        step("again", "Try for the choke again", con_left(situation), slipping=True),
    )


def struggle(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    if not result.success:
        return choking(situation, result, cup, "The choke holds.")
    return result.outcome(
        "[The foe] breaks the choke, but is still held.",
        detail="If it wins another contest, it is free.",
        ended=(Effect("choked"),),
        steps=merely_held(situation),
    )


def escape(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    if not result.success:
        return result.outcome("[The foe] is still held.", steps=merely_held(situation))
    return result.outcome("[The foe] breaks free of [your] grapple.", ended=EVERY_HOLD)


def may_fight_it(bearer: Combatant, choke: ActiveCondition, round: int) -> bool:
    return choke.bit_in < round


def may_wrench_free(bearer: Combatant, hold: ActiveCondition, round: int) -> bool:
    return hold.slipping and not bearer.condition("choked", by=hold.by)


def slipping(matchup: Matchup, outcome: Outcome) -> Combatant:
    hold = matchup.target.condition("hold", by=matchup.actor.id)
    return matchup.target.amending(hold, slipping=outcome.success) if hold else matchup.target


def resisted(word: str, effect: MatchEffect, option: Option, **rules: Any) -> Procedure:
    key, fight = f"chokehold.{word}", FightRules(options=(option,), **rules)
    match = partial(contest, challenger="target")
    return decided_by(key, match, effect, CONTEST_QUESTIONS, roller="target", fight=fight)


_ASKS = (*CONTEST_QUESTIONS, target_score("con"))
_GASP = Option("gasp", "Fight the choke", "action", "choked", when=may_fight_it)
_WRENCH = Option("wrench", "Wrench free", "action", "hold", when=may_wrench_free)

PROCEDURES = (
    decided_by("chokehold", contest, chokehold, _ASKS, [GRAPPLE, BREATH], fight=FROM_A_HOLD),
    decided_by("chokehold.again", contest, chokehold, CONTEST_QUESTIONS),
    resisted("struggle", struggle, _GASP, leaves=slipping),
    Procedure("chokehold.squeeze", (), no_roll, squeeze, roller="target"),
    resisted("escape", escape, _WRENCH),
)
