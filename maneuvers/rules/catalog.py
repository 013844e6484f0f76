"""Every procedure, by its key."""

from dataclasses import replace

from maneuvers.rules.combat import blows, footwork, grapple, shots
from maneuvers.rules.combatants import ActiveCondition
from maneuvers.rules.homebrew.procedures import homebrew_procedure
from maneuvers.rules.martial import (
    chokehold,
    counterpunch,
    foes_choices,
    impalement,
    stances,
    strikes,
    wrestling,
)
from maneuvers.rules.mechanics import plain_rolls
from maneuvers.rules.procedures import Option, Procedure
from maneuvers.rules.rulebook import Rulebook

_COMBAT = (blows, footwork, grapple, shots)
_MARTIAL = (chokehold, counterpunch, foes_choices, impalement, stances, strikes, wrestling)

PROCEDURES: dict[str, Procedure] = {
    procedure.key: procedure
    for module in (*_COMBAT, *_MARTIAL, plain_rolls)
    for procedure in module.PROCEDURES
}


def procedure(rulebook: Rulebook, key: str) -> Procedure:
    """How this rulebook rolls a maneuver, a later step of one, or a plain roll.

    A step that was already waiting can be taken even if its maneuver has been switched off.
    """
    maneuver = rulebook.maneuvers.get(key)
    if maneuver and maneuver.recipe:
        return homebrew_procedure(key, maneuver.recipe, has_target=maneuver.against_hit_dice)
    if key not in PROCEDURES:
        raise rulebook.lack_of_maneuver(key)
    return PROCEDURES[key]


def options_given_by(active: ActiveCondition) -> list[Option]:
    """What a condition lets its bearer, its causer or their allies try."""
    return [
        replace(option, procedure=each.key)
        for each in PROCEDURES.values()
        for option in each.fight.options
        if active.is_a(option.given_by)
    ]
