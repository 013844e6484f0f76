"""Rolling damage."""

from maneuvers.rules.dice import Cup, Dice, Side
from maneuvers.rules.odds import Ways, combined, ways
from maneuvers.rules.outcomes import Sum, Term, total

LEAST_DAMAGE = 1


def read_damage(text: str) -> Dice:
    dice = Dice.parse(text)
    ways(dice)  # Refuses dice too many to give odds for.
    return dice


def dice_terms(dice: Dice, cup: Cup, purpose: str, side: Side = "actor") -> tuple[Term, ...]:
    """A throw of `dice`, as what the dice showed and what is added to that."""
    bonus = Term("", dice.bonus, side)
    if not dice.groups:
        return (bonus,)
    return Term(f"on {dice.bare}", cup.roll(dice.bare, purpose, side), side), bonus


def roll_damage(dice: Dice, cup: Cup, side: Side = "actor") -> tuple[int, Sum]:
    """The damage dealt, and its arithmetic."""
    terms = dice_terms(dice, cup, "damage", side)
    rolled = total(terms)
    remark = f"at least {LEAST_DAMAGE}" if rolled < LEAST_DAMAGE else ""
    return max(rolled, LEAST_DAMAGE), Sum(terms, label="Damage", remark=remark, kind="damage")


def damage_ways(dice: Dice) -> Ways:
    return combined(ways(dice), {LEAST_DAMAGE: 1}, max)
