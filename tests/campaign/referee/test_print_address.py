"""A print page's address keeps what was chosen, and never an old deck, party or date."""

from urllib.parse import urlencode

from django.utils import timezone

from characters.operations import status
from tests import stage
from tests.maneuvers.printing import reading
from tests.tabs import Tab


def ticked(tab, name):
    return [box["value"] for box in tab.page.select(f"[name={name}][checked]")]


def address_after(tab, **changes):
    """The query that the page puts in the address once these are changed."""
    sent = tab.filled("Cards PDF")[1] | {name: ticked(tab, name) for name in ("maneuver", "family")}
    return urlencode(sent | {"character": ticked(tab, "character")} | changes, doseq=True)


def test_a_reload_after_choosing_paper_prints_the_present_deck(player, maud):
    stage.pick(maud, "trip")
    tab = Tab(player).open("character-print", maud)
    page, query = tab.url, address_after(tab, paper="letter")
    stage.pick(maud, "stun")

    tab.go(f"{page}?{query}")
    assert (ticked(tab, "maneuver"), tab.value("paper")) == (["stun"], "letter")
    pdf = tab.go(f"/characters/{maud.pk}/cards.pdf?{address_after(tab)}").response.content
    assert [card.text.split()[0] for card in reading.cards(pdf)] == ["Stun"]


def test_what_was_ticked_and_unticked_by_hand_outlasts_any_number_of_reloads(player, maud):
    stage.pick(maud, "trip")
    tab = Tab(player).open("character-print", maud)
    page, query = tab.url, address_after(tab, maneuver=["disarm"])
    stage.pick(maud, "stun", ordinal=2)

    assert ticked(tab.go(f"{page}?{query}"), "maneuver") == ["disarm", "stun"]
    assert ticked(tab.go(f"{page}?{address_after(tab)}"), "maneuver") == ["disarm", "stun"]


def test_cards_that_an_address_named_stay_the_only_ones(player, maud):
    tab = Tab(player).open("character-print", maud, maneuver="trip")
    tab.go(f"/characters/{maud.pk}/print/?{address_after(tab, paper='letter')}")
    assert ticked(tab, "maneuver") == ["trip"]


def test_last_weeks_address_has_tonights_party_and_date(campaign, referee, player, maud):
    stage.enlist(campaign, maud)
    tab = Tab(referee).open("campaign-print", campaign)
    page, query = tab.url, address_after(tab, date="2020-03-14", today="2020-03-14")
    chosen = address_after(tab, date="2020-03-21", today="2020-03-14")
    status.set_fate(stage.fresh(maud), player, "dead")
    wat = stage.enlist(campaign, stage.character(player, "Wat"))

    tab.go(f"{page}?{query}")
    assert not tab.texts(".error")
    assert ticked(tab, "character") == [str(wat.pk)]
    assert tab.value("date") == timezone.localdate().isoformat()
    assert tab.go(f"{page}?{chosen}").value("date") == "2020-03-21"
