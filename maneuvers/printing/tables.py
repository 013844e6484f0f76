"""The face needed on a d20, by the target's HD."""

from dataclasses import dataclass

from maneuvers.printing.card_owners import CardOwner
from maneuvers.rules.creatures import Creature
from maneuvers.rules.ranks import Rank
from maneuvers.rules.rulebook import Maneuver, Rulebook

HIT_DICE = range(1, 11)
HEADS = [str(dice) for dice in HIT_DICE]
TRAINED = [rank for rank in Rank if rank is not Rank.UNSKILLED]


@dataclass(frozen=True)
class RankRow:
    """One rank's faces. `rank` is None where the table has no other row."""

    rank: Rank | None
    faces: list[str]


@dataclass(frozen=True)
class Table:
    heads: list[str]
    rows: list[RankRow]
    caption: str = ""
    corner: str = "HD"


def faces(owner: CardOwner, slug: str, rank: Rank) -> list[str]:
    """The face needed against each of HIT_DICE, without the plus that a row has no room for."""
    return [owner.needs(slug, rank, dice).needs.removesuffix("+") for dice in HIT_DICE]


def owners_table(owner: CardOwner, slug: str, rank: Rank) -> Table:
    return Table(HEADS, [RankRow(None, faces(owner, slug, rank))])


def ranks_table(rulebook: Rulebook, maneuver: Maneuver) -> Table:
    """Every trained rank's numbers, for someone with no ability modifier."""
    anyone, slug = CardOwner(rulebook, Creature()), maneuver.slug
    assumed = f"{maneuver.ability.upper()} +0"
    ranks = [rank.label for rank in TRAINED]
    if not maneuver.against_hit_dice:
        row = RankRow(None, [anyone.needs(slug, rank).needs for rank in TRAINED])
        return Table(ranks, [row], f"With {assumed}", corner="")
    rows = [RankRow(rank, faces(anyone, slug, rank)) for rank in TRAINED]
    return Table(HEADS, rows, f"{', '.join(ranks)}: d20 with {assumed}")
