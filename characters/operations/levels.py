"""Gaining and losing one level at a time."""

from characters.access import User
from characters.models import Character
from characters.operations.edits import editing
from characters.operations.sheets import make_changes
from maneuvers.rules.dice import Cup
from maneuvers.rules.limits import MOST_HIT_POINTS
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.wording import signed


def change_level(
    character: Character, user: User, *, to: int, cup: Cup, hit_points: int | None = None
) -> str:
    """Go up or down by one, and say how it went. `hit_points` are for a class with no hit die."""
    with editing(character, user) as edit:
        career, approved = edit.career(), edit.character.level
        current = career.as_edited(edit.decides)
        if current.is_npc:
            raise Refusal("no_levels", "An NPC has Hit Dice, not levels. Edit its sheet instead.")
        if to == current.level:
            return f"Level {to}." if to == approved else f"Level {to} waits for the referee."
        if abs(to - current.level) != 1 or to < 1:
            raise Refusal("stale_level", f"{current} is at level {current.level}. Reload the page.")

        changes, level, before = {"level": to}, max(to, current.level), current.max_hp
        takes_back = abs(to - approved) < abs(current.level - approved)
        if not (takes_back or edit.character.sheet().character_class.hit_die):
            if hit_points is not None:
                maximum = before + hit_points * (to - current.level)
                changes["max_hp"] = min(max(maximum, 1), MOST_HIT_POINTS)
            elif level not in career.asked_for.level_worths:
                raise Refusal("no_hit_points", f"Type the hit points that level {level} is worth.")
        make_changes(edit, changes, cup=cup)

        if takes_back:
            return f"Took back the request for level {current.level}."
        gain = signed(edit.career().as_edited(edit.decides).max_hp - before)
        heading = "Level" if edit.character.level == to else "Asked the referee for level"
        return f"{heading} {to}: {gain} hit points."
