"""Cells, as spreadsheets save, copy and open them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from string import ascii_uppercase

from bs4 import UnicodeDammit

from maneuvers.rules.refusals import Refusal

SEPARATORS = "\t;,|"
MOST_COLUMNS = 200

# Where semicolons separate cells, a spreadsheet starts a new cell after one, quoted or not.
_FORMULA = r"(?=['\s\"]*[-=+@＝＋－＠])"
_BEFORE_A_FORMULA = re.compile(rf"(^|;){_FORMULA}")
_GUARD = re.compile(rf"(^|;)'{_FORMULA}")
_UNSEEN = dict.fromkeys(map(ord, "\N{BYTE ORDER MARK}\N{ZERO WIDTH SPACE}"))


def as_text(content: bytes) -> str:
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        message = "This is a workbook. Save it as CSV, or copy its cells and paste them here."
        raise Refusal("workbook", message)
    # A few names are too little to tell one code page from another, so Excel's usual is assumed.
    read = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    text = read.unicode_markup
    if text is None or read.contains_replacement_characters or "\0" in text:
        raise Refusal("not_text", "This file cannot be read as text. Save it as “CSV UTF-8”.")
    return text


def read_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with the number that a spreadsheet gives it."""
    lines = io.StringIO(_requoted(text.translate(_UNSEEN), separator), newline=None)
    number = 0
    try:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        for number, row in enumerate(rows, 1):
            if any(row[MOST_COLUMNS:]):
                raise Refusal("bad_row", f"Row {number} has more than {MOST_COLUMNS} columns.")
            if any(row):
                yield number, [_GUARD.sub(r"\1", cell.strip()) for cell in row[:MOST_COLUMNS]]
    except csv.Error as error:
        fault = "is far too long" if "limit" in str(error) else 'has a quotation mark (") unclosed'
        raise Refusal("bad_row", f"Row {number + 1} {fault}.") from None


def write_rows(rows: Iterable[Iterable[str | int]]) -> bytes:
    """CSV, with a BOM for Excel, and an apostrophe before text that might run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [_BEFORE_A_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def column_letter(index: int) -> str:
    higher, letter = divmod(index, len(ascii_uppercase))
    return (column_letter(higher - 1) if higher else "") + ascii_uppercase[letter]


def _requoted(text: str, separator: str) -> str:
    """Allow spaces after a closing quote, and a copied cell such as "Mad" Meg, which has none."""
    inside = rf"[^{separator}\r\n]"
    plain = rf'[^"{separator}\r\n]+'
    text = re.sub(rf'(?<!")" +(?!{inside})', '"', text)
    nickname = rf'(?<!{inside}) *"({plain})"({plain})(?!{inside})'
    return re.sub(nickname, r'"""\1""\2"', text)
