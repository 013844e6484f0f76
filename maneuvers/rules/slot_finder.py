"""Finding slots for a character that is known only by its ranks."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from maneuvers.rules.advancement import FIRST_PURCHASE_CAP, Build, Pick, Slot
from maneuvers.rules.ranks import Rank
from maneuvers.rules.sheets import Sheet
from maneuvers.rules.wording import count, listing


class UnplacedPick(NamedTuple):
    """A pick that has no slot yet."""

    maneuver: str = ""
    skill: str = ""


@dataclass(frozen=True)
class Placement:
    """The picks that found slots, the fewest that can be `left_over`, and the `reasons` why."""

    picks: tuple[Pick, ...]
    left_over: tuple[UnplacedPick, ...]
    reasons: tuple[str, ...]


def find_slots(sheet: Sheet, ranks: Mapping[str, Rank], skills: Iterable[str] = ()) -> Placement:
    """Fill as many class slots as can be filled, and then skill slots, the earliest first."""
    search = _Search(sheet, ranks, skills)
    slots = sorted(Build(sheet).open_slots(), key=lambda slot: (slot.kind != "class", slot))
    for slot in slots:
        search.fill(slot)
    picks = tuple(sorted(Pick(slot, *step) for slot, step in search.held.items()))
    left_over = tuple(search.waiting.elements())
    reasons = tuple(_reasons(Build(sheet, picks), left_over)) if left_over else ()
    return Placement(picks, left_over, reasons)


class _Search:
    """A matching of steps to slots, grown by shortest chains of moves. Build says what is legal.

    Each cap limits one maneuver's picks within nested sets of slots, so the caps form a matroid.
    That is why a slot that no chain can fill now, or one that such a chain passed, is settled.
    """

    def __init__(self, sheet: Sheet, ranks: Mapping[str, Rank], skills: Iterable[str]) -> None:
        self.sheet = sheet
        self.waiting = Counter({UnplacedPick(slug): int(rank) for slug, rank in ranks.items()})
        self.waiting += Counter(UnplacedPick(skill=skill) for skill in skills)
        self.held: dict[Slot, UnplacedPick] = {}
        self._slots_of: defaultdict[UnplacedPick, list[Slot]] = defaultdict(list)
        self._settled: set[Slot] = set()
        self._verdicts: dict[object, bool] = {}

    def fill(self, empty: Slot) -> None:
        """Put a waiting step in, moving others along if one of their slots suits it better."""
        movable = {slot: step for slot, step in self.held.items() if slot not in self._settled}
        moves_to: dict[Slot, Slot] = {}
        vacancies = deque([empty] if self.waiting else [])
        while vacancies:
            slot = vacancies.popleft()
            if step := next((each for each in self.waiting if self._may_take(each, slot)), None):
                self.waiting -= Counter([step])
                while slot in moves_to:
                    slot, step = moves_to[slot], self._swap(slot, step)
                self.held[slot] = step
                self._slots_of[step].append(slot)
                return
            for other, mover in list(movable.items()):
                if self._may_take(mover, slot, leaving=other):
                    moves_to[other] = slot
                    vacancies.append(other)
                    del movable[other]
        self._settled.update(moves_to)

    def _swap(self, slot: Slot, step: UnplacedPick) -> UnplacedPick:
        """Put a step in a full slot, and give the one that was there."""
        displaced, self.held[slot] = self.held[slot], step
        self._slots_of[displaced].remove(slot)
        self._slots_of[step].append(slot)
        return displaced

    def _may_take(self, step: UnplacedPick, slot: Slot, leaving: Slot | None = None) -> bool:
        others = [each for each in self._slots_of[step] if each != leaving]
        if slot in others:
            return False
        # Every maneuver has the same caps, and other skills have none.
        slots = [*others, slot] if step.maneuver else [slot]
        case = (bool(step.maneuver), *sorted((each.level, each.kind) for each in slots))
        if case not in self._verdicts:
            build = Build(self.sheet, tuple(Pick(each, *step) for each in slots))
            self._verdicts[case] = not build.refused
        return self._verdicts[case]


def _reasons(build: Build, left_over: tuple[UnplacedPick, ...]) -> Iterator[str]:
    sheet, free = build.sheet, build.open_slots()
    reached = Counter(slot.kind for slot in build.slots if slot.level <= sheet.level)
    if len(left_over) > len(free):
        kinds = listing(count(reached[kind], f"{kind} slot") for kind in sorted(reached))
        yield (
            f"That takes {count(len(build.picks) + len(left_over), 'slot')}, and at level "
            f"{sheet.level} this {sheet.character_class.name} has {kinds or 'none'}."
        )
    if free and any(step.skill for step in left_over):
        yield "Only class slots are left, and those take no skill but a combat maneuver."
    for slug in dict.fromkeys(step.maneuver for step in left_over if step.maneuver):
        name = sheet.rulebook.maneuver(slug).name
        refusals = {r.code: s.level for s in free if (r := build.objection(Pick(s, slug)))}
        if level := refusals.get("first_purchase_cap"):
            yield (
                f"{name} would be new at level {level}, where it stops at "
                f"{FIRST_PURCHASE_CAP.label}, and no slot of another level can be spared."
            )
        if "repeated_starting_pick" in refusals:
            yield f"{name} can have only one level 1 class slot, and no other slot can be spared."


def level_that_fits(sheet: Sheet, ranks: Mapping[str, Rank], skills: Iterable[str]) -> int | None:
    """The first later level at which everything has a slot."""
    search = _Search(sheet, ranks, skills)
    for slot in Build(sheet).slots:
        search.fill(slot)
        if not search.waiting and slot.level > sheet.level:
            return slot.level
    return None
