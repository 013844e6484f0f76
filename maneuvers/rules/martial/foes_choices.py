"""Bull Rush and Crushing Blow: the foe chooses how to meet them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from maneuvers.rules.dice import Cup, d
from maneuvers.rules.mechanics.attacks import (
    ATTACK_QUESTIONS,
    TARGET_AR,
    TO_HIT_QUESTIONS,
    attack,
    through_armor,
)
from maneuvers.rules.mechanics.builders import Questions, decided_by, foe_chooses, noting, procedure
from maneuvers.rules.mechanics.checks import (
    ACTOR_STRENGTH,
    CONTEST_QUESTIONS,
    contest,
    save,
    save_questions,
)
from maneuvers.rules.mechanics.d20 import Match, MatchEffect, MatchResult, damage_term
from maneuvers.rules.mechanics.needs import ROOM
from maneuvers.rules.outcomes import Effect, Forecast, Outcome, Term
from maneuvers.rules.procedures import ATTACK, FightRules, Procedure
from maneuvers.rules.questions import ACTOR_DAMAGE, Question
from maneuvers.rules.rulebook import Rulebook
from maneuvers.rules.situations import Situation
from maneuvers.rules.wording import percent

CHARGE = d(6)


def charge(situation: Situation) -> Match:
    return attack(situation).rolling(extra=CHARGE)


def dodge(situation: Situation) -> Match:
    return save(situation, "dex")


def bull_rush(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    if not result.success:
        return result.outcome("[The foe] escapes [your] charge unhurt.")
    damage = result.damage.get("actor") or (
        damage_term(situation.actor.damage, cup),
        damage_term(CHARGE, cup),
    )
    wound = through_armor(situation, "target", *damage)
    return wound.outcome(result, f"[You] crash[es] into [the foe] for {wound}.")


def knock_down(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    if not result.success:
        return result.outcome("[The foe] bears up under the blow, and nothing comes of it.")
    return result.outcome(
        "[The foe] is knocked down, but takes no damage.",
        detail=situation.rulebook.conditions["knocked-down"].text,
        effects=(Effect("knocked-down"),),
    )


def crush(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    if not result.success:
        return result.outcome("[The foe] dodges the blow.")
    damage = result.damage.get("actor") or (damage_term(situation.actor.damage, cup),)
    strength = Term("for STR", max(situation.actor.modifier("str"), 1))
    wound = through_armor(situation, "target", *damage, strength)
    return wound.outcome(result, f"[You] crush[es] [the foe] for {wound}.")


def must_hit(rulebook: Rulebook) -> bool:
    return rulebook.reading("crushing_blow_attack") == "first"


def if_it_must_hit(question: Question[Any]) -> Question[Any]:
    return replace(question, when=lambda rulebook: must_hit(rulebook) and question.when(rulebook))


def crushing_blow(
    match: Callable[[Situation], Match],
    effect: MatchEffect,
    asks: Questions,
) -> Procedure:
    """One of the foe's two answers, after the attack that one reading puts before it."""

    def forecast(situation: Situation) -> Forecast:
        answer = match(situation)
        if not must_hit(situation.rulebook):
            return answer.forecast()
        hit, works = attack(situation), answer.chance()
        overall = percent(hit.chance() * works)
        more = f"That is to hit. The blow then works {percent(works)} of the time: {overall} in all"
        return noting(hit.forecast(), more)

    def resolve(situation: Situation, cup: Cup) -> Outcome:
        if not must_hit(situation.rulebook):
            return effect(situation, match(situation).throw(cup), cup)
        hit = attack(situation).throw(cup)
        if not hit.success:
            return hit.outcome("[You] miss[es] [the foe].")
        answer = match(situation).throw(cup)
        both = replace(answer, sums=(*hit.sums, *answer.sums), damage=hit.damage)
        return effect(situation, both, cup)

    asks = [*asks, *map(if_it_must_hit, TO_HIT_QUESTIONS)]
    return procedure("crushing-blow", forecast, resolve, asks)


_DODGE_QUESTIONS: Questions = (ACTOR_DAMAGE, TARGET_AR, *save_questions("dex"))

PROCEDURES = (
    foe_chooses(
        "bull-rush",
        {
            "defend": decided_by("bull-rush", charge, bull_rush, ATTACK_QUESTIONS),
            "save": decided_by("bull-rush", dodge, bull_rush, _DODGE_QUESTIONS),
        },
        ATTACK,
        ROOM,
    ),
    foe_chooses(
        "crushing-blow",
        {
            "contest": crushing_blow(contest, knock_down, CONTEST_QUESTIONS),
            "save": crushing_blow(dodge, crush, [ACTOR_STRENGTH, *_DODGE_QUESTIONS]),
        },
        FightRules(attack=must_hit),
    ),
)
