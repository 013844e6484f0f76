from typing import Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Q, Subquery

from characters.models.advances import Grant, Pick
from characters.models.characters import Character
from characters.models.lessons import Lesson
from maneuvers.rules import advancement, limits


class ProposalQuerySet(models.QuerySet["Proposal"]):
    def leading(self) -> Self:
        """The proposals that a referee's queue counts. The rest go with these, or are plans."""
        on_its_own = Q(character__admitted=True, due_at_level__lte=F("character__level"))
        return self.in_play().filter(Q(kind=Proposal.Kind.ADMISSION) | on_its_own, returned=False)

    def in_play(self) -> Self:
        return self.filter(character__archived=False, character__fate=Character.Fate.ALIVE)

    def teachable(self) -> Self:
        """The requests for lessons whose teacher and student are both in play."""
        return self.in_play().filter(asks__archived=False, asks__fate=Character.Fate.ALIVE)

    def with_lessons_in(self, party: int) -> Self:
        """Adds the day of the student's last lesson there in each subject, and how it went."""
        same = {"character": OuterRef("character"), "maneuver": OuterRef("subject")}
        lessons = Lesson.objects.filter(party=party, **same)
        last = lessons.filter(day=OuterRef("last_lesson_day"))
        return self.annotate(
            last_lesson_day=Subquery(lessons.values("day")[:1]),
            last_lesson_passed=Exists(last.filter(roll__data__outcome__success=True)),
        )


class Proposal(models.Model):
    """Something asked for and not yet approved.

    A changed proposal is a new row, so a referee can only ever approve what was on the page.
    `details` holds the columns of the row that approval makes, or a SheetChange,
    so a migration that renames such a column must rename the key here too.
    """

    class Kind(models.TextChoices):
        ADMISSION = "admission"
        SHEET = "sheet"
        GRANT = "grant"
        PICK = "pick"
        COURSE = "course"

    character = models.ForeignKey(Character, models.CASCADE, related_name="proposals")
    kind = models.CharField(max_length=10, choices=Kind)
    subject = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    details = models.JSONField(default=dict, blank=True)
    due_at_level = models.PositiveSmallIntegerField(default=0, help_text="Until then, a plan.")
    asks = models.ForeignKey(
        Character,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="asked_to_teach",
        help_text="A teacher whose player has yet to agree.",
    )
    returned = models.BooleanField(default=False)
    note = models.CharField(max_length=limits.REASON_LENGTH, blank=True)

    # From `with_lessons_in`.
    last_lesson_day: int | None
    last_lesson_passed: bool

    objects = ProposalQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["character", "kind", "subject"], name="one_proposal_a_subject"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.subject}"

    @property
    def pick(self) -> advancement.Pick:
        return Pick(**self.details).pick

    @property
    def step(self) -> str:
        """The maneuver that this asks to be granted a step in, if that is what it asks."""
        is_a_step = self.kind == self.Kind.GRANT and self.details["kind"] == Grant.Kind.STEP
        return self.details["maneuver"] if is_a_step else ""

    @property
    def already_learned(self) -> bool:
        """Whether this brings a martial maneuver that was learned somewhere else."""
        return self.kind == self.Kind.COURSE and self.details["learned"]
