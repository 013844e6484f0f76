import pytest
import typst

from maneuvers.printing import glyphs
from maneuvers.printing.documents import deck_of
from maneuvers.printing.glyphs import unprintable
from maneuvers.printing.reference import Reference
from maneuvers.rules.standard import STANDARD
from tests.maneuvers.printing.players import fighter, homebrew


@pytest.fixture(autouse=True)
def a_machine_with_no_fonts(monkeypatch):
    built_in = typst.Fonts(include_system_fonts=False)
    monkeypatch.setattr(glyphs, "fonts", lambda: built_in)
    glyphs._all_print.cache_clear()
    yield
    glyphs._all_print.cache_clear()


def test_the_rules_and_latin_greek_and_cyrillic_names_need_no_other_font():
    assert unprintable(deck_of(fighter("Źdźisław Владимир Ἀχιλλεύς e\u0301").owner)) == []
    assert unprintable("".join(map(chr, range(ord("¡"), ord("ž") + 1)))) == []


def test_characters_that_no_font_has_are_named_wherever_they_are():
    assert unprintable(deck_of(fighter("Źdźisław 武蔵").owner)) == ["武", "蔵"]
    assert unprintable(Reference(homebrew("Shout 気."))) == ["気"]


def test_only_the_first_few_are_named():
    many = "".join(map(chr, range(0x4E00, 0x6000)))

    assert unprintable(Reference(STANDARD, table=many)) == list(many[:8])
