"""CC BY 3.0 asks that every copy name the artists and give the licence's address."""

import re

import pypdfium2
import pytest

from tests.servers import ROOT

ICONS = ROOT / "static/vendor/game-icons"
MADE_BY = dict(re.findall(r"Made by (.+): (.+)", (ICONS / "LICENSE").read_text()))
OWED = [*MADE_BY, "game-icons.net", "creativecommons.org/licenses/by/3.0"]


def missing_from(text):
    return [credit for credit in OWED if credit not in text]


def test_every_icon_has_its_artist():
    credited = " ".join(MADE_BY.values()).split()
    assert sorted(credited) == sorted(icon.stem for icon in ICONS.glob("*.svg"))


def test_the_source_and_the_site_credit_them_all(client, db):
    assert missing_from((ROOT / "CREDITS.md").read_text()) == []
    assert missing_from(client.get("/credits/").text) == []


@pytest.mark.parametrize("name", ["cards", "reference"])
def test_so_does_paper(name, client, db):
    pdf = pypdfium2.PdfDocument(client.get(f"/maneuvers/{name}.pdf").getvalue())
    text = "".join(page.get_textpage().get_text_range() for page in pdf)
    assert missing_from("".join(text.split())) == []
