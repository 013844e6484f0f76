"""Uploading and downloading files."""

from collections.abc import Callable
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO, Any, TypeVar

from django import forms
from django.core.files.uploadhandler import TemporaryFileUploadHandler
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.utils.cache import patch_cache_control
from django.utils.http import content_disposition_header

from maneuvers.printing.responses import file_name
from maneuvers.rules import limits

Response = TypeVar("Response", bound=HttpResponseBase)


class CappedUploads(TemporaryFileUploadHandler):
    """Past the largest limit a file is only measured, so that it cannot fill the disk."""

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        if start <= limits.CAMPAIGN_FILE_BYTES:
            super().receive_data_chunk(raw_data, start)


class UploadField(forms.FileField):
    """Gives a file's bytes. One that is too large is refused unread, and by a script unsent."""

    def __init__(self, most: int, accept: str, **kwargs: Any) -> None:
        self.most = most
        self.too_large = f"This file is too large. It can be {most // 10**6} MB at most."
        attrs = {"accept": accept, "data-most-bytes": most, "data-too-large": self.too_large}
        super().__init__(widget=forms.FileInput(attrs), **kwargs)

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        upload = super().clean(data, initial)
        if upload and upload.size > self.most:
            raise forms.ValidationError(self.too_large, "too_large")
        return bytes(upload.read()) if upload else None


def download(content: bytes, content_type: str, title: str, ending: str) -> HttpResponse:
    return _attached(HttpResponse(content, content_type=content_type), title, ending)


def large_download(
    write: Callable[[IO[bytes]], None], content_type: str, title: str, ending: str
) -> FileResponse:
    """What `write` makes, by way of the disk: a slow reader then holds no memory or snapshot."""
    with ExitStack() as unless_sent:
        file = unless_sent.enter_context(TemporaryFile())
        write(file)
        file.seek(0)
        unless_sent.pop_all()  # The response closes it.
    return _attached(FileResponse(file, content_type=content_type), title, ending)


def _attached(response: Response, title: str, ending: str) -> Response:
    name = f"{file_name(title) or 'Tiltyard'}.{ending}"
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    patch_cache_control(response, private=True, no_cache=True)
    return response
