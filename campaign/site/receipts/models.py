import zlib
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.http import HttpResponse, HttpResponseRedirect
from django.utils import timezone

from maneuvers.htmx import BODY_OPTIONAL


class Receipt(models.Model):
    """The proof that one tap has been acted on, with the answer that it got."""

    KEPT_FOR = timedelta(days=7)
    MOST_A_USER = 200
    LARGEST_BODY = 32 * 1024  # Compressed.

    key = models.CharField(primary_key=True, max_length=40)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)
    signed_in = models.CharField(
        max_length=40, blank=True, help_text="The browser that the tap signed in, if it did."
    )
    status = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Once answered.")
    headers = models.JSONField(default=dict)
    body = models.BinaryField(default=b"")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.key

    def record(self, response: HttpResponse) -> None:
        self.status, self.headers = response.status_code, dict(response.headers)
        self.body = zlib.compress(b"" if BODY_OPTIONAL in response else response.content)

    def response(self) -> HttpResponse:
        if onward := self.headers.get("Location"):
            return HttpResponseRedirect(onward, status=self.status)
        return HttpResponse(zlib.decompress(self.body), status=self.status, headers=self.headers)
