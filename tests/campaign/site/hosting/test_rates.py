import pytest
from django.test import Client
from django.urls import get_resolver, reverse

from campaign import settings as shipped
from campaign.site.accounts.models import User
from campaign.site.hosting import rates
from campaign.site.hosting.models import Tally
from maneuvers.printing import typesetter
from tests import stage
from tests.tabs import Tab, all_at_once


@pytest.fixture
def limit(settings, db):
    def set_limit(name, rate):
        settings.RATES = {**settings.RATES, name: rate}

    return set_limit


@pytest.fixture
def status(client, limit):
    limit("api", "2/m")

    def call(forwarded_for="", **request):
        headers = {"X-Forwarded-For": forwarded_for}
        return client.get("/api/v1/maneuvers", headers=headers, **request).status_code

    return call


def sign_in(name, password):
    return Tab().open("account_login").press("Sign in", login=name, password=password)


def make_a_character():
    return Tab().post(reverse("new-character"), name="Maud", class_slug="fighter", level=1)


def test_all_calls_share_one_allowance_which_returns_in_time(status, client, monkeypatch):
    monkeypatch.setattr(rates, "time", lambda: now)
    now = 0
    assert [status(), status()] == [200, 200]
    now = 45
    refused = client.post("/api/v1/rolls", {"maneuver": "trip"}, content_type="application/json")
    assert (refused.status_code, refused["Retry-After"]) == (429, "15")
    assert refused.json()["problems"][0]["code"] == "rate_limited"
    now = 60
    assert status() == 200


def test_each_address_has_its_own_allowance(status):
    assert [status(), status(), status(), status(REMOTE_ADDR="192.0.2.1")] == [200, 200, 429, 200]


def test_an_ipv6_household_is_one_address(status):
    assert [status(REMOTE_ADDR=f"2001:db8::{n}") for n in range(3)] == [200, 200, 429]


def test_a_forged_header_buys_no_more_calls(status):
    assert [status(f"192.0.2.{n}") for n in range(3)] == [200, 200, 429]


def test_behind_a_proxy_only_the_address_that_it_added_counts(status, settings):
    settings.PROXIES = "1"
    assert [status(f"192.0.2.{n}, 203.0.113.1") for n in range(3)] == [200, 200, 429]
    assert status("203.0.113.2") == 200


def test_counting_adds_no_row(status):
    assert [status(REMOTE_ADDR=f"192.0.2.{n}") for n in range(5)] == [200] * 5
    assert Tally.objects.count() == Tally.ROWS


def test_requests_at_once_get_no_more_than_the_allowance(transactional_db, limit):
    limit("sign-in", "3/h")
    replies = all_at_once([(None, reverse("account_login"), {})] * 8)
    assert sorted(reply.status_code for reply in replies) == [200] * 3 + [429] * 5


def test_one_players_typos_lock_out_nobody_else(limit, player, referee):
    limit("password for a name", "2/5m")
    for name in ("Pat", "PAT"):
        assert "do not go together" in sign_in(name, "wrong").text
    assert "too many wrong passwords" in sign_in("Pat", stage.PASSWORD).text
    assert sign_in("Robin", stage.PASSWORD).url == "/"


def test_the_right_password_wipes_the_typos_before_it(limit, player):
    limit("password for a name", "2/5m")
    for _ in range(2):
        sign_in("Pat", "wrong")
        assert sign_in("Pat", stage.PASSWORD).url == "/"


def test_one_address_can_make_only_so_many_guests(limit):
    limit("guest", "1/h")
    make_a_character()
    refused = make_a_character()
    assert refused.response.status_code == 429
    assert "Try again in" in refused.text
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("name", "route"), [("sign-up", "account_signup"), ("import", "import-character")]
)
def test_posting_a_form_is_limited_and_looking_at_it_is_not(name, route, limit, client):
    limit(name, "1/h")
    url = reverse(route)
    statuses = [send(url).status_code for send in (client.post, client.post, client.get)]
    assert statuses == [200, 429, 200]


def test_every_limited_route_exists():
    assert [
        route for route in rates.LIMITED_ROUTES if route not in get_resolver().reverse_dict
    ] == []


def test_only_new_print_jobs_count(limit, client, monkeypatch):
    monkeypatch.setattr(typesetter, "_cache", type(typesetter._cache)())
    limit("print", "1/h")
    papers = ["a4", "a4", "letter"]
    statuses = [client.get(reverse("alignment-pdf"), {"paper": p}).status_code for p in papers]
    assert statuses == [200, 200, 429]


def test_a_dozen_fumbling_players_behind_one_address_meet_no_limit(settings, db):
    settings.RATES = shipped.RATES
    for seat in range(12):
        phone, name = Client(), f"Player {seat}"
        new = {"name": name, "class_slug": "fighter", "level": 1}
        assert phone.post(reverse("new-character"), new).status_code == 302
        for password, expected in (("short", 200), ("password", 200), (stage.PASSWORD, 302)):
            form = {"username": name, "password1": password}
            assert phone.post(reverse("account_signup"), form).status_code == expected
        for password, expected in (("oops", 200), ("oops", 200), (stage.PASSWORD, 302)):
            form = {"login": name, "password": password}
            assert Client().post(reverse("account_login"), form).status_code == expected
        for _ in range(10):
            rates.count("import", "127.0.0.1")
            rates.count("print", "127.0.0.1")


@pytest.mark.parametrize(
    ("text", "rate"), [("120/m", (120, 60)), ("10/5m", (10, 300)), ("5 / Hour", (5, 3600))]
)
def test_a_rate_is_read_as_people_write_it(text, rate):
    assert rates.Rate.parse(text) == rate
