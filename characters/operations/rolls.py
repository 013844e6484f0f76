"""Numbering and keeping a party's rolls."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import IntegrityError

from characters.access import REFEREE, User, permissions
from characters.locks import check_present, writing
from characters.models import Character, Party, Roll
from maneuvers.rules import caps, limits
from maneuvers.rules.dice import Throw
from maneuvers.rules.records import Record
from maneuvers.rules.refusals import Refusal


def check_dice(party: Party, thrown: Iterable[Throw]) -> None:
    check_faces(party, [throw.face for throw in thrown if throw.given])


def check_faces(party: Party, typed: Sequence[int]) -> None:
    if typed and not party.real_dice:
        raise Refusal("no_real_dice", "This campaign takes no typed dice. Leave the faces empty.")


def number_rolls(party: Party, rolls: Sequence[Roll]) -> None:
    """Save rolls under the next numbers of a locked party. Ids commit out of order."""
    guest = any(roll.user and roll.user.is_guest for roll in rolls)
    if rolls and party.last_roll + len(rolls) > caps.ROLLS.limit(guest=guest):
        # Counted only now. A campaign that came in without its log has fewer than its numbers say.
        caps.ROLLS.check(party.rolls.count() + len(rolls), guest=guest)
    for roll in rolls:
        party.last_roll += 1
        roll.party, roll.number = party, party.last_roll
        roll.save()
    if rolls:
        party.save(update_fields=["last_roll"])


def keep(party: int, user: User, roll: Roll) -> Roll:
    """Number and save a roll. Of the steps that an earlier roll offers, a second is refused."""
    try:
        with writing(user, party) as locked:
            if roll.character:
                check_present(roll.character, party)
            check_dice(locked, roll.record.outcome.dice)
            number_rolls(locked, [roll])
    except IntegrityError:
        message = "That has been answered already. Reload to see how."
        raise Refusal("already_answered", message) from None
    return roll


def keep_roll(character: Character, user: User, record: Record, **columns: Any) -> Roll:
    """Unless told otherwise, the rolls of an NPC that is not wholly revealed are secret."""
    if character.is_dead:
        raise Refusal("dead", f"{character} is dead, and makes no rolls.")
    roll = Roll.of(
        record,
        character=character,
        who=character.name,
        user=user,
        as_referee=acts_as_referee(user, character),
        admitted=character.admitted,
        **{"secret": is_hidden(character), **columns},
    )
    return keep(character.party_id, user, roll)


def acts_as_referee(user: User, character: Character) -> bool:
    return not character.party.alone and REFEREE in permissions(user, character)


def is_hidden(character: Character) -> bool:
    return character.is_npc and character.reveal != Character.Reveal.EVERYTHING


def read_purpose(typed: str) -> str:
    purpose = " ".join(typed.replace("\0", "").split())
    if len(purpose) > limits.REASON_LENGTH:
        most = limits.REASON_LENGTH
        raise Refusal("too_long", f"A roll’s purpose can be {most} characters long at most.")
    return purpose
