"""Who plays or reads a character, whom it serves, and whether it still adventures."""

import secrets

from characters.access import User
from characters.models import Character, Link
from characters.operations.creation import check_room
from characters.operations.edits import editing
from characters.operations.proposals import settle
from maneuvers.rules.refusals import Refusal

Fate = Character.Fate


def possible_employers(character: Character, user: User, *, anyone: bool) -> list[Character]:
    """Whom a character could serve: no retainers, and only the user's own unless `anyone`."""
    others = Character.objects.active().filter(is_npc=False).exclude(pk=character.pk).with_party()
    if character.party.alone:
        others = others.filter(owner=character.owner_id, party__approval=character.party.approval)
    else:
        others = others.filter(party=character.party_id, **({} if anyone else {"owner": user}))
    return [other for other in others if not other.serves]


def hire(retainer: Character, user: User, employer_id: int) -> None:
    with editing(retainer, user) as edit:
        character = edit.character
        if any(each.serves for each in character.retainers.active()):
            raise Refusal("an_employer", f"{character} has retainers, and so cannot be one.")
        employers = possible_employers(character, user, anyone=edit.as_referee)
        employer = next((each for each in employers if each.pk == employer_id), None)
        if employer is None or character.is_npc:
            raise Refusal("no_employer", f"{character} cannot serve that character.")
        character.employer = employer
        edit.save(f"Became {employer}’s retainer")


def promote(retainer: Character, user: User) -> None:
    """End a retainer's service. One that has no player goes to its employer's."""
    with editing(retainer, user) as edit:
        character, employer = edit.character, edit.character.serves
        if employer is None:
            return
        if not (character.owner_id or character.player_name):
            character.owner, character.player_name = employer.owner, employer.player_name
            character.claim = ""
        character.employer = None
        edit.save(f"Promoted from {employer}’s service")


def set_fate(character: Character, user: User, fate: str) -> None:
    with editing(character, user) as edit:
        character = edit.character
        if fate not in Fate.values or fate == character.fate:
            return
        if character.fate == Fate.DEAD and not edit.decides:
            raise Refusal("dead", f"Only the referee can bring {character} back from the dead.")
        character.fate = fate
        words = {"alive": "Came back into play", "dead": "Died", "retired": "Retired"}
        edit.save(words[fate])
        settle(edit)


def lend(character: Character, user: User, borrower: User | None) -> None:
    with editing(character, user) as edit:
        if edit.character.is_npc:
            raise Refusal("npc", "An NPC’s numbers are secret, so it cannot be lent.")
        if edit.character.lent_to != borrower:
            before, edit.character.lent_to = edit.character.lent_to, borrower
            edit.save(f"Lent to {borrower}" if borrower else f"Back from {before}")


def offer_claim(character: Character, user: User, *, offered: bool) -> None:
    """Make the link that hands a kept character to its player, or revoke it."""
    with editing(character, user) as edit:
        if edit.character.owner_id or edit.character.is_npc:
            raise Refusal("not_kept", f"{character} is not being kept for a player.")
        edit.character.claim = secrets.token_urlsafe(12) if offered else ""
        edit.save("Made a claim link" if offered else "Revoked the claim link")


def claim(character: Character, user: User, secret: str) -> None:
    with editing(character, user) as edit:
        character = edit.character
        if not secret or character.claim != secret:
            raise Refusal("claimed", "That link has been used or revoked.")
        check_room(user)
        character.owner, character.player_name, character.claim = user, "", ""
        character.lent_to = None
        edit.save(f"Claimed by {user}")


def set_link(character: Character, user: User, *, is_open: bool) -> None:
    """Make or revoke the read-only link. A revoked address never works again."""
    with editing(character, user) as edit:
        if is_open and Link.objects.get_or_create(character=edit.character)[1]:
            edit.record("Made a read-only link")
        if not is_open and Link.objects.filter(character=edit.character).delete()[0]:
            edit.record("Revoked the read-only link")
