"""A real lock and a really full file. On PostgreSQL, its own error for a full disk."""

from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import pytest
from django.core.files import temp
from django.db import connection
from django.urls import reverse

from characters.models import Roll
from tests import stage

pytestmark = pytest.mark.django_db(transaction=True)


@contextmanager
def locked():
    other, ours = connection.copy(), connection.cursor()
    if connection.vendor == "sqlite":
        ours.execute("PRAGMA busy_timeout=10")
        other.cursor().execute("BEGIN IMMEDIATE")
    else:
        ours.execute("SET lock_timeout=10")
        other.cursor().execute("BEGIN; LOCK characters_party, hosting_tally, django_session")
    try:
        yield
    finally:
        other.close()
        connection.close()


@contextmanager
def full():
    def no_room(execute, sql, *rest):
        if sql.startswith("INSERT"):
            return execute("DO 'BEGIN RAISE disk_full; END'", None, *rest[1:])
        return execute(sql, *rest)

    if connection.vendor == "sqlite":
        connection.cursor().execute("VACUUM")
        connection.cursor().execute("PRAGMA max_page_count=1")
        yield
        connection.close()
    else:
        with connection.execute_wrapper(no_room):
            yield


@contextmanager
def read_only():
    sqlite = connection.vendor == "sqlite"
    connection.cursor().execute(
        "PRAGMA query_only=ON" if sqlite else "SET default_transaction_read_only=on"
    )
    yield
    connection.close()


@pytest.fixture
def phone(signed_in, player):
    client = signed_in(player)
    client.raise_request_exception = False
    return client


@pytest.mark.parametrize(
    ("outage", "told"), [(locked, "is busy"), (full, "run out of room"), (read_only, "cannot save")]
)
def test_a_roll_that_cannot_be_kept_says_why_and_works_later(outage, told, phone, maud):
    def roll():
        return phone.post(reverse("play", args=[maud.pk]), {"offer": "trip"})

    kept = 0
    with outage():
        # A full file may still have room for a few rolls in its last page.
        while (reply := roll()).status_code == 200 and kept < 50:
            kept += 1
    assert (reply.status_code, told in reply.text) == (503, True)
    assert Roll.objects.count() == stage.fresh(maud).party.last_roll == kept
    assert roll().status_code == 200


def test_a_session_that_cannot_be_saved_is_the_databases_fault(client, player):
    client.raise_request_exception = False
    with locked():
        reply = client.post(reverse("account_login"), {"login": "Pat", "password": stage.PASSWORD})
    assert reply.status_code == 503


def test_the_api_tells_of_an_outage_in_its_own_shape(phone, settings):
    settings.RATES = {"api": "10/m"}
    phone.logout()
    with locked():
        reply = phone.get("/api/v1/maneuvers")
    assert (reply.status_code, reply.json()["problems"][0]["code"]) == (503, "database_busy")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs a device that is full.")
def test_an_upload_with_no_room_for_it_says_so(phone, monkeypatch):
    with Path("/dev/full").open("r+b", 0) as no_room:
        monkeypatch.setattr(temp, "NamedTemporaryFile", lambda **_: no_room)
        reply = phone.post(reverse("import-character"), {"file": BytesIO(b"{}")})
    assert (reply.status_code, "run out of room" in reply.text) == (503, True)
