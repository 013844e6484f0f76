"""What views share: showing refusals and form errors, and going back to a page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import push_url

from maneuvers.rules.refusals import Faults, Refusal


@contextmanager
def refusals_shown(request: HttpRequest) -> Iterator[None]:
    """Put a refusal at the top of the next page. The rest of the block is skipped."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, refusal.message)


@contextmanager
def refusals_on(form: forms.Form, field: str | None = None, **by_code: str) -> Iterator[None]:
    """Put a refusal on a form, at its code's field if it has one. The block ends there.

    A form that has a `refuse` method places it itself. A file's faults get a line each.
    """
    try:
        yield
    except Refusal as refusal:
        for each in refusal.each if isinstance(refusal, Faults) else [refusal]:
            if hasattr(form, "refuse"):
                form.refuse(each)
            else:
                form.add_error(by_code.get(each.code, field), each.message)


def ask_again(
    request: HttpRequest, form: forms.Form, heading: str, button: str, came_from: str
) -> HttpResponse:
    """A page for a small form that sat on some other page, with its errors and what was typed."""
    context = {"form": form, "heading": heading, "button": button, "came_from": came_from}
    return render(request, "ask_again.html", context)


def valid(form: forms.Form) -> dict[str, Any]:
    """The data of a form that has no page of its own to show errors on."""
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise Refusal("bad_input", f"{form[name].label}: {errors[0]}")
    return form.cleaned_data


def onward(request: HttpRequest, url: str, page: Callable[[], HttpResponse]) -> HttpResponse:
    """Redirect to `url`. A script is sent that `page` at once, which saves it a round trip."""
    if "HX-Boosted" not in request.headers:
        return redirect(url)
    there_already = request.headers.get("HX-Current-URL") == request.build_absolute_uri(url)
    return push_url(page(), False if there_already else url)


def back(request: HttpRequest, default: str) -> str:
    """The page that a button asks to return to, if it is one of ours."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if ours else default
