"""What anyone can print, with no account."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from maneuvers.printing import responses
from maneuvers.printing.forms import AlignmentForm, PrintForm
from maneuvers.rules.standard import STANDARD


@require_safe
def print_page(request: HttpRequest) -> HttpResponse:
    return responses.page(request, PrintForm(request, STANDARD))


@require_safe
def pdf(request: HttpRequest, what: str) -> HttpResponse:
    form = PrintForm(request, STANDARD)
    return responses.file(request, form, form.printables()[what])


@require_safe
def alignment(request: HttpRequest) -> HttpResponse:
    form = AlignmentForm(request, STANDARD)
    return responses.file(request, form, form.test_page())
