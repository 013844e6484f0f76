"""Disarm, Force Back, Knock-out, Stun and Trip: one blow at one foe."""

from maneuvers.rules.combat.roll import Result, one_roll
from maneuvers.rules.damage import LEAST_DAMAGE, roll_damage
from maneuvers.rules.dice import Cup
from maneuvers.rules.outcomes import Effect, Outcome, Step, Term
from maneuvers.rules.procedures import Procedure, no_roll
from maneuvers.rules.questions import ACTOR_DAMAGE, choice, flag, number
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.situations import Situation
from maneuvers.rules.wording import count, feet

DROPPED = choice("dropped", "Make it drop its", {"weapon": "Weapon", "shield": "Shield"}, rare=True)
LIVING = flag("target_living", "The foe is a living thing").about("target", "living")
LEGS = number("target_legs", "Foe’s legs", 0, 100).about("target", "legs")
GROUND = number("ground", "Feet to give", 0, 999)

WITHIN_REACH = 5


def disarm(situation: Situation, roll: Result, cup: Cup) -> Outcome:
    if not roll.success:
        return roll.outcome(f"The foe keeps hold of its {situation[DROPPED]}.")
    if situation[DROPPED] == "shield":
        return roll.outcome("The foe drops its shield.", effects=(Effect("shieldless"),))
    if roll.margin <= WITHIN_REACH:
        detail = (
            "That is within reach: on its next turn the foe can stoop for it, "
            "which makes its AC 2 worse until that round ends."
        )
    else:
        detail = "That is out of reach: the foe must leave melee before it can pick it up."
    return roll.outcome(
        f"The weapon lands {feet(roll.margin)} away.",
        detail=detail,
        facts={"feet": roll.margin},
        effects=(Effect("disarmed"),),
    )


def force_back(situation: Situation, roll: Result, cup: Cup) -> Outcome:
    if not roll.success:
        return roll.outcome("The foe does not budge.")
    distance = feet(roll.margin)
    return roll.outcome(
        f"The foe must give {distance} of ground, or take half damage.",
        detail="The foe chooses which. You choose the direction.",
        facts={"feet": roll.margin},
        steps=(
            Step("force-back.retreat", f"It gives {distance}", {GROUND.key: roll.margin}, "target"),
            Step("force-back.stand", "It stands and takes the blow", chooser="target"),
        ),
    )


def retreat(situation: Situation, cup: Cup) -> Outcome:
    summary = f"The foe gives {feet(situation[GROUND])} of ground, in the direction you choose."
    return Outcome(True, summary, facts={"feet": situation[GROUND]})


def stand(situation: Situation, cup: Cup) -> Outcome:
    full, arithmetic = roll_damage(situation.actor.damage, cup)
    damage = max(full // 2, LEAST_DAMAGE)
    detail = f"That is half of {full}{', rounded down' if full % 2 else ''}."
    return Outcome(
        True,
        f"The foe stands its ground and takes {damage} damage.",
        detail=detail if damage < full else f"Half damage is at least {LEAST_DAMAGE}.",
        sums=(arithmetic,),
        facts={"damage": damage},
    )


def only_the_living(situation: Situation) -> list[Term]:
    if not situation.target.living:
        raise Refusal("not_living", "Only a living foe can be knocked out.")
    return []


def knock_out(situation: Situation, roll: Result, cup: Cup) -> Outcome:
    if not roll.success:
        return roll.outcome("The foe stays on its feet.")
    rounds = cup.die(12, "rounds")
    return roll.outcome(
        f"The foe takes 1 damage and is unconscious for {count(rounds, 'round')}.",
        facts={"damage": 1, "rounds": rounds},
        effects=(Effect("unconscious", rounds=rounds),),
    )


def stun(situation: Situation, roll: Result, cup: Cup) -> Outcome:
    if not roll.success:
        return roll.outcome("The foe shakes it off.")
    rounds = cup.die(4, "rounds")
    rulebook = situation.rulebook
    return roll.outcome(
        f"The foe is dazed for {count(rounds, 'round')}.",
        detail=rulebook.worded(rulebook.conditions["dazed"].text),
        facts={"rounds": rounds},
        effects=(Effect("dazed", rounds=rounds),),
    )


def extra_legs(situation: Situation) -> list[Term]:
    legs = situation.target.legs
    if legs <= 2:
        return []
    counted = legs if situation.rulebook.reading("trip_legs") == "every_leg" else legs - 2
    return [Term("legs", -2 * counted, "target")]


def trip(situation: Situation, roll: Result, cup: Cup) -> Outcome:
    if not roll.success:
        return roll.outcome("The foe keeps its footing.")
    return roll.outcome(
        "The foe is prone until its next turn.",
        detail=situation.rulebook.conditions["prone"].text,
        effects=(Effect("prone"),),
    )


PROCEDURES = (
    one_roll("disarm", disarm, asks=[DROPPED]),
    one_roll("force-back", force_back),
    Procedure("force-back.retreat", (), no_roll, retreat),
    Procedure("force-back.stand", (ACTOR_DAMAGE,), no_roll, stand),
    one_roll("knock-out", knock_out, asks=[LIVING], terms=only_the_living),
    one_roll("stun", stun),
    one_roll("trip", trip, asks=[LEGS], terms=extra_legs),
)
