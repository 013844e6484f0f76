"""Getting over what a fight left on the sheet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.access import PLAY, character_view
from characters.models import Character
from characters.operations.injuries import recover_from


@character_view(PLAY)
@require_POST
def recover(request: HttpRequest, character: Character) -> HttpResponse:
    recover_from(character, request.user, request.POST.get("injury", ""))
    return redirect(character)
