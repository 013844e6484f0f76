from django.db import models
from django.utils import timezone

from campaign.members.models import Campaign
from characters.models import Character


class Award(models.Model):
    """What a referee entered after one game, kept so that it can be undone."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="awards")
    xp = models.PositiveIntegerField()
    days = models.PositiveSmallIntegerField()
    undone = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.xp:,} XP"


class Share(models.Model):
    """One character's part of an award. `changes` maps each other entry to [before, after]."""

    award = models.ForeignKey(Award, models.CASCADE, related_name="shares")
    character = models.ForeignKey(Character, models.CASCADE, related_name="shares")
    xp = models.PositiveIntegerField()
    changes = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.character} {self.xp:,}"
