"""Every POST is acted on once, and a repeat gets the first answer. Views do nothing for this.

A receipt is written just before the view's first write, in the same transaction, so neither is
stored without the other. A request that writes nothing leaves no receipt, and can run again.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.db import DatabaseError, IntegrityError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from campaign.site.receipts.keys import browser_key, tap_key
from campaign.site.receipts.models import Receipt
from maneuvers.htmx import is_htmx

WAITS = 20  # Tenths of a second that a repeat waits for the first answer.
LONGEST_REQUEST = timedelta(minutes=2)
SIGNS_IN_FOR = timedelta(hours=1)


class Repeated(Exception):
    """Another request has the receipt for this tap."""


class Tap:
    """One POST, watching the database for its view's first write."""

    key = browser = ""
    wrote = False

    def __call__(self, execute: Callable[..., Any], sql: str, *more: Any) -> Any:
        if self.key and not self.wrote and sql.startswith(("INSERT", "UPDATE", "DELETE")):
            self.wrote = True
            try:
                Receipt.objects.create(key=self.key)
            except IntegrityError:
                self.wrote = False
                raise Repeated from None
        return execute(sql, *more)


class OnlyOnce:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST":
            return self.get_response(request)
        tap = request.META["tiltyard.tap"] = Tap()
        with connection.execute_wrapper(tap):
            response = self.get_response(request)
        if tap.wrote:
            with suppress(DatabaseError):  # The tap has counted, and its answer must still go out.
                _keep(request, tap, response)
        elif tap.key and response.status_code < HTTPStatus.INTERNAL_SERVER_ERROR:
            # Its twin may have got in first, and left this one nothing to do but refuse.
            return _first_answer(request, tap) or response
        return response

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        """This comes after the CSRF check and the rate limits, so their writes do not count."""
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return None
        tap = request.META["tiltyard.tap"]
        tap.key, tap.browser = tap_key(request), browser_key(request)
        repeated = tap.key and Receipt.objects.filter(key=tap.key).exists()
        return _in_place_of_the_view() if repeated else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _in_place_of_the_view() if isinstance(error, Repeated) else None


def _in_place_of_the_view() -> HttpResponse:
    """`__call__` sends the first answer instead. If that has gone meanwhile, a script retries."""
    return HttpResponse(status=HTTPStatus.CONFLICT)


def _keep(request: HttpRequest, tap: Tap, response: HttpResponseBase) -> None:
    claimed = Receipt.objects.filter(key=tap.key)
    if response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
        claimed.update(status=response.status_code)
        return
    receipt = Receipt(tap.key, user_id=request.user.pk)
    if request.user.is_authenticated and browser_key(request) != tap.browser:
        receipt.signed_in = tap.browser
    if isinstance(response, HttpResponse) and _is_a_page(response):
        receipt.record(response)
    # A download, a long preview or a refusal to serve has changed nothing, so it may run again.
    if receipt.status is None or len(receipt.body) > Receipt.LARGEST_BODY:
        claimed.delete()
        return
    receipt.save()
    if receipt.user_id:
        theirs = Receipt.objects.filter(user=receipt.user_id).order_by("-at")
        Receipt.objects.filter(key__in=theirs.values("key")[Receipt.MOST_A_USER :]).delete()


def _is_a_page(response: HttpResponse) -> bool:
    served = response.status_code < HTTPStatus.BAD_REQUEST
    return served and response.get("Content-Type", "").startswith("text/html")


def _first_answer(request: HttpRequest, tap: Tap) -> HttpResponse | None:
    """What the tap was first answered, or None if it has written nothing."""
    for _ in range(WAITS):
        receipt = Receipt.objects.filter(key=tap.key).first()
        if receipt is None:
            return None
        age = timezone.now() - receipt.at
        if receipt.status or age > LONGEST_REQUEST:
            break
        time.sleep(0.1)
    else:
        return _unanswered(request, HTTPStatus.CONFLICT)
    if not receipt.status or receipt.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return _unanswered(request, HTTPStatus.INTERNAL_SERVER_ERROR)

    user = receipt.user
    if user and user.is_active and receipt.signed_in == tap.browser and age < SIGNS_IN_FOR:
        # The cookie was lost with the answer, and a guest has no other way in.
        login(request, user, backend=settings.AUTHENTICATION_BACKENDS[0])
    if receipt.user_id != request.user.pk:
        return _unanswered(request, HTTPStatus.GONE)
    list(messages.get_messages(request))  # Whatever the view made of being asked twice.
    if not is_htmx(request):
        messages.info(request, "That had been sent already, so it counted once.")
    return receipt.response()


def _unanswered(request: HttpRequest, status: HTTPStatus) -> HttpResponse:
    return render(request, "sent_already.html", status=status)
