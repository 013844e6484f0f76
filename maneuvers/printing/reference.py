"""The reference sheet: the combat maneuvers on one side, and the martial ones after it."""

from dataclasses import dataclass, replace
from typing import Any

from maneuvers.printing import prose
from maneuvers.printing.card_owners import CardOwner
from maneuvers.printing.tables import HEADS, faces
from maneuvers.rules.creatures import Creature
from maneuvers.rules.ranks import Rank
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.rulebook import FAMILIES, Family, Rulebook
from maneuvers.rules.standard import STANDARD

_CHAPTERS = {"combat": ("combat",), "martial": ("martial", "lessons")}
_PLAIN = "disarm"  # A maneuver with no modifier of its own stands for them all.


@dataclass(frozen=True)
class Reference:
    """The reference sheet. `table` names the campaign whose rulings the rulebook follows."""

    rulebook: Rulebook
    families: tuple[Family, ...] = FAMILIES
    table: str = ""

    def __post_init__(self) -> None:
        if not self.families:
            raise Refusal("empty_reference", "Tick the combat maneuvers, the martial ones or both.")
        if not self._in_play():
            raise Refusal("empty_reference", "Those maneuvers are switched off in this game.")

    def content(self) -> dict[str, Any]:
        return {
            "template": "reference",
            "table": self.table,
            "sides": [self._side(family) for family in self._in_play()],
            "ours": prose.OURS,
        }

    def _in_play(self) -> list[Family]:
        return [family for family in self.families if self.rulebook.family(family)]

    def _side(self, family: Family) -> dict[str, Any]:
        book = self.rulebook
        chapters = [book.chapters[slug] for slug in _CHAPTERS[family]]
        return {
            "family": family,
            "title": f"{family.title()} maneuvers",
            "chapters": [{"name": c.name, "blocks": prose.passage(book, c)} for c in chapters],
            "ranks": self._ranks() if family == "combat" else None,
            "entries": [
                {
                    "name": maneuver.name,
                    "icon": maneuver.icon,
                    "number": maneuver.number,
                    "added": maneuver.slug not in STANDARD.maneuvers,
                    "ability": maneuver.ability.upper(),
                    "blocks": prose.plain("A house rule." * maneuver.house, "i")
                    + prose.passage(book, maneuver),
                }
                for maneuver in book.family(family)
            ],
            "credits": [chapter.credit for chapter in chapters if chapter.credit],
        }

    def _ranks(self) -> dict[str, Any]:
        anyone = CardOwner(replace(STANDARD, rank_numbers=self.rulebook.rank_numbers), Creature())
        rows = [
            {
                "rank": rank,
                "label": rank.label,
                "number": anyone.needs(_PLAIN, rank, 0).needs,
                "faces": faces(anyone, _PLAIN, rank),
            }
            for rank in Rank
        ]
        return {"heads": HEADS, "rows": rows}
