from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from campaign.members.operations import set_invitation
from campaign.site.accounts import invitations
from campaign.site.accounts.models import User
from characters.operations import status
from tests import stage
from tests.tabs import Tab


@pytest.fixture(autouse=True)
def by_invitation(settings, db):
    settings.SIGNUP = "invitation"


def signs_up(url):
    Tab().post(url, username="Newcomer", password1=stage.PASSWORD)
    return User.objects.filter(username="Newcomer").exists()


def on_the_way_to(route, secret):
    return reverse("account_signup", query={"next": reverse(route, args=[secret])})


def test_a_stranger_is_told_to_get_an_invitation():
    assert "open an invitation link" in Tab().open("account_signup").text
    assert not signs_up(reverse("account_signup", query={"invitation": "1:guess", "next": "//["}))


def test_a_campaigns_link_is_an_invitation(campaign):
    tab = Tab().open("join", campaign.invitation).follow("Sign up first")
    tab.press("Sign up", username="Newcomer", password1=stage.PASSWORD).press("Join")
    assert campaign.members.filter(user__username="Newcomer").exists()


def test_a_revoked_link_is_not(campaign):
    old = on_the_way_to("join", campaign.invitation)
    set_invitation(campaign, is_open=False)
    assert not signs_up(old)


def test_a_link_to_claim_a_character_is_an_invitation(campaign, referee):
    dunstan = stage.kept(campaign)
    status.offer_claim(dunstan, referee, offered=True)
    assert signs_up(on_the_way_to("claim", stage.fresh(dunstan).claim))


def test_the_hosts_link_works_until_it_is_too_old(monkeypatch):
    call_command("invite", stdout=(printed := StringIO()))
    with monkeypatch.context() as later:
        later.setattr(invitations, "HOSTS_INVITATION_LASTS", timedelta(seconds=-1))
        assert not signs_up(printed.getvalue().strip())
    assert signs_up(printed.getvalue().strip())


def test_a_closed_site_honours_no_invitation(campaign, settings):
    settings.SIGNUP = "closed"
    assert not signs_up(on_the_way_to("join", campaign.invitation))
    assert not signs_up(invitations.hosts_invitation())


def test_a_private_site_takes_no_guests_and_says_so_beforehand():
    assert "only for members" in Tab().open("new-character").text
    assert "Sign in first" in Tab().post(reverse("demo")).text
    tab = Tab().post(reverse("new-character"), name="Maud", class_slug="fighter", level=1)
    assert "Sign in first" in tab.text
    assert not User.objects.exists()
