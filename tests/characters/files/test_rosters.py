import csv
import io
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.files.rosters import read_roster
from characters.files.spreadsheets import as_text, read_rows, write_rows
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.standard import STANDARD

HEADER = "Name,Player,Class,Level,XP,STR,INT,WIS,DEX,CON,CHA,HP,AC,Maneuvers"
MAUD = 'Zoë,Pat,Fighter,6,50000,16,9,10,14,12,13,30,5 [14],"Force Back Skilled, Knock-out"'
YSOLDE = "Ysolde,,Magic-User,2,2500,9,11,8,17,10,14,6,9 [10],"
CLEAN = f"{HEADER}\n{MAUD}\n{YSOLDE}\n"


def read(text, **options):
    roster = read_roster(text, STANDARD, **options)
    return [(imported.file, player) for imported, player in roster.characters]


def saved(text, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(csv.reader(io.StringIO(text)))
    return out.getvalue()


def test_each_row_becomes_a_character_with_slots_for_its_ranks():
    [(zoe, player), (ysolde, nobody)] = read(CLEAN)
    assert (zoe.name, player, zoe.level, zoe.xp, zoe.ac) == ("Zoë", "Pat", 6, 50_000, 14)
    assert (zoe.hp, zoe.max_hp, zoe.abilities.dexterity) == (30, 30, 14)
    assert zoe.build(STANDARD).ranks() == {"force-back": 2, "knock-out": 1}
    assert (ysolde.class_slug, ysolde.picks, nobody) == ("magic-user", [], "")


@pytest.mark.parametrize(
    "text",
    [
        saved(CLEAN, delimiter=";"),
        saved(CLEAN, delimiter="\t"),
        saved(CLEAN, delimiter="|"),
        saved(CLEAN, quoting=csv.QUOTE_ALL, lineterminator="\r"),
        f"sep=,\nThe Weeping Fen; our party, by class\n\n{CLEAN}",
        f"{HEADER}\n,,,\n{MAUD}\n\n{HEADER}\nRetainers\n{YSOLDE}\nTotal,,,8,52500",
        "".join(f",{line},\n" for line in CLEAN.splitlines()),
        CLEAN.replace("STR,INT", " Strength , int ").replace("Name", "CHARACTER"),
        CLEAN.replace("Knock-out", "knockout").replace("Magic-User", "magic user"),
        CLEAN.replace("50000", '"50,000"').replace(",16,", ",16.0,").replace(",17,", ",17 (+2),"),
        CLEAN.replace("50000", "50\N{NO-BREAK SPACE}000").replace(",30,", ",30/30,"),
        CLEAN.replace("50000", "5.00E+04").replace("2500", "2.5e3").replace(",17,", ",１７,"),
        CLEAN.replace("Fighter,6", "Fighter 6,").replace("[10],", "[10],–"),
        CLEAN.replace("5 [14]", "5/14").replace('out"', 'out"  '),
    ],
    ids=lambda text: "",
)
def test_a_roster_reads_the_same_however_it_was_saved_or_typed(text):
    assert read(text) == read(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_name_survives_each_of_excels_encodings(encoding):
    assert read(as_text(CLEAN.encode(encoding))) == read(CLEAN)


@pytest.mark.parametrize("name", ["Иван", "Ὀδυσσεύς", "Łukasz", "Þórr", "武蔵", "דוד", "Zoë"])
def test_utf_8_with_no_mark_is_never_taken_for_a_code_page(name):
    text = f"Name,Class,Level\n{name},Fighter,3\n"
    assert as_text(text.encode()) == text


def test_the_manuals_roster_is_read_and_needs_no_grant():
    manual = (Path(__file__).parents[3] / "docs" / "files.md").read_text("utf-8")
    roster = read_roster(re.search("```csv(.*?)```", manual, re.DOTALL)[1], STANDARD)
    assert (len(roster.characters), roster.remarks, roster.needs_grants) == (2, [], False)


def test_a_pasted_nickname_keeps_its_quotation_marks():
    [(meg, _)] = read('Name\tClass\n"Mad" Meg\tThief 1')
    assert meg.name == '"Mad" Meg'


def test_a_maneuver_may_have_a_column_of_its_own():
    [(file, _)] = read("Name,Class,Trip,Stun,Disarm,Bull Rush\nHild,Fighter 5,Skilled,x,0,yes")
    assert (file.build(STANDARD).ranks(), file.martial) == ({"trip": 2, "stun": 1}, ["bull-rush"])


@pytest.mark.parametrize(("ascending", "kept"), [(True, 5), (False, 14)])
def test_an_ac_of_one_number_is_read_the_way_the_referee_says(ascending, kept):
    [(file, _)] = read("Name,Class,AC\nHild,Thief 1,5", ascending=ascending)
    assert file.ac == kept


def test_so_is_a_pair_that_is_not_in_the_books_order():
    [(file, _)] = read("Name,Class,AC\nHild,Thief 1,14 [5]", ascending=True)
    assert file.ac == 14
    with pytest.raises(Refusal, match="Is AC 14 descending or ascending"):
        read("Name,Class,AC\nHild,Thief 1,14 [5]")


def test_whatever_is_not_read_is_mentioned():
    text = "Name,Class,Manuevers\nRetainers\nHild,Thief 1,Trip"
    assert read_roster(text, STANDARD).remarks == [
        "Row 2 (“Retainers”) is no character, and is left out.",
        "Nothing was read from column C (Manuevers). Did you mean Maneuvers?",
        "There are no columns for scores, so every score is 10.",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "Our party\n\n" + CLEAN.replace("Knock-out", "Nock-out"),
            "Row 4, column N (Maneuvers): There is no maneuver called “Nock-out”. "
            "Did you mean Knock-out?",
        ),
        (CLEAN.replace("Fighter", "Fihgter"), "Row 2, column C (Class): There is no class"),
        (CLEAN.replace(",17,", ",19,"), "Row 3, column I (DEX): “19” will not do."),
        (CLEAN.replace(",17,", ",,"), "Row 3, column I (DEX): This is empty."),
        (CLEAN.replace(",6,5", ",6.5,5"), "Row 2, column D (Level): “6.5” will not do."),
        (CLEAN.replace("50000", "1.234E+00"), "Row 2, column E (XP): "),
        (CLEAN.replace(",6,5", ",15,5"), "Row 2, column D (Level): The Fighter class ends at"),
        (CLEAN.replace("Fighter,6", "Fighter 5,6"), "Row 2, column C (Class): Level 5 cannot"),
        (CLEAN.replace("5 [14]", "5"), "Row 2, column M (AC): Is AC 5 descending or ascending?"),
        (CLEAN.replace("5 [14]", "5 [15]"), "Row 2, column M (AC): The two numbers disagree"),
        (CLEAN.replace('"', ""), "Row 2 runs past the header, to column O."),
        (CLEAN.replace('out"', "out"), "Row 2 has a quotation mark"),
        (CLEAN.replace("WIS", "Luck"), "has no column called WIS"),
        (CLEAN.replace("XP", "Lvl"), "column D (Level) and column E (Lvl) say the same"),
        (CLEAN + "x," * 201, "Row 4 has more than 200 columns"),
        (MAUD, "No header was found"),
        (HEADER, "No character was found"),
        (HEADER + f"\n{YSOLDE}" * 501, "500 rows at most"),
    ],
    ids=lambda value: "" if "\n" in value else value[:50],
)
def test_a_fault_is_named_by_its_row_and_column(text, message):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert message in refused.value.message


def test_a_workbook_is_told_how_to_become_a_roster():
    with pytest.raises(Refusal, match="Save it as CSV"):
        as_text(b"PK\x03\x04" + bytes(99))


cells = st.text("=+-@'\";, a1武ë", min_size=1).map(str.strip).filter(bool)


@given(st.lists(cells, min_size=1, max_size=3))
def test_a_written_cell_is_no_formula_under_either_separator_and_reads_back_as_it_was(row):
    content = write_rows([row])
    for separator in ",;":
        for cell in next(csv.reader([content.decode("utf-8-sig")], delimiter=separator)):
            assert not cell.strip().startswith(("=", "+", "-", "@"))
    assert list(read_rows(as_text(content), ",")) == [(1, row)]
