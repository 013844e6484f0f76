"""The procedures that only a fight needs: getting up, letting go, tending a wound."""

from dataclasses import replace

from maneuvers.rules import catalog
from maneuvers.rules.dice import Cup
from maneuvers.rules.encounters.effects import STANCES
from maneuvers.rules.encounters.state import HOLDS
from maneuvers.rules.martial import impalement, stances
from maneuvers.rules.martial.wrestling import EVERY_HOLD
from maneuvers.rules.mechanics.builders import decided_by
from maneuvers.rules.mechanics.checks import CONTEST_QUESTIONS, contest, save
from maneuvers.rules.mechanics.d20 import MatchResult
from maneuvers.rules.outcomes import Effect, Forecast, Outcome
from maneuvers.rules.procedures import Procedure, no_roll
from maneuvers.rules.rulebook import Rulebook
from maneuvers.rules.situations import Situation


def chore(
    key: str, summary: str, ended: tuple[Effect, ...] = (), effects: tuple[Effect, ...] = ()
) -> Procedure:
    outcome = Outcome(None, summary, ended=ended, effects=effects)
    return Procedure(key, (), no_roll, lambda situation, cup: outcome)


def own(*conditions: str) -> tuple[Effect, ...]:
    return tuple(Effect(condition, "actor") for condition in conditions)


def seize(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
    if not result.success:
        return result.outcome("The foe slips your grasp.")
    return result.outcome("You hold the foe in a grapple.", effects=(Effect(HOLDS[0]),))


def forecast_tending(situation: Situation) -> Forecast:
    return Forecast(1 - impalement.first_aid(situation).chance())


def tend(situation: Situation, cup: Cup) -> Outcome:
    """The rule counts success for the one who caused the wound; here it is the healer's."""
    outcome = impalement.staunch(situation, impalement.first_aid(situation).throw(cup), cup)
    return replace(outcome, success=not outcome.success)


def ward(slug: str) -> Procedure:
    """The save alone, since the attack that may follow it can be any maneuver."""
    stopped = {"bloody-aura": stances.bloody_aura, "spear-dance": stances.spear_dance}[slug]

    def effect(situation: Situation, result: MatchResult, cup: Cup) -> Outcome:
        if result.success:
            return stopped(situation, result, cup)
        return result.outcome("The foe saves, and the attack goes ahead.")

    return decided_by(f"{slug}.save", save, effect, ())


WARDS = ("bloody-aura", "spear-dance")

_CHORES = {
    each.key: each
    for each in (
        chore("chore.stand-up", "You spend your move standing up.", own("knocked-down")),
        chore("chore.fetch", "You get your weapon back.", own("disarmed")),
        chore("chore.stoop", "You snatch up your weapon.", own("disarmed"), own("stooping")),
        chore("chore.relax", "You drop your stance.", own(*STANCES)),
        chore("chore.let-go", "You let go of the foe.", EVERY_HOLD),
        chore("chore.drag", "You drag the foe with you."),
        decided_by("chore.seize", contest, seize, CONTEST_QUESTIONS),
        Procedure("chore.tend", (), forecast_tending, tend),
        *map(ward, WARDS),
    )
}


def procedure(rulebook: Rulebook, key: str) -> Procedure:
    return _CHORES.get(key) or catalog.procedure(rulebook, key)
