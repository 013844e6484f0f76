"""How a martial maneuver is come by: from a teacher, or by a roll on the list."""

from collections.abc import Collection
from dataclasses import dataclass

from maneuvers.rules.dice import Cup
from maneuvers.rules.odds import chance_of_face
from maneuvers.rules.outcomes import Forecast, Outcome, Sum, Term, total
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.rulebook import Rulebook
from maneuvers.rules.sentences import verbatim

_HIGHEST_SKILL = 5
_BASE_DC = 20


@dataclass(frozen=True)
class Learner:
    """A teacher or a student. An NPC's HD stand for its martial levels."""

    cog_modifier: int
    martial_levels: int


def martial_skill(levels: int) -> int:
    return min(levels, _HIGHEST_SKILL)


def lesson_dc(teacher: Learner) -> int:
    return _BASE_DC - total(_aptitude(teacher))


def forecast_lesson(teacher: Learner, student: Learner) -> Forecast:
    dc, terms = lesson_dc(teacher), _aptitude(student)
    face = dc - total(terms)
    chance = chance_of_face(face)
    roll = " ".join(["d20", *(str(term) for term in terms if term.value)])
    note = f"{roll}, against DC {dc}"
    if chance == 0:
        return Forecast(chance, note=f"{note}. This lesson is hopeless: even a 20 falls short")
    if chance == 1:
        return Forecast(chance, note=f"{note}. This lesson is certain: even a 1 is enough")
    return Forecast(chance, (face, face), note)


def roll_lesson(
    teacher: Learner, student: Learner, cup: Cup, maneuver_name: str = "the maneuver"
) -> Outcome:
    dc = lesson_dc(teacher)
    roll = Sum((Term("", cup.die(20, "lesson")), *_aptitude(student)), Term("DC", dc, None))
    learned, name = roll.total >= dc, verbatim(maneuver_name)
    return Outcome(
        learned,
        f"[You] learn[s] {name}." if learned else f"[You] [do|does] not learn {name} today.",
        detail="" if learned else "The next game day brings another try.",
        sums=(roll,),
        dice=tuple(cup.thrown),
    )


def next_try(
    first_day: int, today: int, tried: Collection[int], busy: Collection[int] = ()
) -> int | None:
    """The earliest day that offers a try at a maneuver: each day since the last failure does.

    A try on a day that has since been taken back uses that day when it comes again, and no other.
    """
    days = range(max([first_day, *(day + 1 for day in tried if day <= today)]), today + 1)
    return next((day for day in days if day not in busy), None)


def draw_maneuver(rulebook: Rulebook, known: Collection[str], cup: Cup) -> str:
    """The slug of a maneuver from the numbered list. One known or switched off is rolled again."""
    unknown = {m.number: m.slug for m in rulebook.family("martial") if m.slug not in known}
    if not unknown:
        raise Refusal("all_known", "It already knows every martial maneuver on the list.")
    sides = sum(each.family == "martial" for each in rulebook.all_maneuvers.values())
    while (face := cup.die(sides, "maneuver")) not in unknown:
        pass
    return unknown[face]


def _aptitude(learner: Learner) -> tuple[Term, Term]:
    skill = martial_skill(learner.martial_levels)
    return Term("COG", learner.cog_modifier), Term("martial skill", skill)
