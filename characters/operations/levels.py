"""The hit points that levels are worth. The calling edit goes on to save the character."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from typing import Any

from characters.models import Character
from characters.operations.edits import Edit
from characters.operations.rolls import check_dice
from maneuvers.rules.dice import Cup
from maneuvers.rules.levels import move_level, share_loss
from maneuvers.rules.sheets import Sheet


def with_hit_points(
    edit: Edit, current: Character, changes: Mapping[str, Any]
) -> Mapping[str, Any]:
    """`changes` with the maximum for their level. One typed too says what lost levels cost."""
    level, character = changes["level"], edit.character
    if "max_hp" in changes:
        lost, levels = character.max_hp - changes["max_hp"], range(level + 1, character.level + 1)
        character.level_worths = share_loss(lost, levels, character.level_worths)
        return changes
    approved = copy(character)
    approved.write(changes if edit.decides else {})
    maximum = maximum_at(edit, current, approved.sheet(), level, Cup())
    return changes if maximum == current.max_hp else {**changes, "max_hp": maximum}


def maximum_at(edit: Edit, current: Character, approved: Sheet, level: int, cup: Cup) -> int:
    """The maximum at `level`. Its die is rolled before approval, by `approved` class and CON."""
    character, sheet = edit.character, replace(approved, level=current.level)
    maximum, character.level_worths = move_level(
        sheet, current.max_hp, character.level_worths, level, cup
    )
    check_dice(character.party, cup.thrown)
    for throw in cup.thrown:
        how = "Threw a real" if throw.given else "Rolled a"
        edit.record(f"{how} d{throw.sides} for {throw.purpose}: {throw.face}")
    return maximum
