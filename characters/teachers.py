"""Who can teach a student what, and on which day."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Prefetch, Q, prefetch_related_objects
from django.utils.text import capfirst

from characters.careers import Career
from characters.models import Character, Course, Lesson, Party
from maneuvers.rules.lessons import Learner, lesson_dc, next_try
from maneuvers.rules.refusals import Refusal


@dataclass(frozen=True)
class Teacher:
    """Someone with a sheet in the student's party, or someone who is only described."""

    name: str
    learner: Learner
    character: Character | None = None
    knows: frozenset[str] = frozenset()

    @property
    def dc(self) -> int:
        return lesson_dc(self.learner)


def teachers_for(student: Character, *, with_secrets: bool) -> list[Teacher]:
    """Everyone on offer who knows a martial maneuver, the best first."""
    on_offer = student.party.characters.active().filter(admitted=True).exclude(pk=student.pk)
    if not with_secrets:
        revealed = (Character.Reveal.TEACHER, Character.Reveal.EVERYTHING)
        on_offer = on_offer.filter(Q(is_npc=False) | Q(reveal__in=revealed))
    teachers = map(_with_a_sheet, on_offer.with_party().prefetch_related("grants", "courses"))
    return sorted((teacher for teacher in teachers if teacher.knows), key=lambda t: t.dc)


def load_teachers(courses: Sequence[Course]) -> None:
    """Read at one go all that `teacher_of` will need for these."""
    sheets = Character.objects.with_party().prefetch_related("grants", "courses")
    prefetch_related_objects(courses, Prefetch("teacher", sheets))


def teacher_of(course: Course) -> Teacher:
    """A course's teacher. One with a sheet has today's numbers, and must still know it."""
    if course.teacher is None:
        described = Learner(course.teacher_cog_modifier, course.teacher_martial_levels)
        return Teacher(course.teacher_name, described)
    teacher = _with_a_sheet(course.teacher)
    if not course.teacher.in_play or course.maneuver not in teacher.knows:
        # What became of an NPC is for the referee to tell.
        absence = "" if course.teacher.is_npc else course.teacher.absence
        who = capfirst(course.teacher_name) + (absence and f" is {absence}, and")
        raise Refusal("no_teacher", f"{who} can no longer teach this.")
    return teacher


def next_lesson_day(party: Party, course: Course, lessons: Sequence[Lesson]) -> int | None:
    """The earliest day that still offers a try. `lessons` are the student's in this party."""
    tried = [lesson.day for lesson in lessons if lesson.maneuver == course.maneuver]
    busy = {lesson.day for lesson in lessons} if party.one_lesson_a_day else set()
    return next_try(course.first_day, party.game_day, tried, busy)


def _with_a_sheet(character: Character) -> Teacher:
    career = Career(character)
    known = frozenset(maneuver.slug for maneuver in career.martial)
    return Teacher(character.name, career.learner, character, known)
