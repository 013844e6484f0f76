"""The stun that Shield Bash, Pile Driver and Clashing can leave, and the saves that end it."""

from dataclasses import replace

from maneuvers.rules.dice import Cup
from maneuvers.rules.mechanics.builders import decided_by
from maneuvers.rules.mechanics.checks import save, save_questions
from maneuvers.rules.mechanics.d20 import MatchResult
from maneuvers.rules.outcomes import Effect, Outcome, Step
from maneuvers.rules.procedures import FightRules, Matchup, Option, Procedure
from maneuvers.rules.questions import number
from maneuvers.rules.situations import Situation
from maneuvers.rules.wording import count

A_MINUTE = 10  # In rounds.
ROUNDS_LEFT = number("rounds_left", "Rounds left", 1, A_MINUTE, default=A_MINUTE)


def stunning(slug: str, outcome: Outcome, rounds: int = A_MINUTE) -> Outcome:
    """`outcome`, with the foe left stunned by the maneuver `slug`."""
    label = "[The foe] tries to shake off the stun"
    return replace(
        outcome,
        detail=f"It may move, but its only action is a save to end the stun, "
        f"which has {count(rounds, 'round')} to run at most.",
        facts={**outcome.facts, "rounds": rounds},
        effects=(Effect("stunned", rounds=rounds),),
        steps=(Step(f"{slug}.recover", label, {ROUNDS_LEFT.key: rounds}, "target"),),
    )


def rounds_left(matchup: Matchup, condition: str) -> dict[str, int]:
    """How long the target's condition has to run, this round included."""
    active = matchup.target.condition(condition)
    rounds = active.until - matchup.round + 1 if active and active.until else A_MINUTE
    return {ROUNDS_LEFT.key: min(max(rounds, 1), A_MINUTE)}


def recovery(slug: str, *options: Option) -> Procedure:
    def effect(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
        over = (Effect("stunned"),)
        if result.success:
            return result.outcome("[The foe] saves, and is no longer stunned.", ended=over)
        if rounds := situation[ROUNDS_LEFT] - 1:
            return stunning(slug, result.outcome("[The foe] is still stunned."), rounds)
        summary = "[The foe] fails its save, but the stun has run its course."
        return result.outcome(summary, ended=over)

    fight = FightRules(options=options, knows=lambda matchup: rounds_left(matchup, "stunned"))
    asks = save_questions()
    return decided_by(f"{slug}.recover", save, effect, asks, roller="target", fight=fight)
