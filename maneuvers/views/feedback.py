"""Telling the player why something was not done."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme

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
    """Put a refusal on a form, at its code's field if it has one. The block ends there."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(by_code.get(refusal.code, field), refusal.message)


def ask_again(
    request: HttpRequest, form: forms.Form, heading: str, button: str, came_from: str
) -> HttpResponse:
    """A page for a small form that sat on some other page, with its errors and what was typed."""
    context = {"form": form, "heading": heading, "button": button, "came_from": came_from}
    return render(request, "ask_again.html", context)


@contextmanager
def faults_on(form: forms.Form) -> Iterator[None]:
    """Like `refusals_on`, with a line for each of a file's faults."""
    try:
        yield
    except Refusal as refusal:
        for fault in refusal.each if isinstance(refusal, Faults) else [refusal]:
            form.add_error(None, fault.message)


def valid(form: forms.Form) -> dict[str, Any]:
    """The data of a form that has no page of its own to show errors on."""
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise Refusal("bad_input", f"{form[name].label}: {errors[0]}")
    return form.cleaned_data


def back(request: HttpRequest, default: str) -> str:
    """The page that a button asks to return to, if it is one of ours."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if ours else default
