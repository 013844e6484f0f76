import re

import pytest
from django.contrib.sessions.models import Session

from campaign.site.accounts.models import User
from tests import stage
from tests.tabs import Tab

NEW = "a cleaner sheet of paper"


@pytest.fixture
def with_mail(settings, db):
    settings.EMAIL_URL, settings.PUBLIC_URL = "smtp://localhost", "https://tiltyard.example.org"


def ask_for_a_link(email):
    return Tab().open("account_login").follow("Forgotten").press("Send the link", email=email)


def test_without_mail_no_email_is_asked_for_and_the_host_is_named(db):
    assert not Tab().open("account_signup").page.select("[type=email]")
    assert "Whoever hosts this site can reset it" in Tab().open("account_login").text


def test_an_emailed_link_sets_a_new_password_once(with_mail, mailoutbox):
    form = {"username": "Pat", "password1": stage.PASSWORD, "recovery": "pat@example.org"}
    Tab().open("account_signup").press("Sign up", **form)
    ask_for_a_link("Pat@Example.org")
    [mail] = mailoutbox
    link = re.search(r"https://tiltyard\.example\.org(\S+)", mail.body)[1]

    sessions = Session.objects.count()
    tab = Tab().go(link)
    assert Session.objects.count() == sessions
    tab.press("Set the password", new_password1=NEW, new_password2=NEW)
    assert tab.press("Sign in", login="Pat", password=NEW).url == "/"
    assert "has been used" in Tab().go(link).text


def test_an_unknown_email_gets_the_same_page_and_no_mail(with_mail, mailoutbox):
    assert "a link is on its way" in ask_for_a_link("nobody@example.org").text
    assert mailoutbox == []


def test_nobody_can_be_flooded_with_links(with_mail, settings, mailoutbox):
    settings.RATES = {**settings.RATES, "reset for an email": "1/h"}
    User.objects.create_user("Pat", "pat@example.org", stage.PASSWORD)
    assert [ask_for_a_link("pat@example.org").response.status_code for _ in "12"] == [200, 429]
    assert len(mailoutbox) == 1


def test_changing_the_email_takes_the_password(with_mail, player):
    tab = Tab(player).open("account").follow("Add an email")
    assert "not your password" in tab.press("Save", email="pat@example.org", password="no").text
    tab.press("Save", password=stage.PASSWORD)
    assert User.objects.get(pk=player.pk).email == "pat@example.org"
