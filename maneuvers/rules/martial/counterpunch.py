"""Counterpunch: an answer to a hit that has already been rolled."""

from dataclasses import replace

from maneuvers.rules.dice import Cup
from maneuvers.rules.mechanics.attacks import (
    ACTOR_AR,
    ATTACK_ROLL_QUESTIONS,
    HIT_DAMAGE,
    HIT_LANDS,
    HIT_TOTAL,
    TARGET_ATTACK_BONUS,
    TARGET_DAMAGE,
    Wound,
    attack_roll,
    through_armor,
)
from maneuvers.rules.mechanics.builders import decided_by, supposing
from maneuvers.rules.mechanics.d20 import Match, MatchResult
from maneuvers.rules.outcomes import Outcome, Term, total
from maneuvers.rules.procedures import FightRules
from maneuvers.rules.questions import ACTOR_DAMAGE
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.situations import Situation


def counter(situation: Situation) -> Match:
    hit = situation[HIT_TOTAL]
    if (hit is None) != (situation[HIT_DAMAGE] is None):
        message = "Type both the attack total and its damage, or leave both empty to roll them."
        raise Refusal("half_a_hit", message)
    rolled = replace(attack_roll(situation, "target"), naturals=False)  # Even a 1 has hit.
    blow = rolled if hit is None else Term("to beat", hit, "target")
    return Match(attack_roll(situation), blow, wins_ties=False)


def unrolled_hit(situation: Situation) -> str:
    rolled = situation[HIT_TOTAL] is None
    return "[The foe]’s attack is rolled too, and taken to have hit" if rolled else ""


def counterpunch(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    typed = situation[HIT_DAMAGE]
    theirs = total(result.damage["target"]) if typed is None else typed
    if not result.success:
        if (lands := situation[HIT_LANDS]) is not None:  # Armor takes off just what it took then.
            situation = supposing(situation, "actor", "ar", theirs - lands)
        wound = through_armor(situation, "actor", Term("", theirs, "target"))
        return wound.outcome(result, f"[Your] counter fails, and the blow lands for {wound}.")
    wound = Wound("target", (*result.damage["actor"], Term("its damage", -theirs, "target")))
    return wound.outcome(result, f"[You] stop[s] the blow, and [the foe] takes {wound}.")


PROCEDURES = (
    decided_by(
        "counterpunch",
        counter,
        counterpunch,
        [
            HIT_TOTAL,
            HIT_DAMAGE,
            ACTOR_DAMAGE,
            *ATTACK_ROLL_QUESTIONS,
            ACTOR_AR,
            replace(TARGET_ATTACK_BONUS, rare=True),
            replace(TARGET_DAMAGE, rare=True),
        ],
        caution=unrolled_hit,
        fight=FightRules(attack=True, reaction="counter", once_a_round=True),
    ),
)
