import struct
import threading
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor, as_completed

import pypdfium2 as pdfium
import pypdfium2.raw as raw
import pytest
import typst

from maneuvers.printing import typesetter
from maneuvers.printing.cards import Deck
from maneuvers.printing.documents import Document, deck_of
from maneuvers.printing.setup import Setup
from maneuvers.rules.ranks import Rank
from maneuvers.rules.standard import STANDARD
from tests.maneuvers.printing import reading
from tests.maneuvers.printing.players import fighter, printed


@pytest.fixture
def compiled(monkeypatch):
    """An empty cache, and a list that grows whenever typst sets a job."""
    runs, real = [], typst.compile
    monkeypatch.setattr(typesetter, "_cache", OrderedDict())

    def counted(source, **options):
        runs.extend(options.get("sys_inputs", ()))
        return real(source, **options)

    monkeypatch.setattr(typst, "compile", counted)
    return runs


def test_the_same_deck_is_set_once(compiled):
    assert typesetter.pdf(deck_of(fighter().owner)) == typesetter.pdf(deck_of(fighter().owner))
    assert len(compiled) == 1


def test_a_changed_pick_or_ruling_never_gives_a_stale_card():
    def trip_card(rank, **readings):
        maud = fighter(rulebook=STANDARD.ruled(readings), ranks={"trip": rank})
        return reading.text(typesetter.pdf(deck_of(maud.owner)))

    assert "13+" in trip_card(Rank.PROFICIENT)
    assert "8+" in trip_card(Rank.SKILLED)
    assert "a wolf is −8" in trip_card(Rank.SKILLED)
    assert "a wolf is −4" in trip_card(Rank.SKILLED, trip_legs="past_two")


def test_the_job_least_lately_asked_for_makes_room(compiled, monkeypatch):
    def blanks(count):
        return printed(Deck(STANDARD, blanks=count))

    monkeypatch.setattr(typesetter, "CACHED_BYTES", len(blanks(1)) * 2.6)
    for count in (2, 1, 3, 1):
        blanks(count)
    assert len(compiled) == 3
    blanks(2)
    assert len(compiled) == 4


def test_printing_takes_two_threads_at_most_and_what_is_kept_is_served_meanwhile(
    compiled, monkeypatch
):
    kept = printed(Deck(STANDARD, blanks=9))
    finish = threading.Event()
    monkeypatch.setattr(typst, "compile", lambda *a, **k: finish.wait(30) and b"%PDF")

    with ThreadPoolExecutor(4) as threads:
        jobs = [threads.submit(printed, Deck(STANDARD, blanks=count)) for count in (1, 2, 3, 4)]
        done = as_completed(jobs, timeout=30)
        turned_away = [next(done).exception(), next(done).exception()]
        meanwhile = printed(Deck(STANDARD, blanks=9))
        finish.set()
        assert [job.result() for job in done] == [b"%PDF"] * 2

    assert [type(error) for error in turned_away] == [typesetter.Busy] * 2
    assert meanwhile == kept
    assert printed(Deck(STANDARD, blanks=5)) == b"%PDF"


def test_a_pdf_has_a_title_and_carries_its_fonts():
    pdf = typesetter.pdf(deck_of(fighter().owner))
    page = pdfium.PdfDocument(pdf)[0]
    fonts = [raw.FPDFTextObj_GetFont(text) for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT])]

    assert reading.title(pdf) == "Maud of the Fen - Cards"
    assert {raw.FPDFFont_GetIsEmbedded(font) for font in fonts} == {1}


def test_the_preview_is_the_first_page_of_the_whole_job():
    # Grapple takes two cards, so eight maneuvers fill the first sheet.
    slugs = tuple(STANDARD.maneuvers)

    def preview(maneuvers):
        deck = Deck(STANDARD, maneuvers=maneuvers)
        return typesetter.first_page(Document("Cards", (deck,), Setup(paper="letter")))

    png = preview(slugs[:10])
    assert struct.unpack(">II", png[16:24]) == (
        8.5 * typesetter.PREVIEW_PPI,
        11 * typesetter.PREVIEW_PPI,
    )
    assert png == preview(slugs[:8])
    assert png != preview(slugs[:7])
