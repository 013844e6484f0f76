"""Reads a PDF back, with a library that had no part in making it. Lengths are millimetres."""

import ctypes
import math
from dataclasses import dataclass
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

MM = 25.4 / 72
POKER = (63, 88)
A4 = (210, 297)
LETTER = (215.9, 279.4)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def size(self):
        return self.right - self.left, self.bottom - self.top

    @property
    def middle(self):
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def covers(self, point):
        return self.holds(Box(*point, *point))

    def holds(self, other):
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom


class Letter(NamedTuple):
    character: str
    box: Box
    points: float
    upside_down: bool


@dataclass(frozen=True)
class Piece:
    """A page, or a card on one."""

    box: Box
    letters: list

    @property
    def text(self):
        return " ".join("".join(letter.character for letter in self.letters).split())

    @property
    def ink(self):
        return [letter for letter in self.letters if not letter.character.isspace()]


@dataclass(frozen=True)
class Page(Piece):
    shapes: list

    @property
    def cards(self):
        """What is inside each card's frame, in reading order."""
        frames = []
        for shape in sorted(self.shapes, key=lambda shape: -shape.size[0]):
            width, height = shape.size
            if 55 < width < 80 and height > 80 and not any(f.covers(shape.middle) for f in frames):
                frames.append(shape)
        frames.sort(key=lambda frame: (round(frame.top), frame.left))
        return [self.within(frame) for frame in frames]

    @property
    def printable(self):
        """What falls where a home printer can reach."""
        return self.within(Box(6.35, 6.35, self.box.right - 6.35, self.box.bottom - 6.35))

    def within(self, box):
        return Piece(box, [c for c in self.letters if c.character.isspace() or box.holds(c.box)])

    @property
    def crosses(self):
        """Where the crop marks say to cut: the distances across, and down."""
        marks = [
            shape for shape in self.shapes if min(shape.size) < 0.3 and 3 < max(shape.size) < 4.5
        ]
        across = {round(m.middle[0], 2) for m in marks if m.size[0] < m.size[1]}
        down = {round(m.middle[1], 2) for m in marks if m.size[0] > m.size[1]}
        return sorted(across), sorted(down)


def pages(pdf):
    with pdfium.PdfDocument(pdf) as document:
        return [_page(page) for page in document]


def cards(pdf):
    return [card for page in pages(pdf) for card in page.cards]


def text(pdf):
    with pdfium.PdfDocument(pdf) as document:
        whole = " ".join(page.get_textpage().get_text_range() for page in document)
    return " ".join(whole.replace("\ufffe", "-").split())


def page_texts(pdf):
    with pdfium.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def title(pdf):
    with pdfium.PdfDocument(pdf) as document:
        return document.get_metadata_value("Title")


def squeezed(words):
    """Without spaces, since a line may end anywhere."""
    return "".join(words.replace("\u200b", "").split())


def _page(page):
    width, height = page.get_size()

    def box(left, bottom, right, top):
        return Box(left * MM, (height - top) * MM, right * MM, (height - bottom) * MM)

    words = page.get_textpage()
    letters, matrix, handle = [], raw.FS_MATRIX(), words.raw
    edges = left, right, bottom, top = [ctypes.c_double() for _ in range(4)]
    for index in range(words.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        raw.FPDFText_GetMatrix(handle, index, matrix)
        raw.FPDFText_GetCharBox(handle, index, *edges)
        outline = box(left.value, bottom.value, right.value, top.value)
        points = raw.FPDFText_GetFontSize(handle, index) * math.hypot(matrix.a, matrix.b)
        character = "-" if code == 2 else chr(code)  # PDFium's mark for a hyphen that ends a line.
        letters.append(Letter(character, outline, points, matrix.a < 0))
    shapes = [box(*shape.get_bounds()) for shape in page.get_objects([raw.FPDF_PAGEOBJ_PATH])]
    return Page(box(0, 0, width, height), letters, shapes)
