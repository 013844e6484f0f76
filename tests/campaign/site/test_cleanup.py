from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.members import operations as members
from campaign.members.models import Campaign
from campaign.site.accounts.models import User
from campaign.site.cleanup import clean_up
from campaign.table.demo import demo_for
from characters.models import Character, Preview
from tests import full_site, stage

pytestmark = pytest.mark.django_db(transaction=True)  # Rows are purged after the commit.


@pytest.fixture
def wait(monkeypatch, db):
    today = timezone.now()
    return lambda days: monkeypatch.setattr(timezone, "now", lambda: today + timedelta(days))


def test_a_demo_and_its_guest_go_after_a_week(wait, campaign):
    demo_for(User.create_guest())
    wait(6)
    assert clean_up() == (0, 0)
    wait(8)
    assert clean_up() == (1, 1)
    assert (Campaign.objects.get(), Character.objects.count()) == (campaign, 0)


def test_a_demo_that_a_friend_has_joined_stays(wait, referee, player):
    members.join(demo_for(referee), player)
    wait(400)
    assert clean_up() == (0, 0)


def test_a_guest_goes_after_half_a_year_unused_and_an_account_never(wait, maud):
    _, busy = (stage.character(User.create_guest(), name) for name in ("Idle", "Busy"))
    wait(179)
    assert clean_up() == (0, 0)
    full_site.roll(busy, busy.owner)
    busy.rolls.update(at=timezone.now())
    wait(181)
    assert clean_up() == (0, 1)
    assert list(Character.objects.all()) == [busy, maud]


def test_a_file_that_was_previewed_and_never_saved_is_not_kept(wait):
    wait(1)
    Preview.objects.create(content=b"yesterday's")
    fresh = Preview.objects.create(content=b"today's", at=timezone.now())
    clean_up()
    assert Preview.objects.get() == fresh
