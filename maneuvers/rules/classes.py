"""Character classes, which are data."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from maneuvers.rules.dice import Cup

LAST_HIT_DIE_LEVEL = 9


@dataclass(frozen=True)
class LevelRow:
    xp: int
    attack_bonus: int | None  # A referee's table may give XP alone.
    saves: tuple[int, ...]


@dataclass(frozen=True)
class CharacterClass:
    """A class's tables. A slot schedule names a level once for each slot that it brings."""

    slug: str
    name: str
    class_slots: tuple[int, ...]
    skill_slots: tuple[int, ...]
    last_level: int = 14
    martial: bool = False
    hit_die: int | None = None
    flat_hit_points: int = 0  # For each level past the last hit die.
    minimum_scores: Mapping[str, int] = field(default_factory=dict)
    table: tuple[LevelRow, ...] = ()
    standing: str = ""
    house: bool = False  # Made or changed by a referee.

    def row(self, level: int) -> LevelRow | None:
        return self.table[level - 1] if 1 <= level <= len(self.table) else None

    def least_xp(self, level: int) -> int:
        """The XP that `level` takes, or as much as the table vouches for if it stops short."""
        return max((row.xp for row in self.table[:level]), default=0)

    def hit_points_at(self, level: int, con_modifier: int, cup: Cup) -> int | None:
        """The hit points that reaching `level` brings, or None if the player must say."""
        if self.hit_die is None:
            return None
        if level > LAST_HIT_DIE_LEVEL:
            return self.flat_hit_points
        return max(cup.die(self.hit_die, f"level {level}’s hit points") + con_modifier, 1)
