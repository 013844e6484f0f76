"""From a campaign's file to the rows of a new campaign."""

import secrets

from django.db import transaction

from campaign.files.format import CampaignFile
from campaign.files.log import FightEntry, RollEntry, with_sheets
from campaign.files.people import Ids, Person
from campaign.members import operations
from campaign.members.models import Campaign
from campaign.referee.models import Share
from campaign.table.models import Move, Seat
from characters.access import User
from characters.models import (
    Character,
    Course,
    Event,
    Grant,
    Lesson,
    Party,
    Pick,
    Proposal,
    Roll,
    ScoreSet,
)
from characters.operations.house_rules import amend

_SETTINGS = {"approval", "game_day", "one_lesson_a_day", "real_dice"}
_BATCH = 500


@transaction.atomic
def restore(file: CampaignFile, referee: User) -> Campaign:
    """A new campaign from a file. Its importer is the only member, so its approvals are theirs."""
    campaign = operations.start(referee, file.name, {})
    party = campaign.party
    amend(party, lambda standard: file.house_rules)
    moves = [move for fight in file.fights for move in fight.moves]
    last_roll = max([0, *(roll.number for roll in file.rolls), *(m.rolls_after for m in moves)])
    Party.objects.filter(pk=party.pk).update(
        **file.model_dump(include=_SETTINGS),
        last_roll=last_roll,
        fighting=any(fight.data.under_way for fight in file.fights),
    )
    campaign.last_move = max((move.number for move in moves), default=0)
    campaign.save(update_fields=["last_move"])

    keys = _characters(party, file.characters)
    _rolls_and_lessons(party, file, keys)
    for fight in file.fights:
        _fight(campaign, fight, keys)
    for entry in file.awards:
        award = campaign.awards.create(token=secrets.token_urlsafe(), **entry.columns("shares"))
        Share.objects.bulk_create(
            Share(award=award, character_id=keys[share.character], **share.columns("character"))
            for share in entry.shares
        )
    ScoreSet.objects.bulk_create(
        ScoreSet(party=party, character_id=keys[each.character], scores=each.scores)
        for each in file.score_sets
    )
    party.refresh_from_db()
    return campaign


def _characters(party: Party, people: list[Person]) -> Ids:
    rows = {person.id: person.row() for person in people}
    for row in rows.values():
        row.party = party
    Character.objects.bulk_create(rows.values(), _BATCH)
    keys: Ids = {number: row.pk for number, row in rows.items()}
    made = [(person, rows[person.id]) for person in people]
    for person, row in made:
        row.employer_id = keys.get(person.employer)
    Character.objects.bulk_update([r for r in rows.values() if r.employer_id], ["employer"], _BATCH)
    party.dead.add(*(row for person, row in made if person.died_here))
    Pick.objects.bulk_create(
        Pick(character=row, **Pick.columns(e.pick())) for person, row in made for e in person.picks
    )
    Grant.objects.bulk_create(
        Grant(character=row, **e.model_dump()) for person, row in made for e in person.grants
    )
    Course.objects.bulk_create(
        Course(character=row, **e.columns(keys)) for person, row in made for e in person.courses
    )
    Proposal.objects.bulk_create(
        e.row(keys, character=row) for person, row in made for e in person.proposals
    )
    Event.objects.bulk_create(
        (Event(character=row, party=party, **e.columns()) for p, row in made for e in p.history),
        _BATCH,
    )
    return keys


def _rolls_and_lessons(party: Party, file: CampaignFile, keys: Ids) -> None:
    entries = sorted(file.rolls, key=lambda entry: entry.number)
    rolls: dict[int, int] = {}
    for start in range(0, len(entries), _BATCH):
        batch = [_roll(party, entry, keys) for entry in entries[start : start + _BATCH]]
        rolls |= {roll.number: roll.pk for roll in Roll.objects.bulk_create(batch)}
    steps = [Roll(pk=rolls[e.number], after_id=rolls[e.after]) for e in entries if e.after]
    Roll.objects.bulk_update(steps, ["after"], _BATCH)
    Lesson.objects.bulk_create(
        Lesson(
            party=party,
            character_id=keys[entry.character],
            roll_id=rolls[entry.roll],
            **entry.columns("character", "roll"),
        )
        for entry in file.lessons
    )


def _roll(party: Party, entry: RollEntry, keys: Ids) -> Roll:
    return Roll(
        party=party,
        character_id=keys.get(entry.character),
        token=secrets.token_urlsafe(),
        data=entry.data.to_json(),
        veiled=entry.veiled and entry.veiled.to_json(),
        **entry.columns("character", "after", "data", "veiled"),
    )


def _fight(campaign: Campaign, entry: FightEntry, keys: Ids) -> None:
    data = with_sheets(entry.data, keys).to_json()
    fight = campaign.fights.create(data=data, **entry.columns("data", "seats", "moves"))
    Seat.objects.bulk_create(Seat(fight=fight, character_id=keys[seat]) for seat in entry.seats)
    moves = {
        move.number: Move(
            campaign=campaign, fight=fight, token=secrets.token_urlsafe(), **move.columns("undoes")
        )
        for move in entry.moves
    }
    Move.objects.bulk_create(moves.values(), _BATCH)
    undoing = [Move(pk=moves[m.number].pk, undoes=moves[m.undoes]) for m in entry.moves if m.undoes]
    Move.objects.bulk_update(undoing, ["undoes"], _BATCH)
