"""The four maneuvers that are taken up without a roll, and wait for the foe to attack."""

from collections.abc import Sequence
from dataclasses import replace
from operator import sub

from maneuvers.rules.damage import damage_ways
from maneuvers.rules.dice import Cup, d
from maneuvers.rules.martial.stun import A_MINUTE, ROUNDS_LEFT
from maneuvers.rules.mechanics.attacks import (
    DEFENSE_QUESTIONS,
    SPOILED_BY,
    SPOILING_DIE,
    TARGET_DAMAGE,
    Wound,
    foes_attack,
    hit_or_missed,
    through_armor,
)
from maneuvers.rules.mechanics.builders import Questions, decided_by, procedure
from maneuvers.rules.mechanics.checks import save, save_questions
from maneuvers.rules.mechanics.d20 import MatchResult, damage_term
from maneuvers.rules.mechanics.needs import POLEARM, Need
from maneuvers.rules.odds import chance_that, combined
from maneuvers.rules.outcomes import Effect, Forecast, Outcome, Step, Sum, Term
from maneuvers.rules.procedures import Procedure, no_roll
from maneuvers.rules.questions import ACTOR_DAMAGE, flag
from maneuvers.rules.situations import Situation
from maneuvers.rules.wording import count

FOE_SHOOTS = flag("target_shoots", "The foe is shooting")

SPOILING = d(SPOILING_DIE)


def stance(slug: str, summary: str, needs: Sequence[Need] = ()) -> Procedure:
    """Taking one up starts the condition of the same name."""

    def take(situation: Situation, cup: Cup) -> Outcome:
        return Outcome(
            None,
            summary,
            detail=situation.rulebook.conditions[slug].text,
            effects=(Effect(slug, "actor"),),
            steps=(Step(f"{slug}.foe", "A foe attacks you", chooser="target"),),
        )

    return procedure(slug, no_roll, take, needs=needs)


def next_attacker(slug: str) -> Step:
    return Step(f"{slug}.foe", "Another attack comes", chooser="target")


def goes_ahead(situation: Situation, saved: MatchResult, cup: Cup, news: str) -> Outcome:
    """The stance has failed, whatever then comes of the attack."""
    blow = hit_or_missed(situation, foes_attack(situation).throw(cup), cup)
    return saved.outcome(f"{news} {blow.summary}", sums=blow.sums, facts=blow.facts)


def bloody_aura(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    if result.success:
        outcome = result.outcome("The foe loses its nerve, and gives up the attack.")
    else:
        outcome = goes_ahead(situation, result, cup, "Your bluff is called.")
    return replace(outcome, steps=(next_attacker("bloody-aura"),))


def spear_dance(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    if not result.success:
        outcome = goes_ahead(
            situation, result, cup, "The save is passed, so the attack goes ahead."
        )
    elif situation[FOE_SHOOTS]:
        outcome = result.outcome("You knock the foe’s shot aside.")
    else:
        summary = "The foe’s attack fails, and it is knocked down."
        outcome = result.outcome(summary, effects=(Effect("knocked-down"),))
    return replace(outcome, steps=(next_attacker("spear-dance"),))


def forecast_feint(situation: Situation) -> Forecast:
    yours, theirs = situation.actor.damage, situation.target.damage
    leads = combined(damage_ways(yours), damage_ways(theirs), sub)
    note = f"Your {yours} must beat the foe’s {theirs}"
    return Forecast(chance_that(leads, lambda lead: lead > 0), note=note)


def wounded_feint(situation: Situation, cup: Cup) -> Outcome:
    yours = damage_term(situation.actor.damage, cup)
    theirs = damage_term(situation.target.damage, cup, "target")
    if success := yours.value > theirs.value:
        wound = Wound("target", (yours,))
        summary = f"The foe falls for the feint and takes {wound}. You take none."
    else:
        wound = Wound("actor", (theirs,))
        summary = f"The feint fails, and you take {wound}."
    sums = (Sum((yours,), label="Your damage"), Sum((theirs,), label="The foe’s damage"))
    over = (Effect("wounded-feint", "actor"),)
    return Outcome(success, summary, sums=sums, facts=wound.facts, ended=over)


def spoiled_for(rounds: int, penalty: int, outcome: Outcome) -> Outcome:
    """`outcome`, with what the foe can do on its next turn while its aim is still off."""
    if not rounds:
        return replace(outcome, detail="Its penalty has worn off.", ended=(Effect("spoiled"),))
    settled = {ROUNDS_LEFT.key: rounds, SPOILED_BY.key: penalty}
    return replace(
        outcome,
        detail=f"It has −{penalty} to hit for {count(rounds, 'more round')}. "
        "A CON save, which costs its action, ends that sooner.",
        effects=(Effect("spoiled", rounds=rounds, amount=penalty),),
        steps=(
            Step("spoiling-attack.again", f"It attacks you at −{penalty}", settled, "target"),
            Step("spoiling-attack.recover", "It tries to recover", settled, "target"),
        ),
    )


def spoiling_attack(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    rolled = cup.roll(SPOILING, "spoiling")
    over = (Effect("spoiling-attack", "actor"),)
    if result.success:
        summary = "The foe misses, and you spoil its aim."
        outcome = result.outcome(summary, facts={"rounds": A_MINUTE}, ended=over)
        return spoiled_for(A_MINUTE, rolled, outcome)
    softened = Term(f"on {SPOILING}", -rolled)
    wound = through_armor(situation, "actor", *result.damage["target"], softened)
    return wound.outcome(result, f"You soften the blow, and take {wound}.", ended=over)


def a_round_later(situation: Situation, outcome: Outcome) -> Outcome:
    return spoiled_for(situation[ROUNDS_LEFT] - 1, situation[SPOILED_BY], outcome)


def spoiled_attack(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    return a_round_later(situation, hit_or_missed(situation, result, cup))


def recover(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    if result.success:
        return a_round_later(situation, result.outcome("The foe fails its save."))
    return result.outcome("The foe saves, and recovers its aim.", ended=(Effect("spoiled"),))


_WARD_QUESTIONS: Questions = (*save_questions(), *DEFENSE_QUESTIONS)

PROCEDURES = (
    stance("bloody-aura", "You put on a murderous air until your next turn."),
    decided_by("bloody-aura.foe", save, bloody_aura, _WARD_QUESTIONS),
    stance("wounded-feint", "You feign a wound, and wait for the foe to strike."),
    procedure("wounded-feint.foe", forecast_feint, wounded_feint, [ACTOR_DAMAGE, TARGET_DAMAGE]),
    stance("spear-dance", "You set your weapon whirling, for as long as you like.", [POLEARM]),
    decided_by("spear-dance.foe", save, spear_dance, [FOE_SHOOTS, *_WARD_QUESTIONS]),
    stance("spoiling-attack", "You stand ready to spoil the next attack."),
    decided_by("spoiling-attack.foe", foes_attack, spoiling_attack, DEFENSE_QUESTIONS),
    decided_by(
        "spoiling-attack.again",
        foes_attack,
        spoiled_attack,
        [question for question in DEFENSE_QUESTIONS if question is not SPOILED_BY],
    ),
    decided_by(
        "spoiling-attack.recover",
        lambda situation: save(situation, "con"),
        recover,
        save_questions("con"),
    ),
)
