"""A change to a sheet, kept as what was meant, so that it outlasts other changes.

A player who types 4,500 over 4,000 XP means "500 more", whatever is awarded meanwhile:

    change = SheetChange().revised(character, {"xp": 4500})
    change.made_to(character).xp
"""

from collections.abc import Collection, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Self

from characters.models import Character
from maneuvers.rules import limits
from maneuvers.rules.levels import HitPoints, levels_crossed, share_worth
from maneuvers.rules.sheets import MOST_XP

AMOUNTS = ("level", "xp", "max_hp")


@dataclass(frozen=True)
class SheetChange:
    entries: Mapping[str, Any] = field(default_factory=dict)  # New values.
    # What is added to each of AMOUNTS. The maximum also moves by what its levels are worth.
    more: Mapping[str, int] = field(default_factory=dict)
    worths: Mapping[int, int] = field(default_factory=dict)  # Of levels, where they were typed.

    @classmethod
    def from_json(cls, details: Mapping[str, Any]) -> Self:
        worths = {int(level): worth for level, worth in details["worths"].items()}
        return cls(details["entries"], details["more"], worths)

    def to_json(self) -> dict[str, Any]:
        worths = {str(level): worth for level, worth in self.worths.items()}
        return {"entries": dict(self.entries), "more": dict(self.more), "worths": worths}

    @classmethod
    def leading_to(
        cls, character: Character, values: Mapping[str, Any], worths: Mapping[int, int] | None
    ) -> Self:
        """The change that gives a sheet these `values`. Unless given, `worths` follow from them."""
        change = cls(worths=worths or {}).revised(character, _without(values, {"max_hp"}))
        if "max_hp" not in values:
            return change
        settled = {**character.level_worths, **change.worths}
        unsettled = [level for level in change.levels(character) if level not in settled]
        plain = change._reaching(character, values["max_hp"], [])
        falls_to_them = plain.more.get("max_hp", 0) * change.more.get("level", 0) > 0
        if worths is None and falls_to_them:
            return change._reaching(character, values["max_hp"], unsettled)
        return plain

    def __bool__(self) -> bool:
        return bool(self.entries or self.more)

    def levels(self, character: Character) -> range:
        """The levels that it would have the character gain or lose."""
        return levels_crossed(character.level, self._level(character))

    def write(self, character: Character) -> None:
        """Make the change, without saving it."""
        level = self._level(character)
        if "level" in self.more or "max_hp" in self.more:
            worths = {**character.level_worths, **self.worths}
            before = HitPoints(character.hp, character.max_hp, worths, character.hp_spared)
            after = before.after(character.level, level, self.more.get("max_hp", 0))
            character.hp, character.max_hp = after.now, after.maximum
            character.level_worths, character.hp_spared = after.worths, after.spared
        character.level = level
        character.xp = min(max(character.xp + self.more.get("xp", 0), 0), MOST_XP)
        character.write(self.entries)

    def made_to(self, character: Character) -> Character:
        """A copy of the character with the change made. Never save it."""
        changed = copy(character)
        self.write(changed)
        return changed

    def values(self, character: Character) -> dict[str, Any]:
        """The new value of each entry that it would alter on the sheet as it now stands."""
        changed = self.made_to(character)
        after = {key: changed.read(key) for key in (*AMOUNTS, *self.entries)}
        return {key: value for key, value in after.items() if value != character.read(key)}

    def revised(self, character: Character, typed: Mapping[str, Any]) -> Self:
        """This change, once `typed` is entered on a sheet that shows it as made.

        A maximum that is typed with a level, or while one of unknown worth waits, is its worth.
        """
        entries = {**self.entries, **_without(typed, AMOUNTS)}
        amounts = {key: typed[key] - character.read(key) for key in ("level", "xp") if key in typed}
        change = replace(self, entries=entries, more={**self.more, **amounts})._tidied(character)
        before, levels = self.levels(character), change.levels(character)
        given_up = [level for level in before if level not in levels]
        change = replace(change, worths=_without(change.worths, given_up))
        if "max_hp" not in typed:
            return change
        added = [level for level in levels if level not in before]
        rolled = character.level_worths.keys() - change.worths.keys()
        open_levels = added or [level for level in levels if level not in rolled]
        return change._reaching(character, typed["max_hp"], open_levels)

    def left_after(self, before: Character, after: Character, typed: Collection[str]) -> Self:
        """What is still wanted once a referee has turned `before` into `after`.

        Levels that the referee gave count towards those asked for, and so does an amount that was
        `typed` just as it was asked. Any other amount is still wanted on top.
        """
        asked = self.made_to(before)
        granted = [key for key in typed if key in AMOUNTS and after.read(key) == asked.read(key)]
        more = _without(self.more, granted)
        given = [n for n in levels_crossed(before.level, after.level) if n in self.levels(before)]
        if "level" in more:
            more["level"] -= len(given) if more["level"] > 0 else -len(given)
        worths = _without(self.worths, given) if more.get("level") else {}
        return replace(self, more=more, worths=worths)._tidied(after)

    def _level(self, character: Character) -> int:
        return min(max(character.level + self.more.get("level", 0), 1), limits.LAST_LEVEL)

    def _reaching(self, character: Character, maximum: int, open_levels: list[int]) -> Self:
        """This change with that maximum: by the worth of `open_levels`, or else by a correction."""
        sign = -1 if self.more.get("level", 0) < 0 else 1
        worths, correction = dict(self.worths), self.more.get("max_hp", 0)

        def gain(levels: Collection[int]) -> int:
            known = {**character.level_worths, **worths}
            return sign * sum(known.get(level, 0) for level in levels)

        levels, wanted = self.levels(character), maximum - character.max_hp
        total = sign * (wanted - correction - gain(levels) + gain(open_levels))
        if open_levels and total >= 0:
            worths = _without(worths, open_levels)
            worths |= share_worth(total, open_levels, character.level_worths)
        more = {**self.more, "max_hp": wanted - gain(levels)}
        return replace(self, more=more, worths=worths)._tidied(character)

    def _tidied(self, character: Character) -> Self:
        """This change without the parts that alter nothing."""
        entries = {key: new for key, new in self.entries.items() if new != character.read(key)}
        return replace(self, entries=entries, more={key: n for key, n in self.more.items() if n})


def _without(table: Mapping[Any, Any], keys: Collection[Any]) -> dict[Any, Any]:
    return {key: value for key, value in table.items() if key not in keys}
