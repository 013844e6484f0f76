import re
from html import unescape
from urllib.parse import unquote

import pytest

from maneuvers.printing import responses, typesetter
from maneuvers.printing.documents import deck_of
from maneuvers.printing.glyphs import unprintable
from maneuvers.rules.standard import STANDARD
from tests.maneuvers.printing import reading
from tests.maneuvers.printing.players import fighter
from tests.maneuvers.printing.reading import A4, LETTER
from tests.tabs import HTMX

pytestmark = pytest.mark.django_db

CARDS, REFERENCE, PAGE = "/maneuvers/cards.pdf", "/maneuvers/reference.pdf", "/maneuvers/print/"


def paper_of(response):
    return reading.pages(response.content)[0].box.size


def test_with_no_choice_the_cards_are_all_thirty(client):
    response = client.get(CARDS)

    assert response["Content-Type"] == "application/pdf"
    assert response["Content-Disposition"] == 'inline; filename="Maneuver cards.pdf"'
    text = reading.text(response.content)
    assert [m.name for m in STANDARD.maneuvers.values() if m.summary[:20] not in text] == []


@pytest.mark.parametrize("url", [f"{CARDS}?maneuver=trip", f"{REFERENCE}?family=combat"])
@pytest.mark.parametrize(("paper", "size"), [("a4", A4), ("letter", LETTER), (" Letter", LETTER)])
def test_both_pdfs_take_a_paper(client, url, paper, size):
    assert paper_of(client.get(f"{url}&paper={paper}")) == pytest.approx(size, abs=0.01)


def test_a_selection_comes_in_the_rulebooks_order_once_each(client):
    query = "maneuver=trip&maneuver=disarm&maneuver=trip&condition=prone&rules=lessons&blanks=1"
    cards = reading.cards(client.get(f"{CARDS}?{query}").content)

    assert [card.text.split()[0] for card in cards] == ["Disarm", "Trip", "Learning", "Prone", "HD"]


def test_naming_only_conditions_prints_only_conditions(client):
    (card,) = reading.cards(client.get(CARDS, {"condition": "prone"}).content)

    assert card.text.startswith("Prone")


@pytest.mark.parametrize(
    ("url", "message"),
    [
        (f"{CARDS}?paper=a3", "Choose a4 or letter."),
        (f"{CARDS}?maneuver=<b>", "“&lt;b&gt;” is not on this list."),
        (f"{CARDS}?blanks=301", "from 0 to 300"),
        (f"{CARDS}?blanks=300&maneuver=trip", "300 cards at most"),
        (f"{CARDS}?right=nan", "Shift the backs sideways"),
        (f"{CARDS}?chosen=1", "Tick at least one"),
        (f"{REFERENCE}?chosen=1", "Tick the combat maneuvers"),
    ],
)
def test_a_job_that_cannot_be_printed_comes_back_as_the_page_saying_why(client, url, message):
    response = client.get(f"{url}&size=tarot")

    assert response.status_code == 422
    assert message in response.text
    assert '<option value="tarot" selected>' in response.text


def test_the_page_shows_the_first_page_of_what_is_chosen_and_how_to_set_the_printer(client):
    query = {"chosen": 1, "maneuver": "trip", "paper": "letter", "sides": "short-edge"}
    fragment = client.get(PAGE, query, headers=HTMX).text

    assert "<html" not in fragment
    assert all(f"<b>{words}</b>" in fragment for words in ("Letter", "actual size", "short edge"))
    address = unescape(re.search(r'<img[^>]* src="([^"]+)"', fragment)[1])
    image = client.get(address)
    assert image["Content-Type"] == "image/png"
    assert image.content.startswith(b"\x89PNG")
    (card,) = reading.pages(client.get(address.removesuffix("&format=png")).content)[0].cards
    assert card.text.startswith("Trip")


def test_the_printers_settings_are_remembered_without_a_row(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        client.get(PAGE, {"chosen": 1, "paper": "letter", "sides": "long-edge", "right": "−1.5"})

    page = client.get(PAGE).text
    assert all(f'<option value="{v}" selected>' in page for v in ("letter", "long-edge", "-1.5"))
    assert paper_of(client.get(CARDS, {"blanks": 1})) == pytest.approx(LETTER, abs=0.01)
    assert paper_of(client.get(CARDS, {"blanks": 1, "paper": "a4"})) == pytest.approx(A4, abs=0.01)


def test_a_spoiled_cookie_is_as_good_as_none(client):
    client.cookies["printer"] = "paper=scroll&right=9e9" + "&" * 2000

    assert paper_of(client.get(CARDS, {"blanks": 1})) == pytest.approx(A4, abs=0.01)


def test_the_test_page_has_two_sides_whatever_the_cards_have(client):
    front, back = reading.page_texts(client.get("/maneuvers/alignment.pdf?sides=fold").content)

    assert "long edge" in front
    assert "Test page: back" in back


def test_the_test_page_ignores_ticks_from_another_rulebook(client):
    response = client.get("/maneuvers/alignment.pdf?chosen=1&maneuver=homebrew&character=7")

    assert response["Content-Type"] == "application/pdf"


def test_someone_turned_away_by_a_busy_press_is_brought_back(client, monkeypatch):
    def busy(document):
        raise typesetter.Busy

    monkeypatch.setattr(typesetter, "pdf", busy)
    response = client.get(CARDS)

    assert (response.status_code, response["Refresh"], response["Retry-After"]) == (503, "3", "3")
    assert "Others are printing" in response.text


def test_a_pdf_is_not_compressed_twice(client):
    response = client.get(CARDS, {"blanks": 1}, headers={"Accept-Encoding": "gzip"})

    assert response.content.startswith(b"%PDF")


@pytest.mark.parametrize("name", ["Źdźisław", "Владимир", "武蔵"])
def test_a_name_in_any_script_is_in_the_title_and_the_file_name(name):
    response = responses.pdf(deck_of(fighter(name).owner))

    assert (
        unquote(response["Content-Disposition"]) == f"inline; filename*=utf-8''{name} - Cards.pdf"
    )
    assert reading.title(response.content) == f"{name} - Cards"
    assert name in reading.text(response.content) or unprintable(name) == sorted(name)


def test_a_name_cannot_break_out_of_the_file_name():
    response = responses.pdf(deck_of(fighter('../a"b\r\nSet-Cookie: c').owner))

    assert response["Content-Disposition"] == 'inline; filename="a b Set-Cookie c - Cards.pdf"'
