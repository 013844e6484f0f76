"""Changing what is written on the sheet."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

from characters.access import User
from characters.descriptions import describe_changes, describe_value, is_long
from characters.models import Character, Proposal
from characters.models.characters import WEAPONS
from characters.operations.edits import Edit, editing
from characters.operations.levels import maximum_at, with_hit_points
from characters.operations.proposals import propose, settle
from maneuvers.rules import limits
from maneuvers.rules.abilities import ABILITIES
from maneuvers.rules.dice import Cup
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.sheets import FIELDS, WAITING_FIELDS, Weapon
from maneuvers.rules.wording import signed

LOST_CON = "con"


class ChangedMeanwhile(Refusal):
    """Somebody else changed the very entry that is being saved."""

    def __init__(self, character: Character, key: str) -> None:
        self.key, self.value = key, character.read(key)
        label = FIELDS[key].label
        if is_long(key):
            change = f"The {label.lower()} changed"
        else:
            change = f"{label} changed to {describe_value(character, key, self.value)}"
        super().__init__(
            "changed_meanwhile",
            f"{change} while this page was open. Save again to replace that with what you typed.",
        )


def revise(
    character: Character,
    user: User,
    changes: Mapping[str, Any],
    *,
    seen: Mapping[str, Any] | None = None,
) -> Mapping[str, Any]:
    """Change some entries, and give all that changed. `seen` is what the page showed for them."""
    with editing(character, user) as edit:
        current = edit.career().as_edited(edit.decides)
        for key, shown in (seen or {}).items():
            if current.read(key) not in (shown, changes[key]):
                raise ChangedMeanwhile(current, key)
        if "level" in changes:
            changes = with_hit_points(edit, current, changes)
        make_changes(edit, changes)
        return changes


def change_level(
    character: Character, user: User, *, to: int, cup: Cup, hit_points: int | None = None
) -> str:
    """Go up or down by one, and say how it went. A level's hit points are settled for good."""
    with editing(character, user) as edit:
        current = edit.career().as_edited(edit.decides)
        if current.is_npc:
            raise Refusal("no_levels", "An NPC has Hit Dice, not levels. Edit its sheet instead.")
        if to == current.level:
            return f"Level {to}."
        if abs(to - current.level) != 1 or to < 1:
            raise Refusal("stale_level", f"{current} is at level {current.level}. Reload the page.")
        worths, level = edit.character.level_worths, max(to, current.level)
        approved = edit.character.sheet()
        if level not in worths and not approved.character_class.hit_die:
            if hit_points is None and to > current.level:
                message = "Type the hit points that this level is worth: they are settled for good."
                raise Refusal("no_hit_points", message)
            worth = hit_points if hit_points and to > current.level else 0
            edit.character.level_worths = {**worths, level: worth}
        before, after = current.max_hp, maximum_at(edit, current, approved, to, cup)
        make_changes(edit, {"level": to, "max_hp": after})
        return f"Level {to}: {signed(after - before)} hit points."


def add_weapon(character: Character, user: User, weapon: Weapon) -> None:
    """Add a weapon to the sheet, in place of any with the same name."""
    with editing(character, user) as edit:
        others = [held for held in edit.character.sheet().weapons if held.name != weapon.name]
        if len(others) >= limits.WEAPONS_A_CHARACTER:
            most = limits.WEAPONS_A_CHARACTER
            raise Refusal("too_many_weapons", f"A character can list {most} weapons at most.")
        _set_weapons(edit, [*others, weapon], f"Took up {weapon.name} ({weapon.dice})")


def move_weapon(character: Character, user: User, name: str, *, ready: bool) -> None:
    """Put a weapon in hand, which is first in the list, or drop it."""
    with editing(character, user) as edit:
        weapons = edit.character.sheet().weapons
        named = [weapon for weapon in weapons if weapon.name == name]
        others = [weapon for weapon in weapons if weapon.name != name]
        if named:
            text = f"{'Readied' if ready else 'Dropped'} {name} ({named[0].dice})"
            _set_weapons(edit, [*named, *others] if ready else others, text)


def recover_from(character: Character, user: User, injury: str) -> None:
    """Heal one lasting condition or, given LOST_CON, the CON that fights have taken."""
    with editing(character, user) as edit:
        healed = edit.character
        if injury == LOST_CON and healed.con_lost:
            edit.record(f"Regained {healed.con_lost} CON")
            healed.con_lost = 0
        elif injury in healed.injuries:
            edit.record(f"Healed: {healed.rulebook.any_condition(injury).name}")
            healed.injuries.remove(injury)
        healed.save()


def make_changes(edit: Edit, changes: Mapping[str, Any]) -> None:
    character = edit.character
    if changes.keys() & {"class_slug", "level", "waived", *ABILITIES}:
        changed = copy(edit.career().as_edited(edit.decides))
        changed.write(changes)
        check_class(changed, already_in=changed.class_slug == character.class_slug)

    waits = set() if edit.decides else changes.keys() & WAITING_FIELDS
    at_once = {k: v for k, v in changes.items() if k not in waits and v != character.read(k)}
    for long in (False, True):  # What is too long to quote gets a line of its own.
        part = {key: value for key, value in at_once.items() if is_long(key) == long}
        if text := describe_changes(character, part):
            edit.record(text)
    before = edit.career().sheet_changes
    overtaken = {k: v for k, v in before.items() if edit.decides and changes.get(k, v) != v}
    if text := describe_changes(character, overtaken):
        edit.record(f"Set aside: {text}")
    edit.change_sheet(at_once)

    asked = {key: value for key, value in before.items() if key not in changes}
    asked |= {key: changes[key] for key in waits if changes[key] != character.read(key)}
    if asked != before:
        character.proposals.filter(kind=Proposal.Kind.SHEET).delete()
        if asked and edit.decides:
            character.proposals.create(kind=Proposal.Kind.SHEET, details=asked)
        elif asked:
            propose(edit, Proposal.Kind.SHEET, "", asked)
    settle(edit)


def check_class(character: Character, *, already_in: bool = False) -> None:
    """Refuse what the class forbids. Someone `already_in` one no longer offered may stay."""
    excused = {"switched_off", "unknown_class"} if already_in else set()
    excused |= {"ability_requirement"} if character.waived else set()
    for problem in character.sheet().problems():
        if problem.code not in excused:
            raise problem


def _set_weapons(edit: Edit, weapons: Sequence[Weapon], text: str) -> None:
    edit.character.weapons = WEAPONS.dump_python(tuple(weapons), mode="json")
    edit.save(text)
