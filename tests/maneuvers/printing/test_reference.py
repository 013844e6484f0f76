import re

import pytest

from maneuvers.printing.reference import Reference
from maneuvers.rules.standard import STANDARD
from tests.maneuvers.printing import reading
from tests.maneuvers.printing.players import homebrew, printed
from tests.maneuvers.printing.reading import squeezed


def wordiest_rulebook():
    return STANDARD.ruled(
        {
            key: max(ruling.readings, key=lambda reading: len(reading.text)).key
            for key, ruling in STANDARD.rulings.items()
        }
    )


def letters_of(text):
    return "".join(re.findall(r"\w", text))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_combat_takes_one_side_and_martial_two_with_every_word_at_8_5_points(paper):
    book = wordiest_rulebook()
    pages = reading.pages(printed(Reference(book, table="The Fen"), paper=paper))

    assert len(pages) <= 3
    sides = {"combat": pages[0].text, "martial": " ".join(page.text for page in pages[1:])}
    sides["lessons"] = sides["martial"]
    for slug, side in sides.items():
        for rule in [book.chapters[slug], *book.family(slug)]:
            for text in (rule.text, getattr(rule, "needs", ""), *rule.ours):
                assert letters_of(book.worded(text)) in letters_of(side.replace("(ruling)", ""))
    for page in pages:
        assert min(letter.points for letter in page.ink) >= 8.499
        assert page.printable.ink == page.ink


def test_it_has_the_ranks_the_numbers_for_a_d20_and_the_credits():
    combat, *martial = reading.page_texts(printed(Reference(STANDARD)))

    assert "Proficient 15+ 16 17 18 19 20 20" in combat
    assert "Expert 5+ 6 7 8" in combat
    assert "Basilisk Hill" in combat
    assert "1. Reckless Attack" in martial[0]
    assert "20. Spoiling Attack" in martial[-1]
    assert all("remixesandrevelations.com" in side for side in martial)


def test_it_follows_the_tables_rulings():
    book = STANDARD.ruled({"trip_legs": "past_two"})
    text = reading.text(printed(Reference(book, ("combat",))))

    assert "a wolf is −4" in text
    assert "a wolf is −8" not in text


def test_a_very_long_maneuver_runs_on_and_loses_nothing():
    text = " ".join(f"w{count}" for count in range(1500))
    pages = reading.pages(printed(Reference(homebrew(text, "Ж" * 300), ("martial",))))

    on_paper = " ".join(page.printable.text for page in pages)
    assert re.findall(r"w\d+", on_paper) == text.split()
    assert "Ж" * 300 in squeezed(on_paper)


def test_a_ruling_is_not_passed_off_as_the_authors_word():
    text = reading.text(printed(Reference(STANDARD, ("combat",))))

    assert "a wolf is −8. (ruling)" in text
    assert "maneuver rolls. (ruling)" not in text  # That reading adds nothing to mark.


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_homebrew_pushes_no_standard_maneuver_off_its_page_and_every_page_has_a_title(paper):
    book = homebrew("Throw sand. " * 30, name="Sand in the Eyes", family="combat")
    first, second, *martial = reading.page_texts(printed(Reference(book), paper=paper))

    assert all(f"{m.name} {m.ability.upper()}" in first for m in STANDARD.family("combat"))
    assert second.startswith("Combat maneuvers, continued Sand in the Eyes")
    assert [page.startswith("Martial maneuvers") for page in martial] == [True, True]
