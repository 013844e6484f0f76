"""An account's name matches as people type it, and a new password lifts a lock-out."""

from io import StringIO
from unicodedata import normalize

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError
from django.urls import reverse

from campaign.site.accounts.models import User
from tests import stage
from tests.tabs import Tab

pytestmark = pytest.mark.django_db

NEW = "quite another password"
ALIKE = [
    ("O’Brien", "O'Brien"),
    ("O'Brien", "o‘brien"),
    ("Élodie", "élodie"),
    ("Élodie", normalize("NFD", "ÉLODIE")),
    ("Иван", "иВАН"),
    ("Strauß", "STRAUSS"),
    ("Οδυσσέας", "ΟΔΥΣΣΈΑΣ"),
    ("İpek Işık", "ipek ışık"),
    ("Old Tom", " old \N{NO-BREAK SPACE}tom "),
    ("Kim", "Ｋｉｍ"),
]


def sign_in(name, password=stage.PASSWORD):
    return Tab().open("account_login").press("Sign in", login=name, password=password)


def sign_up(name):
    return Tab().open("account_signup").press("Sign up", username=name, password1=stage.PASSWORD)


def who(tab):
    return str(tab.response.wsgi_request.user)


@pytest.fixture
def host():
    return Tab(User.objects.create_superuser("Host", password=stage.PASSWORD))


@pytest.fixture
def change_password(monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)
    return lambda name: call_command("changepassword", name, stdout=StringIO())


@pytest.mark.parametrize(("name", "typed"), ALIKE)
def test_another_way_to_type_a_name_signs_in_and_cannot_be_registered(name, typed):
    sign_up(name)
    assert who(sign_in(typed)) == name
    assert "has that name already" in sign_up(typed).error("username")
    assert User.objects.count() == 1


def test_an_accent_sent_after_its_letter_can_be_registered():
    assert who(sign_up(normalize("NFD", "Élodie"))) == "Élodie"


def test_an_accent_makes_another_name():
    assert [who(sign_up(name)) for name in ("Élodie", "Elodie")] == ["Élodie", "Elodie"]


def test_the_database_itself_refuses_a_second_account_of_one_name():
    stage.person("O’Brien")
    with pytest.raises(IntegrityError):
        stage.person("o'brien")


def test_a_suspended_account_is_told_so():
    User.objects.create_user("Pat", password=stage.PASSWORD, is_active=False)
    tab = sign_in("pat")
    assert (tab.url, who(tab)) == (reverse("account_inactive"), "AnonymousUser")


def test_the_host_can_find_and_respell_a_name_but_not_give_it_twice(host):
    elodie, pat = stage.person("Élodie"), stage.person("Pat")

    def rename(user, name):
        address = reverse("admin:accounts_user_change", args=[user.pk])
        return host.post(address, username=name, is_active="on").response.text

    assert host.open("admin:accounts_user_changelist", q="élo").texts("tbody th") == ["Élodie"]
    assert "has that name already" in rename(pat, "élodie")
    rename(elodie, "ÉLODIE")
    rename(pat, "Patrick")
    assert [who(sign_in(name)) for name in ("élodie", "patrick")] == ["ÉLODIE", "Patrick"]
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", username="élodie", interactive=False)


@pytest.mark.parametrize("how", ["in the admin", "by the command"])
def test_a_hosts_reset_lifts_the_lock_out_at_once(how, host, change_password, settings):
    settings.RATES = {**settings.RATES, "password for a name": "10/5m"}
    elodie = stage.person("Élodie")
    for name in ("Élodie", "élodie") * 5:
        sign_in(name, "wrong")
    assert "too many wrong passwords" in sign_in("ÉLODIE").text

    if how == "in the admin":
        address = reverse("admin:auth_user_password_change", args=[elodie.pk])
        host.post(address, password1=NEW, password2=NEW, usable_password="true")
    else:
        change_password("élodie")

    assert who(sign_in("ÉLODIE", NEW)) == "Élodie"


class TestNamesakesFromRelease1:
    @pytest.fixture(autouse=True)
    def namesakes(self):
        stage.person("Élodie")
        second = User.objects.create_user("Second", password="the second’s own")
        alike = {"username": "élodie", "name_key": "élodie", "namesake": 1}
        User.objects.filter(pk=second.pk).update(**alike)

    def test_the_command_does_not_guess_between_them(self, change_password):
        with pytest.raises(CommandError, match="Type one of"):
            change_password("ÉLODIE")
        change_password("élodie")
        assert [who(sign_in("ÉLODIE", each)) for each in (stage.PASSWORD, NEW)] == [
            "Élodie",
            "élodie",
        ]

    def test_one_signing_in_buys_no_more_guesses_at_the_other(self, settings):
        settings.RATES = {**settings.RATES, "password for a name": "2/5m"}
        for _ in range(2):
            sign_in("Élodie", "a guess")
            assert who(sign_in("élodie", "the second’s own")) == "élodie"
        assert "too many wrong passwords" in sign_in("Élodie", "a guess").text
