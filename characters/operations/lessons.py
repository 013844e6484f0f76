"""Asking a teacher, and rolling the lessons."""

from characters.access import EDIT, User, permissions
from characters.descriptions import describe, describe_course
from characters.locks import check_present
from characters.models import Character, Course, Lesson, Proposal
from characters.operations.edits import editing
from characters.operations.proposals import find, propose, settle, start_today
from characters.operations.rolls import keep_roll
from characters.teachers import Teacher, next_lesson_day, teacher_of
from maneuvers.rules.dice import Cup
from maneuvers.rules.lessons import forecast_lesson, roll_lesson
from maneuvers.rules.narration import Narrator
from maneuvers.rules.refusals import Refusal

Kind = Proposal.Kind


def ask_for_course(student: Character, user: User, slug: str, teacher: Teacher) -> None:
    with editing(student, user) as edit:
        career = edit.career()
        name = career.rulebook.maneuver(slug).name
        brought = any(p.already_learned and p.subject == slug for p in career.pending)
        if career.knows(slug) or brought:
            raise Refusal("already_known", f"{student} already knows {name}.")
        if sheet := teacher.character:
            check_present(sheet, student.party_id)
        # The student's player reads the name, in the lessons and in the history.
        hidden = sheet and sheet.is_npc and sheet.reveal == Character.Reveal.NOTHING
        course = Course(
            maneuver=slug,
            teacher=sheet,
            teacher_name="a stranger" if hidden and not student.is_npc else teacher.name,
            teacher_cog_modifier=teacher.learner.cog_modifier,
            teacher_martial_levels=teacher.learner.martial_levels,
            first_day=edit.character.party.game_day,
        )
        must_agree = sheet and not sheet.is_npc and EDIT not in permissions(user, sheet)
        propose(edit, Kind.COURSE, slug, course.columns(), asks=sheet if must_agree else None)


def answer_student(teacher: Character, user: User, proposal_id: int, *, agrees: bool) -> None:
    if teacher.absence:
        raise Refusal("no_teacher", f"{teacher} is {teacher.absence}, and teaches nobody.")
    asked = teacher.asked_to_teach.teachable().filter(pk=proposal_id).first()
    if asked is None:
        raise Refusal("already_settled", "That student has been answered, or has stopped asking.")
    with editing(asked.character, user) as edit:
        proposal = find(edit, proposal_id, asks=teacher)
        start_today(proposal, edit.character.party)
        if not agrees:
            proposal.returned, proposal.note = True, f"{teacher} will not teach this."
        proposal.save()
        edit.record(f"{'Agreed to' if agrees else 'Declined'}: {describe(edit.career(), proposal)}")
        settle(edit)


def take_lesson(student: Character, user: User, slug: str, *, day: int, cup: Cup) -> Lesson:
    """Roll the lesson of `day`. Asking for the same day again gives the lesson already rolled."""
    with editing(student, user) as edit:
        character, career = edit.character, edit.career()
        lessons = character.lessons.filter(party=character.party)
        if taken := lessons.filter(maneuver=slug, day=day).first():
            return taken
        course = next((c for c in career.courses if c.maneuver == slug), None)
        if course is None or career.knows(slug):
            raise Refusal("no_course", "There are no lessons to take in that. Choose a teacher.")
        if day != next_lesson_day(character.party, course, list(lessons)):
            raise Refusal("wait_a_day", "There is no lesson to take until the next game day.")

        teacher, name = teacher_of(course).learner, career.rulebook.maneuver(slug).name
        outcome = roll_lesson(teacher, career.learner, cup, name)
        title = f"Lesson in {name}, day {day}"
        forecast = forecast_lesson(teacher, career.learner)
        record = Narrator(character.name).record(title, forecast, outcome)
        roll = keep_roll(character, user, record)
        if outcome.success:
            course.learned = True
            course.save()
            character.proposals.filter(kind=Kind.COURSE, subject=slug).delete()
        verb = "Learned" if outcome.success else "Failed to learn"
        edit.record(f"{verb} {name} from {course.teacher_name} on day {day}")
        return character.lessons.create(party=character.party, maneuver=slug, day=day, roll=roll)


def give_up(student: Character, user: User, slug: str) -> None:
    """Stop a course. The days already used stay used."""
    with editing(student, user) as edit:
        for course in edit.character.courses.filter(maneuver=slug, learned=False):
            edit.record(f"Gave up: {describe_course(student.rulebook, course)}")
            course.delete()
