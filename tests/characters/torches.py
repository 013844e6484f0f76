"""A pytest plugin that adds a field to the sheet: a definition, a column, and nothing else."""

from django.db import models
from django.db.models.signals import class_prepared

from maneuvers.rules import sheets
from maneuvers.rules.fields import Number

sheets.FIELDS["torches"] = Number("Torches", 0, 20, default=0)


def add_the_column(sender, **signal):
    if sender._meta.label == "characters.Character":
        models.PositiveSmallIntegerField(default=0).contribute_to_class(sender, "torches")


class_prepared.connect(add_the_column)
