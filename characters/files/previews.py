"""Holding what a preview showed, and then saving exactly that."""

import hashlib
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from characters.locks import lock_user
from characters.models import Preview
from maneuvers.rules import caps
from maneuvers.rules.refusals import Refusal

Content = TypeVar("Content")

HELD_FOR = timedelta(hours=1)


def hold(request: HttpRequest, form: forms.Form, content: bytes) -> str:
    """Store a preview, and give its Save button's value, good while `form` is left as it is."""
    user, packed = request.user.pk, zlib.compress(content, 1)
    Preview.objects.filter(at__lt=timezone.now() - HELD_FOR).delete()
    with _as_its_user(request):
        token = Preview.objects.create(user_id=user, page=request.path, content=packed).token
    theirs = Preview.objects.filter(user=user).order_by("-pk").values("pk")
    most = caps.PREVIEWS_A_USER if user else caps.PREVIEWS_OF_VISITORS
    Preview.objects.filter(pk__in=theirs[most:]).delete()
    return f"{token}:{_digest(form.data)}"


def save(
    request: HttpRequest, read: Callable[[bytes], Content], store: Callable[[Content], str]
) -> HttpResponse | None:
    """If Save was pressed, save wholly and once, and go to the address that `store` gives.

    Failing that the page is shown again, since the button also posts whatever was typed.
    """
    if "save" not in request.POST:
        return None
    token, _, previewed = request.POST["save"].replace("\0", "").partition(":")
    held = Preview.objects.filter(token=token, page=request.path, at__gt=timezone.now() - HELD_FOR)
    unsaved = held.filter(saved_as="")
    try:
        if request.FILES or previewed != _digest(request.POST):
            raise Refusal("changed", "You changed something, so look over the new preview.")
        if preview := unsaved.first():
            content = read(zlib.decompress(preview.content))  # Slow, so nothing is locked yet.
            with _as_its_user(request):
                if unsaved.update(content=b""):  # A second tap waits here, and then finds none.
                    Preview.objects.filter(pk=preview.pk).update(saved_as=store(content))
        if saved := held.first():
            return redirect(saved.saved_as)
        raise Refusal("expired", "That preview was too old.")
    except Refusal as refusal:
        messages.error(request, f"Nothing was saved. {refusal}")
        return None


@contextmanager
def _as_its_user(request: HttpRequest) -> Iterator[None]:
    with transaction.atomic():
        if request.user.pk:
            lock_user(request.user)
        yield


def _digest(data: Mapping[str, Any]) -> str:
    """A hash of a form's data, less line endings and empty boxes, which a browser may change."""
    names = sorted(data.keys() - {"csrfmiddlewaretoken", "save"})
    typed = [(name, lines) for name in names if (lines := data[name].splitlines())]
    return hashlib.sha256(repr(typed).encode()).hexdigest()[:16]
