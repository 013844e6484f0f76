from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from characters.models.characters import Character
from characters.models.parties import Party


class Event(models.Model):
    """A line of a character's history: who changed what."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="events")
    # Where it happened, which says who may read it. Empty once that campaign is deleted.
    party = models.ForeignKey(Party, models.SET_NULL, null=True, blank=True, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    as_referee = models.BooleanField(default=False)
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.pk is None:
            self.party_id = self.character.party_id
        super().save(*args, **kwargs)
