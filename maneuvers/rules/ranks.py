"""The four ranks of a combat maneuver."""

from enum import IntEnum


class Rank(IntEnum):
    """A rank's value is the number of steps that it takes."""

    UNSKILLED = 0
    PROFICIENT = 1
    SKILLED = 2
    EXPERT = 3

    @property
    def slug(self) -> str:
        return self.name.lower()

    @property
    def label(self) -> str:
        return self.name.title()

    @property
    def raised(self) -> "Rank":
        return Rank(min(self + 1, Rank.EXPERT))


RANK_NUMBERS = {Rank.UNSKILLED: 20, Rank.PROFICIENT: 15, Rank.SKILLED: 10, Rank.EXPERT: 5}
