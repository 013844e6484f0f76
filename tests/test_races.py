"""Every write against every other, on whichever database the tests are given. CI gives both."""

from itertools import product

import pytest
from django.contrib.messages import ERROR, get_messages
from django.db.models import Count, F

from campaign.members.models import Campaign, Member
from characters.models import Character, Course, Party, Proposal
from tests.racing import Track, rewinding, stored
from tests.writes import set_the_table, writes

pytestmark = pytest.mark.django_db(transaction=True)

SHARES = 10


@pytest.fixture
def table():
    return set_the_table()


@pytest.fixture
def posts(table):
    return writes(table)


@pytest.fixture
def track():
    with Track() as track:
        yield track


def faults(responses):
    """The errors that a race gave, and whatever it left that no order of the two could have."""
    found = [repr(each.exc_info[1]) for each in responses if each.exc_info]
    found += [f"status {each.status_code}" for each in responses if each.status_code >= 500]
    members = set(Member.objects.values_list("campaign", "user"))
    in_campaigns = Character.objects.exclude(party__approval="alone")
    holders = in_campaigns.values_list("party", "owner", "lent_to")
    asked = Proposal.objects.exclude(asks=None)
    taught = Course.objects.filter(learned=False).exclude(teacher=None)
    wrong = {
        "a player who is no member": any(
            user and (party, user) not in members for party, *users in holders for user in users
        ),
        "a lone character with no owner": Character.objects.filter(
            party__approval="alone", owner=None
        ),
        "a campaign with no referee": Campaign.objects.exclude(members__is_referee=True),
        "a gap in a log": Party.objects.annotate(n=Count("rolls")).exclude(n=F("last_roll")),
        "a deletion left half done": Party.objects.exclude(purge_after=None),
        "a teacher who has left": taught.exclude(teacher__party=F("character__party"))
        or asked.exclude(asks__party=F("character__party")),
    }
    return found + [name for name, rows in wrong.items() if rows]


def test_a_player_leaves_as_the_referee_gives_an_award(table, posts, track):
    assert faults(track.race(posts["an award"], posts["leaving"])) == []
    maud = Character.objects.get(pk=table.maud.pk)
    assert (maud.party.alone, maud.xp > table.maud.xp) == (True, True)


@pytest.mark.parametrize("order", [1, -1])
def test_an_account_is_deleted_as_its_lone_character_rolls(table, posts, track, order):
    assert faults(track.race(*[posts["a lone roll"], posts["deleting a player"]][::order])) == []
    assert not Character.objects.filter(pk=table.wat.pk).exists()


def test_settings_are_saved_as_a_waiting_character_leaves(table, posts, track):
    responses = track.race(posts["settings"], posts["taking a character out"])
    assert (faults(responses), [each.status_code for each in responses]) == ([], [302, 302])
    assert Party.objects.get(pk=table.fen.pk).approval == "automatic"


def test_a_write_that_finds_its_campaign_gone_is_told_so(posts, track):
    race = track.race(posts["deleting the campaign"], posts["a ruling"], overlapping=False)
    assert faults(race) == []
    assert "That has just been deleted." in race[1].text


@pytest.mark.proof
def test_each_write_is_taken_when_nothing_races_it(posts, track):
    """Or the pairs would prove nothing."""
    with rewinding() as rewind:
        before = stored()
        for name, post in posts.items():
            response = track.alone(post)
            refusals = [m for m in get_messages(response.wsgi_request) if m.level == ERROR]
            assert (name, faults([response]), refusals, stored() != before) == (name, [], [], True)
            rewind()
        assert stored() == before


@pytest.mark.proof
@pytest.mark.parametrize("share", range(SHARES))
def test_no_two_writes_give_an_error_or_a_deadlock_in_either_order(posts, track, share):
    found = {}
    with rewinding() as rewind:
        for winner, loser in product(list(posts)[share::SHARES], posts):
            # A deletion hides first and removes later, and a write can come after either.
            for overlapping in (True, False) if winner.startswith("deleting") else (True,):
                responses = track.race(posts[winner], posts[loser], overlapping=overlapping)
                if wrong := faults(responses):
                    found[winner, loser, overlapping] = wrong
                rewind()
    assert not found, "\n".join(f"{pair}: {wrong}" for pair, wrong in found.items())
