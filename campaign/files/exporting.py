"""From a campaign's rows to its file."""

from collections.abc import Iterator

from django.db.models import F, Prefetch, QuerySet

from campaign.files.base import StoredRow
from campaign.files.format import FORMAT, VERSION, CampaignFile
from campaign.files.log import (
    AwardEntry,
    FightEntry,
    LessonTry,
    MoveEntry,
    RollEntry,
    ScoreSetEntry,
    ShareEntry,
    with_sheets,
)
from campaign.files.people import Ids, Person
from campaign.members.models import Campaign
from campaign.referee.models import Award
from campaign.table.models import Fight
from characters.access import OF_NO_OTHER_CAMPAIGN
from characters.models import Event, Party, Roll


def export(campaign: Campaign, *, with_log: bool = True) -> bytes:
    """The campaign's file, secrets included. Those who have left stay in the log by name."""
    party = Party.objects.get(pk=campaign.pk)
    history = Prefetch("events", Event.objects.filter(OF_NO_OTHER_CAMPAIGN))
    characters = (
        party.characters.with_careers().with_deaths().prefetch_related(history).order_by("pk")
    )
    ids: Ids = {character.pk: number for number, character in enumerate(characters, 1)}
    lessons = party.lessons.filter(character__in=ids, roll__number__lte=party.last_roll)
    rolls = party.rolls.filter(number__lte=party.last_roll)  # Play may go on meanwhile.
    fights = campaign.fights.order_by("pk")
    if not with_log:
        rolls = rolls.filter(lesson__in=lessons)
        fights = fights.filter(over=False)
    file = CampaignFile.from_row(
        party,
        format=FORMAT,
        version=VERSION,
        house_rules=party.amendments,
        characters=[Person.of(character, ids) for character in characters],
        score_sets=[
            ScoreSetEntry.from_row(each, character=ids[each.character_id])
            for each in party.score_sets.filter(character__in=ids)
        ],
        awards=[
            _award(award, ids)
            for award in campaign.awards.prefetch_related("shares").order_by("pk")
        ],
        fights=[_fight(fight, ids, with_log=with_log) for fight in fights],
    )
    file.lessons = [
        LessonTry.from_row(each, character=ids[each.character_id], roll=each.roll.number)
        for each in lessons.select_related("roll").order_by("pk")
    ]
    # A roll takes ten times more memory as objects than as text, so each is written as it is read.
    log = b",\n".join(map(_written, _rolls(rolls, ids)))
    return b'%b,"rolls":[\n%b]}\n' % (_written(file).removesuffix(b"}"), log)


def _written(part: StoredRow) -> bytes:
    """A part as JSON, without spaces or defaults, or a long log would not fit the limit."""
    return part.model_dump_json(exclude_defaults=True).encode()


def _rolls(rolls: QuerySet[Roll], ids: Ids) -> Iterator[RollEntry]:
    numbers: dict[int | None, int] = {}
    for roll in rolls.annotate(name=F("character__name")).order_by("number").iterator():
        numbers[roll.pk] = roll.number
        character = ids.get(roll.character_id)
        who = roll.who if character else roll.who or roll.name
        yield RollEntry.from_row(
            roll, character=character, who=who, after=numbers.get(roll.after_id)
        )


def _award(award: Award, ids: Ids) -> AwardEntry:
    shares = [
        ShareEntry.from_row(
            share,
            character=ids[share.character_id],
            changes={k: v for k, v in sorted(share.changes.items()) if k != "lent_to_id"},
        )
        for share in award.shares.all()
        if share.character_id in ids
    ]
    return AwardEntry.from_row(award, shares=shares)


def _fight(fight: Fight, ids: Ids, *, with_log: bool) -> FightEntry:
    moves = list(fight.moves.defer("before").order_by("number")) if with_log else []
    numbers: Ids = {move.pk: move.number for move in moves}
    return FightEntry.from_row(
        fight,
        data=with_sheets(fight.encounter, ids),
        seats=sorted(ids[seat.character_id] for seat in fight.seats.filter(character__in=ids)),
        moves=[MoveEntry.from_row(move, undoes=numbers.get(move.undoes_id)) for move in moves],
    )
