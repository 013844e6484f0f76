"""The prepared queries lean on Django's compiler, so each is held to what the ORM itself does."""

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import Count
from django.forms import model_to_dict
from django.test.utils import CaptureQueriesContext

from characters.models import Character, Party, Roll
from characters.prepared import insert, prepared, save_columns
from tests import stage


def whole(row):
    """Every value that was loaded, with its type, and the same of each row joined to it."""
    own = {name: (type(value), value) for name, value in vars(row).items() if name != "_state"}
    joined = {name: each and whole(each) for name, each in row._state.fields_cache.items()}
    return own, joined, row._state.db, row._state.adding


@pytest.fixture
def three(campaign, player, maud):
    maud = stage.enlist(campaign, maud)
    stage.pick(maud, "trip")
    hired = stage.enlist(campaign, stage.character(player, "Wat"))
    Character.objects.filter(pk=hired.pk).update(employer=maud, notes="100% “loyal”")
    return [maud.pk, hired.pk, stage.npc(campaign).pk]


@pytest.mark.parametrize(
    "find",
    [
        lambda *ids: Character.objects.filter(pk__in=ids),
        lambda *ids: Character.objects.filter(pk__in=ids).select_related("owner", "employer"),
        lambda *ids: Character.objects.filter(pk__in=ids).defer("notes", "weapons"),
        lambda *ids: Character.objects.active().filter(pk__in=ids, level__gte=1).order_by("-pk"),
        lambda *ids: Character.objects.filter(pk__in=ids).annotate(asked=Count("proposals")),
        lambda *ids: Character.objects.filter(pk__in=ids).select_for_update(no_key=True),
        lambda *ids: (
            Character.objects.filter(pk__in=ids, weapons__0__dice__isnull=False)
            | Character.objects.filter(pk__in=ids)
        ),
    ],
    ids=[
        "plain",
        "joined",
        "deferred",
        "with constants",
        "annotated",
        "locked",
        "a path into JSON",
    ],
)
def test_it_gives_what_the_queryset_gives_whatever_the_ids(three, find):
    rows = prepared(find)
    for ids in (three, three[:1], three[1:2], three[1:]):
        assert len(rows(*ids)) == len(ids)
        found, expected = (sorted(r, key=str) for r in (rows(*ids), find(*ids)))
        assert [*map(whole, found)] == [*map(whole, expected)]


def test_it_sends_the_querysets_own_sql_and_composes_it_once(three):
    composed = []

    def find(party, pk):
        composed.append(pk)
        return Character.objects.with_party().filter(pk=pk).filter(party=party).order_by("-name")

    rows, party = prepared(find), Character.objects.get(pk=three[0]).party_id
    with CaptureQueriesContext(connection) as sent:
        assert [rows(party, pk)[0].pk for pk in three] == three
        assert len(composed) == 1
        list(find(party, three[-1]))
    assert sent[-2]["sql"] == sent[-1]["sql"]


def test_a_lock_is_refused_outside_a_transaction_every_time(transactional_db):
    lock = prepared(lambda pk: Party.objects.select_for_update().filter(pk=pk))
    with transaction.atomic():
        assert lock(1) == []
    with pytest.raises(transaction.TransactionManagementError):
        lock(1)


def test_a_number_too_large_for_a_row_finds_nothing(three):
    assert prepared(lambda pk: Character.objects.filter(pk=pk))(10**30) == []


@pytest.mark.parametrize("returning", [True, False] if connection.vendor == "sqlite" else [True])
def test_an_inserted_row_reads_back_whole(maud, monkeypatch, returning):
    monkeypatch.setattr(connection.features, "can_return_columns_from_insert", returning)
    for number in (1, 2):
        roll = Roll(party=maud.party, number=number, token=f"%s{number}", data={"a": ["é", None]})
        insert(roll)
        assert model_to_dict(Roll.objects.get(pk=roll.pk)) == model_to_dict(roll)
    assert Roll.objects.filter(veiled__isnull=True).count() == 2
    with pytest.raises(IntegrityError), transaction.atomic():
        insert(Roll(party=maud.party, number=2, token="other", data={}))


def test_only_the_named_columns_of_the_one_row_are_saved(campaign, maud):
    party = maud.party
    party.name, party.fighting, party.last_roll = "Unsaved", True, 7
    save_columns(party, "fighting", "last_roll")
    saved = Party.objects.values_list("name", "fighting", "last_roll")
    assert saved.get(pk=party.pk) == ("", True, 7)
    assert saved.get(pk=campaign.pk) == (str(campaign), False, 0)
