"""The four maneuvers that are taken up without a roll, and wait for the foe to attack."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from operator import sub

from maneuvers.rules.damage import damage_ways
from maneuvers.rules.dice import Cup, Side, d
from maneuvers.rules.martial.stun import A_MINUTE, ROUNDS_LEFT, rounds_left
from maneuvers.rules.mechanics.attacks import (
    DEFENSE_QUESTIONS,
    FROM_AFAR,
    HIT_LANDS,
    SPOILED_BY,
    SPOILING_DIE,
    TARGET_DAMAGE,
    Wound,
    foe_attacks,
    foes_attack,
    hit_or_miss,
    through_armor,
)
from maneuvers.rules.mechanics.builders import decided_by, procedure, supposing
from maneuvers.rules.mechanics.checks import save, save_questions
from maneuvers.rules.mechanics.d20 import MatchEffect, MatchResult, damage_term
from maneuvers.rules.mechanics.needs import POLEARM, Need
from maneuvers.rules.odds import chance_that, combined
from maneuvers.rules.outcomes import Effect, Forecast, Outcome, Step, Sum, Term
from maneuvers.rules.procedures import (
    NO_TARGET,
    Answers,
    FightRules,
    Matchup,
    Option,
    Procedure,
    no_roll,
)
from maneuvers.rules.questions import ACTOR_DAMAGE, Question
from maneuvers.rules.situations import Situation
from maneuvers.rules.wording import count

SPOILING = d(SPOILING_DIE)


def stance(slug: str, summary: str, *needs: Need) -> Procedure:
    """Taking one up starts the condition of the same name."""

    def take(situation: Situation, cup: Cup) -> Outcome:
        return Outcome(
            None,
            summary,
            detail=situation.rulebook.conditions[slug].sentences,
            effects=(Effect(slug, "actor"),),
            steps=(Step(f"{slug}.foe", "A foe attacks [you]", chooser="target"),),
        )

    return procedure(slug, no_roll, take, needs=needs, fight=NO_TARGET)


def ward(
    slug: str, stopped: MatchEffect, news: str, *asks: Question[bool]
) -> tuple[Procedure, Procedure]:
    """A stance that the attacker must save against.

    A fight rolls the save alone, since the attack that follows it can be any maneuver.
    """

    def save_alone(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
        if result.success:
            return result.outcome("[The foe] saves, and the attack goes ahead.")
        return stopped(situation, result, cup)

    def with_the_attack(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
        steps = (Step(f"{slug}.foe", "Another attack comes", chooser="target"),)
        if not result.success:
            return replace(stopped(situation, result, cup), steps=steps)
        hit = hit_or_miss(situation, foes_attack(situation).throw(cup), cup)
        return result.outcome(f"{news} {hit.summary}", sums=hit.sums, facts=hit.facts, steps=steps)

    all_asked = (*asks, *save_questions(), *DEFENSE_QUESTIONS)
    return (
        foe_attacks(f"{slug}.foe", with_the_attack, all_asked, save),
        foe_attacks(f"{slug}.save", save_alone, asks, save),
    )


def bloody_aura(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    return result.outcome("[The foe] loses its nerve, and gives up the attack.")


def spear_dance(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    if situation[FROM_AFAR]:
        return result.outcome("[You] knock[s] [the foe]’s shot aside.")
    summary = "[The foe]’s attack fails, and it is knocked down."
    return result.outcome(summary, effects=(Effect("knocked-down"),))


def forecast_feint(roller: Side, situation: Situation) -> Forecast:
    yours, theirs = situation.actor.damage, situation.target.damage
    leads = combined(damage_ways(yours), damage_ways(theirs), sub)
    note = f"[Your] {yours} must beat [the foe]’s {theirs}"
    return Forecast(chance_that(leads, lambda lead: (lead > 0) == (roller == "actor")), note=note)


def wounded_feint(roller: Side, situation: Situation, cup: Cup) -> Outcome:
    yours = damage_term(situation.actor.damage, cup)
    theirs = damage_term(situation.target.damage, cup, "target")
    if yours.value > theirs.value:
        wound = Wound("target", (yours,))
        summary = f"[The foe] falls for the feint and takes {wound}. [You] take[s] none."
    else:
        wound = Wound("actor", (theirs,))
        summary = f"The feint fails, and [you] take[s] {wound}."
    sums = (Sum((yours,), label="[Your] damage"), Sum((theirs,), label="[The foe]’s damage"))
    over = (Effect("wounded-feint", "actor"),)
    success = wound.victim != roller
    return Outcome(success, summary, sums=sums, facts=wound.facts, ended=over, roller=roller)


def feint(word: str, roller: Side) -> Procedure:
    """Its user's roll in a fight, and outside one the step in which the foe attacks."""
    odds, resolve = partial(forecast_feint, roller), partial(wounded_feint, roller)
    asks = (ACTOR_DAMAGE, TARGET_DAMAGE)
    return Procedure(f"wounded-feint.{word}", asks, odds, resolve, roller=roller)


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
            Step("spoiling-attack.again", f"It attacks [you] at −{penalty}", settled, "target"),
            Step("spoiling-attack.recover", "It tries to recover", settled, "target"),
        ),
    )


def spoil(
    situation: Situation, result: MatchResult, cup: Cup, blow: Sequence[Term] | None
) -> Outcome:
    """`blow` is the damage of an attack that hit."""
    rolled = cup.roll(SPOILING, "spoiling")
    over = (Effect("spoiling-attack", "actor"),)
    if blow is None:
        summary = "[The foe] misses, and [you] spoil[s] its aim."
        outcome = result.outcome(summary, facts={"rounds": A_MINUTE}, ended=over)
        return spoiled_for(A_MINUTE, rolled, outcome)
    wound = through_armor(situation, "actor", *blow, Term(f"on {SPOILING}", -rolled))
    return wound.outcome(result, f"[You] soften[s] the blow, and take[s] {wound}.", ended=over)


def spoiling_attack(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    return spoil(situation, result, cup, result.damage["target"] if result.success else None)


def spoil_what_was_rolled(situation: Situation, cup: Cup) -> Outcome:
    lands, bare = situation[HIT_LANDS], supposing(situation, "actor", "ar", 0)
    blow = None if lands is None else [Term("", lands, None)]
    return spoil(bare, MatchResult(blow is None, 0, (), {}), cup, blow)


def a_round_later(situation: Situation, outcome: Outcome) -> Outcome:
    return spoiled_for(situation[ROUNDS_LEFT] - 1, situation[SPOILED_BY], outcome)


def spoiled_attack(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    return a_round_later(situation, hit_or_miss(situation, result, cup))


def recover(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    if not result.success:
        return a_round_later(situation, result.outcome("[The foe] fails its save."))
    return result.outcome("[The foe] saves, and recovers its aim.", ended=(Effect("spoiled"),))


def how_spoiled(matchup: Matchup) -> Answers:
    spoiled = matchup.target.condition("spoiled")
    return {SPOILED_BY.key: (spoiled and spoiled.amount) or 1, **rounds_left(matchup, "spoiled")}


_RECOVER = Option("recover", "Recover", "action", "spoiled")
_WHIRLING = "[You] set[s] [your|a] weapon whirling, for as long as [you] like[s]."

PROCEDURES = (
    stance("bloody-aura", "[You] put[s] on a murderous air until [your|the] next turn."),
    *ward("bloody-aura", bloody_aura, "[Your] bluff is called."),
    stance("wounded-feint", "[You] feign[s] a wound, and wait[s] for [the foe] to strike."),
    feint("foe", "target"),
    feint("meet", "actor"),
    stance("spear-dance", _WHIRLING, POLEARM),
    *ward("spear-dance", spear_dance, "The save is passed, so the attack goes ahead.", FROM_AFAR),
    stance("spoiling-attack", "[You] stand[s] ready to spoil the next attack."),
    foe_attacks("spoiling-attack.foe", spoiling_attack),
    Procedure("spoiling-attack.meet", (), no_roll, spoil_what_was_rolled),
    foe_attacks(
        "spoiling-attack.again",
        spoiled_attack,
        [question for question in DEFENSE_QUESTIONS if question is not SPOILED_BY],
    ),
    decided_by(
        "spoiling-attack.recover",
        lambda situation: save(situation, "con"),
        recover,
        save_questions("con"),
        roller="target",
        fight=FightRules(options=(_RECOVER,), knows=how_spoiled),
    ),
)
