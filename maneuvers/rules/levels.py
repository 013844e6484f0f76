"""What gaining and losing levels does to hit points."""

from collections.abc import Mapping

from maneuvers.rules.dice import Cup
from maneuvers.rules.limits import MOST_HIT_POINTS
from maneuvers.rules.sheets import Sheet


def move_level(
    sheet: Sheet, maximum: int, settled: Mapping[int, int], to: int, cup: Cup
) -> tuple[int, dict[int, int]]:
    """The maximum hit points at level `to`, and what each level is by then settled to be worth.

    A level's die is rolled once, so regaining a level gives back what losing it took.
    """
    worths, rising = dict(settled), to > sheet.level
    for level in range(sheet.level + 1, to + 1) if rising else range(sheet.level, to, -1):
        if level not in worths:
            rolled = sheet.character_class.hit_points_at(level, sheet.modifier("con"), cup)
            if rolled is None:
                continue
            worths[level] = rolled if rising else min(rolled, maximum - 1)
        maximum += worths[level] if rising else -worths[level]
        maximum = min(max(maximum, 1), MOST_HIT_POINTS)
    return maximum, worths


def share_loss(lost: int, levels: range, settled: Mapping[int, int]) -> dict[int, int]:
    """Settle what `levels` are worth, given that losing them all cost `lost` hit points."""
    unsettled = [level for level in levels if level not in settled]
    rest = max(lost - sum(settled.get(level, 0) for level in levels), 0)
    shares = {level: (rest + n) // len(unsettled) for n, level in enumerate(unsettled)}
    return {**settled, **shares}


def hit_points_after(hp: int, maximum: int, new_maximum: int) -> int:
    """Hit points under a new maximum: they rise with it, and fall only if they are above it."""
    return min(hp + max(new_maximum - maximum, 0), new_maximum)
