"""The numbers that sheets, cards and tables show for a combat maneuver, away from any fight."""

from dataclasses import replace

from maneuvers.rules.combat.roll import attempt
from maneuvers.rules.creatures import Creature
from maneuvers.rules.hit_dice import HitDice
from maneuvers.rules.odds import ways
from maneuvers.rules.outcomes import Forecast
from maneuvers.rules.ranks import Rank
from maneuvers.rules.rulebook import Rulebook
from maneuvers.rules.situations import Situation


def number_needed(
    rulebook: Rulebook, slug: str, rank: Rank, creature: Creature, hit_dice: int | None = None
) -> Forecast:
    """What `creature` needs. With no `hit_dice` this is its own number, before any target's.

    That one may be under 2, though a natural 1 fails, or adding the HD would give too much.
    """
    target = Creature(hd=HitDice.of(hit_dice or 0))
    roll = attempt(Situation(rulebook, creature, target, {slug: rank}), slug)
    if hit_dice is None and rulebook.maneuver(slug).against_hit_dice:
        penalties = ways(roll.penalty)
        needed = roll.to_reach(min(penalties)), roll.to_reach(max(penalties))
        return replace(roll.forecast(), needed=needed)
    return roll.forecast()
