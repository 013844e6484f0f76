"""A print page, and the files that it offers."""

import re
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.http import content_disposition_header

from maneuvers.htmx import is_htmx
from maneuvers.printing import typesetter
from maneuvers.printing.documents import Document
from maneuvers.printing.forms import Printable, PrintForm
from maneuvers.printing.glyphs import unprintable
from maneuvers.rules.refusals import Refusal

RETRY_SECONDS = "3"

_NOT_IN_FILE_NAMES = re.compile(r'[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069/\\:*?"<>|]+')


def page(
    request: HttpRequest, form: PrintForm, failed: Printable | None = None, problem: str = ""
) -> HttpResponse:
    """The print page or, for htmx, its preview. `failed` is a PDF that could not be made."""
    printables = form.printables()
    shown = failed or printables.get(request.GET.get("preview", ""), printables["cards"])
    context: dict[str, Any] = {"form": form, "printables": printables, "shown": shown}
    if form.is_valid():
        context |= {"problem": problem} if problem else _preview(form, printables, shown)
    template = "printing/preview.html" if is_htmx(request) else form.page_template
    response = render(request, template, {**form.page_context(), **context})
    patch_vary_headers(response, ["HX-Request"])
    if form.is_valid():
        form.remember(response)
    return response


def file(request: HttpRequest, form: PrintForm, printable: Printable) -> HttpResponse:
    """The PDF or, with `?format=png`, its first page. Failing that, the page, saying why."""
    if not form.is_valid():
        return _refused(request, form, printable)
    try:
        document = form.document(printable)
        if request.GET.get("format") == "png":
            return _unshared(typesetter.first_page(document), "image/png")
        response = pdf(document)
    except typesetter.Busy as busy:
        response = render(
            request, "printing/busy.html", {"busy": busy}, status=HTTPStatus.SERVICE_UNAVAILABLE
        )
        response["Retry-After"] = response["Refresh"] = RETRY_SECONDS
        return response
    except Refusal as refusal:
        return _refused(request, form, printable, refusal.message)
    form.remember(response)
    return response


def pdf(document: Document) -> HttpResponse:
    """A document as a PDF response. Refuses with `typesetter.Busy`, or for too much."""
    response = _unshared(typesetter.pdf(document), "application/pdf")
    name = file_name(document.title)
    response["Content-Disposition"] = str(content_disposition_header(False, f"{name}.pdf"))
    return response


def file_name(title: str) -> str:
    return _NOT_IN_FILE_NAMES.sub(" ", title).strip(" .")


def _unshared(content: bytes, content_type: str) -> HttpResponse:
    # These are compressed already, and naming an encoding stops GZipMiddleware doing it again.
    headers = {"Content-Encoding": "identity"}
    response = HttpResponse(content, content_type=content_type, headers=headers)
    patch_cache_control(response, private=True, no_cache=True)
    return response


def _preview(
    form: PrintForm, printables: Mapping[str, Printable], shown: Printable
) -> dict[str, Any]:
    documents = []
    for printable in printables.values():
        with suppress(Refusal):
            documents.append(form.document(printable))
    try:
        document = form.document(shown)
        typesetter.contents(document)  # The picture could not say that it is too much.
    except Refusal as refusal:
        return {"problem": refusal.message}
    address = f"{shown.url}?{form.query.urlencode()}"
    return {"address": address, "setup": document.setup, "unprintable": unprintable(documents)}


def _refused(
    request: HttpRequest, form: PrintForm, printable: Printable, problem: str = ""
) -> HttpResponse:
    response = page(request, form, printable, problem)
    response.status_code = HTTPStatus.UNPROCESSABLE_ENTITY
    return response
