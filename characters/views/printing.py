"""A character's cards and sheets."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from characters.access import PLAY, character_view
from characters.models import Character
from characters.operations.edits import Edit
from characters.printing import CharacterPrintForm, is_printed_for_its_player
from maneuvers.printing import responses
from maneuvers.printing.forms import Printable


@character_view(PLAY)
@require_safe
def print_page(request: HttpRequest, character: Character) -> HttpResponse:
    return responses.page(request, CharacterPrintForm(request, character))


@character_view(PLAY)
def pdf(request: HttpRequest, character: Character, what: str) -> HttpResponse:
    form = CharacterPrintForm(request, character)
    if request.method == "POST":
        return record_printing(request, form.printables()[what], [character])
    return responses.file(request, form, form.printables()[what])


def record_printing(
    request: HttpRequest, printable: Printable, characters: Iterable[Character]
) -> HttpResponse:
    """Write in the characters' histories that a referee printed them, and redirect to the PDF."""
    for character in characters if printable.personal else ():
        if is_printed_for_its_player(request.user, character):
            Edit(character, request.user, decides=True).record(f"Printed: {printable.label}")
    choices = request.POST.copy()
    choices.pop("csrfmiddlewaretoken", None)
    return redirect(f"{printable.url}?{choices.urlencode()}")
