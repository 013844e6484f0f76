"""The rules as pages, which need no account and keep nothing."""

import pytest

from maneuvers.rules.standard import STANDARD
from tests.tabs import HTMX, Tab

pytestmark = pytest.mark.django_db


def test_the_index_leads_to_all_thirty_and_to_each_chapter():
    links = {link["href"] for link in Tab().open("compendium").page.select("main a")}
    assert len(STANDARD.maneuvers) == 30
    assert links >= {f"/maneuvers/{slug}/" for slug in STANDARD.maneuvers}
    assert links >= {f"/maneuvers/rules/{slug}/" for slug in STANDARD.chapters}


def test_the_page_on_advancement_has_every_class():
    text = Tab().open("chapter", "advancement").text
    assert [each.name for each in STANDARD.classes.values() if each.name not in text] == []


@pytest.mark.parametrize(
    ("slug", "source"), [("trip", "Basilisk Hill"), ("clashing", "remixesandrevelations")]
)
def test_a_maneuver_s_page_credits_its_source_and_gives_its_rulings(slug, source):
    text = Tab().open("maneuver", slug).text
    ruling = STANDARD.rulings[{"trip": "trip_legs", "clashing": "clashing_save"}[slug]]
    assert source in text
    assert all(reading.label in text for reading in ruling.readings)


def test_the_table_gives_the_face_needed_by_rank_and_hit_dice():
    rows = Tab().open("maneuver", "disarm").page.select("table.numbers tbody tr")
    table = {row.th.text: [cell.text for cell in row.select("td")] for row in rows}
    assert table["4"] == ["20", "19+", "14+", "9+"]
    assert table["10"] == ["20", "20", "20", "15+"]


@pytest.mark.parametrize(
    ("slug", "rank", "typed", "odds", "face", "said"),
    [
        ("disarm", "skilled", {"target_hd": 4}, "14+ 35%", 18, "4 feet"),
        ("force-back", "expert", {"actor_str": 16, "target_hd": 6}, "9+ 60%", 19, "10 feet"),
        ("stun", "proficient", {"target_hd": 10}, "20 natural 20 only, 5%", 20, "Success"),
        ("trip", "unskilled", {"actor_str": 18, "modifier": 5}, "20 5%", 19, "Failure"),
    ],
)
def test_a_visitor_rolls_at_any_rank_and_nothing_is_stored(
    slug, rank, typed, odds, face, said, django_assert_max_num_queries
):
    with django_assert_max_num_queries(2) as looks_for_a_receipt:
        tab = Tab().open("maneuver", slug).press("Roll", offer=rank, faces=face, **typed)
    assert all(query["sql"].startswith("SELECT") for query in looks_for_a_receipt)
    assert tab.texts(f"#odds-{rank}") == [odds]
    assert said in tab.texts("#result")[0]


def test_a_ruling_can_be_tried_from_the_address():
    def odds(**ruling):
        tab = Tab().open("maneuver", "trip", **ruling)
        typed = {"offer": "expert", "actor_str": 16, "target_hd": 2, "target_legs": 4}
        return tab.press("Update the odds", **typed).texts("#odds-expert")

    assert (odds(), odds(trip_legs="past_two")) == (["13+ 40%"], ["9+ 60%"])


@pytest.mark.parametrize("path", ["fireball/", "rules/magic/", "trip/?trip_legs=none"])
def test_what_the_rulebook_lacks_is_not_found(client, path):
    assert client.get(f"/maneuvers/{path}").status_code == 404


def test_a_step_after_a_roll_that_was_tampered_with_is_refused():
    tab = Tab().open("maneuver", "force-back").press("Roll", faces=20)
    assert (
        "could not be found"
        in tab.press("It stands", **{"step-after": tab.value("step-after")[1:]}).text
    )


def test_a_link_that_htmx_follows_gets_the_whole_page(client):
    assert "<h1>" in client.get("/maneuvers/trip/", headers=HTMX).text
