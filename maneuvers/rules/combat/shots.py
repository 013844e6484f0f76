"""Long Shot and Precise Shot."""

from maneuvers.rules.combat.roll import Result, one_roll
from maneuvers.rules.damage import roll_damage
from maneuvers.rules.dice import Cup
from maneuvers.rules.mechanics.attacks import armor_class, attack_roll
from maneuvers.rules.mechanics.checks import edge_question
from maneuvers.rules.mechanics.d20 import D20Roll, Match
from maneuvers.rules.outcomes import Outcome, Step, Term
from maneuvers.rules.procedures import FightRules, Procedure
from maneuvers.rules.questions import (
    ACTOR_ATTACK_BONUS,
    ACTOR_DAMAGE,
    ac_questions,
    flag,
    number,
    optional_number,
)
from maneuvers.rules.situations import Situation, condition_terms
from maneuvers.rules.wording import feet

RANGE = optional_number("range", "Weapon’s greatest range", 1, 9999, hint="In feet.", any_foe=True)
LONG_RANGE = flag("long_range", "Long range (−1)", suggestion=True)
COVER = number("cover", "Cover", -4, 0, default=0)
SHOT_MODIFIER = number("shot_modifier", "Other modifiers", -99, 99, rare=True)
SHOT_EDGE = edge_question("actor", "attack")
PRECISE = flag("precise", "The Precise Shot succeeded")

MELEE_OR_COVER = -4
_SHOT = FightRules(attack=True, ranged=True)


def usual_penalties(situation: Situation) -> list[Term]:
    return [
        Term("long range", -1 if situation[LONG_RANGE] else 0, None),
        Term("cover", situation[COVER], None),
    ]


def long_shot(situation: Situation, roll: Result, cup: Cup) -> Outcome:
    if not roll.success:
        return roll.outcome("The shot misses.")
    damage, arithmetic = roll_damage(situation.actor.damage, cup)
    facts = {"damage": damage}
    reach = "a quarter further than usual"
    if usual := situation[RANGE]:
        facts["feet"] = usual + usual // 4
        reach = f"up to {feet(facts['feet'])}"
    summary = f"The shot carries {reach}, and hits for {damage} damage."
    return roll.outcome(summary, sums=[arithmetic], facts=facts)


def precise_shot(situation: Situation, roll: Result, cup: Cup) -> Outcome:
    if roll.success:
        summary = "[You] [have|has] a clear line: [shoot|a shot goes] without the usual −4."
        label = "Shoot"
    else:
        summary, label = "No clear line: a shot takes the usual −4.", "Shoot at −4"
    return roll.outcome(
        summary,
        detail="[You] may not try Precise Shot again this round.",
        steps=(Step("precise-shot.attack", label, {PRECISE.key: roll.success}, at_once=True),),
    )


def shot(situation: Situation) -> Match:
    """An ordinary attack, which goes against AC however the martial maneuvers are rolled."""
    terms = (
        Term("attack bonus", situation.actor.attack_bonus),
        Term("DEX", situation.actor.modifier("dex")),
        Term("melee or cover", 0 if situation[PRECISE] else MELEE_OR_COVER, None),
        *condition_terms(situation, "actor", "attack"),
        *condition_terms(situation, "target", "attacked"),
        Term("other", situation[SHOT_MODIFIER]),
    )
    roll = D20Roll("actor", "attack", terms, attack_roll(situation).edges, naturals=True)
    return Match(roll, armor_class(situation, "target"))


def shoot(situation: Situation, cup: Cup) -> Outcome:
    result = shot(situation).throw(cup)
    if not result.success:
        return result.outcome("The shot misses.")
    damage, arithmetic = roll_damage(situation.actor.damage, cup)
    summary = f"The shot hits for {damage} damage."
    return result.outcome(summary, sums=[arithmetic], facts={"damage": damage})


PROCEDURES = (
    one_roll(
        "long-shot",
        long_shot,
        asks=[RANGE, COVER, ACTOR_DAMAGE, LONG_RANGE],
        terms=usual_penalties,
        fight=_SHOT,
    ),
    one_roll("precise-shot", precise_shot, fight=FightRules(once_a_round=True)),
    Procedure(
        "precise-shot.attack",
        (*ac_questions("target"), ACTOR_ATTACK_BONUS, ACTOR_DAMAGE, SHOT_MODIFIER, SHOT_EDGE),
        lambda situation: shot(situation).forecast(),
        shoot,
        _SHOT,
    ),
)
