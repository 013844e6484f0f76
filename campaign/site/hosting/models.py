from django.db import models


class Tally(models.Model):
    """How often somebody has done something lately.

    The rows are made with the database and reused, so no request adds one and the table never
    grows. A hash chooses the row. If two tallies want the same one, the newcomer takes it.
    """

    ROWS = 2048

    id = models.PositiveSmallIntegerField(primary_key=True)
    whose = models.CharField(max_length=16, blank=True)
    count = models.PositiveIntegerField(default=0)
    until = models.FloatField(default=0, help_text="Unix time.")

    def __str__(self) -> str:
        return f"{self.whose}: {self.count}"
