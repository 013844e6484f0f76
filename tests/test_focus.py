"""A form that comes back puts the focus on its first error, with no script's help."""

import pytest

from tests import stage
from tests.tabs import Tab

LONG = "x" * 600


def focused(tab):
    """What a browser would focus: the first that asks for it, and is not folded away."""
    asking = tab.page.select("[autofocus]")
    folded = tab.page.select("details:not([open]) [autofocus]")
    return next(each for each in asking if each not in folded)


@pytest.mark.parametrize(
    ("route", "button", "field"),
    [
        ("edit", "Save", "xp"),
        ("edit", "Save", "save_death"),
        ("sheet", "Save hit points", "hp"),
        ("weapons", "Add", "name"),
        ("level", "Go up", "faces"),
    ],
)
def test_on_a_characters_pages(player, maud, route, button, field):
    assert focused(Tab(player).open(route, maud).press(button, **{field: LONG}))["name"] == field


@pytest.mark.parametrize(
    ("route", "button", "typed"),
    [
        ("npcs", "Make the NPC", {"name": "Ogre", "hd": "4", "ac": LONG}),
        ("campaign-settings", "Save", {"name": LONG}),
        ("new-class", "Save the class", {"name": "Duelist", "class_slots": "lots"}),
        ("skill-slots", "Save", {"skill_slots": "lots"}),
    ],
)
def test_on_a_campaigns_pages(referee, campaign, route, button, typed):
    tab = Tab(referee).open(route, campaign).press(button, **typed)
    assert focused(tab)["name"] == list(typed)[-1]


def test_in_the_builder_the_error_comes_before_the_heading(player, maud):
    tab = Tab(player).open("slot", maud, "skill", 1, 1).press("Take the skill", skill=LONG)
    assert focused(tab)["name"] == "skill"


def test_an_error_that_has_no_field_takes_the_focus_itself(player):
    tab = Tab().open("account_login").press("Sign in", login="Pat", password="wrong")
    assert focused(tab)["role"] == "alert"


def test_so_does_a_refusal_that_is_shown_on_the_next_page(campaign, player, maud):
    stage.enlist(campaign, maud)
    tab = Tab(player).post(f"/characters/{maud.pk}/fate/", fate="dead")
    assert (
        "Only the referee" in focused(tab.post(f"/characters/{maud.pk}/fate/", fate="alive")).text
    )
