"""How a job goes onto paper, and where that puts each card. Lengths are in millimetres."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Sides = Literal["fronts", "long-edge", "short-edge", "fold"]
Point = tuple[float, float]


class Size(NamedTuple):
    label: str
    width: float
    height: float


PAPERS = {"a4": Size("A4", 210, 297), "letter": Size("Letter", 215.9, 279.4)}
CARD_SIZES = {
    "poker": Size("Poker, 63 × 88 mm", 63, 88),
    "tarot": Size("Tarot, 70 × 120 mm", 70, 120),
    "index": Size("Index, 3 × 5 inch", 76.2, 127),
}
PRINTER_MARGIN = 6.35  # A quarter of an inch, which a home printer may leave bare.
MOST_OFFSET = 5


@dataclass(frozen=True)
class Setup:
    """A job's paper and card size. The offsets move the backs, as seen from the sheet's back."""

    paper: str = "a4"
    size: str = "poker"
    sides: Sides = "fronts"
    offset_right: float = 0
    offset_down: float = 0
    save_ink: bool = False

    @property
    def duplex(self) -> bool:
        return self.sides in ("long-edge", "short-edge")


@dataclass(frozen=True)
class Imposition:
    """One sheet of cards. `fronts` and `backs` hold each card's top left corner."""

    page: Point
    card: Point
    fronts: list[Point]
    backs: list[Point]
    cuts_across: list[float]
    cuts_down: list[float]


def impose(setup: Setup) -> Imposition:
    paper, card = PAPERS[setup.paper], CARD_SIZES[setup.size]
    piece_width = card.width * (2 if setup.sides == "fold" else 1)

    def fit(page: Point) -> tuple[int, int]:
        width, height = (side - 2 * PRINTER_MARGIN for side in page)
        return int(width // piece_width), int(height // card.height)

    upright, turned = (paper.width, paper.height), (paper.height, paper.width)
    # A printer's two edges trade meanings on a turned page, so a duplex job stays upright.
    pages = [upright] if setup.duplex else [upright, turned]
    width, height = page = max(pages, key=lambda page: fit(page)[0] * fit(page)[1])
    columns, rows = fit(page)
    across = [(width - columns * piece_width) / 2 + n * piece_width for n in range(columns + 1)]
    down = [(height - rows * card.height) / 2 + n * card.height for n in range(rows + 1)]
    fronts = [(x, y) for y in down[:-1] for x in across[:-1]]

    def behind(x: float, y: float) -> Point:
        if setup.sides == "fold":
            return x + card.width, y
        if setup.sides == "long-edge":
            x = width - x - card.width
        else:
            y = height - y - card.height
        return x + setup.offset_right, y + setup.offset_down

    backs = [] if setup.sides == "fronts" else [behind(x, y) for x, y in fronts]
    return Imposition(page, (card.width, card.height), fronts, backs, across, down)
