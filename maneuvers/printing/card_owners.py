"""The character that a card or a sheet is printed for."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from maneuvers.rules.combat.numbers import number_needed
from maneuvers.rules.creatures import Creature
from maneuvers.rules.outcomes import Forecast
from maneuvers.rules.ranks import Rank
from maneuvers.rules.rulebook import Maneuver, Rulebook
from maneuvers.rules.wording import signed


@dataclass(frozen=True)
class CardOwner:
    """A card's character. `ranks` and `martial` count now, and the `proposed` ones once approved.

    Someone who is not `admitted` has joined a campaign whose referee has yet to approve any of it.
    """

    rulebook: Rulebook
    creature: Creature
    ranks: Mapping[str, Rank] = field(default_factory=dict)
    martial: tuple[str, ...] = ()
    proposed_ranks: Mapping[str, Rank] = field(default_factory=dict)
    proposed_martial: tuple[str, ...] = ()
    admitted: bool = True

    @property
    def name(self) -> str:
        return self.creature.name

    def rank(self, slug: str) -> Rank:
        return self.ranks.get(slug, Rank.UNSKILLED)

    def awaited_rank(self, slug: str) -> Rank | None:
        """The higher rank that waits for the referee, if there is one."""
        proposed = self.proposed_ranks.get(slug, Rank.UNSKILLED)
        return proposed if proposed > self.rank(slug) else None

    def awaits_lesson(self, slug: str) -> bool:
        return slug in self.proposed_martial and slug not in self.martial

    def ability(self, maneuver: Maneuver) -> str:
        """The maneuver's ability with its modifier, such as "STR +2"."""
        return f"{maneuver.ability.upper()} {signed(self.creature.modifier(maneuver.ability))}"

    def needs(self, slug: str, rank: Rank, hit_dice: int | None = None) -> Forecast:
        return number_needed(self.rulebook, slug, rank, self.creature, hit_dice)

    def maneuvers(self) -> list[str]:
        """All that it has or has asked for, in the rulebook's order."""
        own = {*self.ranks, *self.martial, *self.proposed_ranks, *self.proposed_martial}
        return [slug for slug in self.rulebook.maneuvers if slug in own]

    def deck(self) -> list[str]:
        """Its own maneuvers or, with none, the combat maneuvers that anyone may try Unskilled."""
        return self.maneuvers() or [maneuver.slug for maneuver in self.rulebook.family("combat")]
