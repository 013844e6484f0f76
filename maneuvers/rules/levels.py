"""What gaining and losing levels does to hit points.

A level's worth is the hit points that it brings. It is settled once, so regaining a level gives
back what losing it took.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from maneuvers.rules.dice import Cup
from maneuvers.rules.limits import MOST_HIT_POINTS
from maneuvers.rules.sheets import Sheet


def levels_crossed(start: int, end: int) -> range:
    """The levels that are gained or lost on the way from `start` to `end`, in that order."""
    return range(start + 1, end + 1) if end > start else range(start, end, -1)


def roll_worths(sheet: Sheet, levels: Iterable[int], cup: Cup) -> dict[int, int]:
    """What each of `levels` is worth by the sheet's hit die. Without one, nothing is settled."""
    its_class, con = sheet.character_class, sheet.modifier("con")
    rolled = {level: its_class.hit_points_at(level, con, cup) for level in levels}
    return {level: worth for level, worth in rolled.items() if worth is not None}


def share_worth(total: int, levels: Sequence[int], settled: Mapping[int, int]) -> dict[int, int]:
    """Worths for some of `levels`, such that all of them together are worth `total`.

    Those that are settled keep their worth, if the others can make up the difference.
    """
    sharers = [level for level in levels if level not in settled]
    rest = total - sum(settled.get(level, 0) for level in levels)
    if rest < 0 or (rest and not sharers):
        sharers, rest = list(levels), total
    return {level: (rest + n) // len(sharers) for n, level in enumerate(sorted(sharers))}


@dataclass(frozen=True)
class HitPoints:
    """A character's hit points. `spared` are those that a lost level left, so as not to kill."""

    now: int
    maximum: int
    worths: Mapping[int, int] = field(default_factory=dict)
    spared: int = 0

    def after(self, start: int, end: int, correction: int = 0) -> Self:
        """These at level `end` instead of `start`, with `correction` added to the maximum."""
        points = self._corrected(max(correction, 0))
        for level in levels_crossed(start, end):
            if level in self.worths:
                points = points._gaining(level) if end > start else points._losing(level)
        points = points._corrected(min(correction, 0))
        maximum = min(points.maximum, MOST_HIT_POINTS)
        now = points.now if maximum == self.maximum else min(points.now, maximum)
        return replace(points, now=now, maximum=maximum)

    def _corrected(self, by: int) -> Self:
        return replace(self, now=self.now + max(by, 0), maximum=max(self.maximum + by, 1))

    def _gaining(self, level: int) -> Self:
        return self._moved(self.worths[level])

    def _losing(self, level: int) -> Self:
        taken = min(self.worths[level], self.maximum - 1)
        return replace(self._moved(-taken), worths={**self.worths, level: taken})

    def _moved(self, by: int) -> Self:
        owed = self.spared if self.now <= 1 else 0  # Healing has made up for them.
        exact = self.now - owed + by
        now = max(exact, min(self.now, 1))
        spared = min(now - exact, MOST_HIT_POINTS)
        return replace(self, now=now, maximum=max(self.maximum + by, 1), spared=spared)
