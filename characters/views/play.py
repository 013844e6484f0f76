"""The play page, where a character rolls."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters.access import PLAY, character_view
from characters.careers import Career
from characters.models import Character, Roll
from characters.operations.injuries import recover_from
from characters.operations.rolls import CharacterLog, entry_of
from characters.rollers import roller_for, targets_for
from characters.stables import company_of, stable
from maneuvers.fields import read_id
from maneuvers.htmx import is_htmx
from maneuvers.roller.turns import UPDATES, Turn, take_turn


@character_view(PLAY)
def play(request: HttpRequest, character: Character) -> HttpResponse:
    career = Career(character)
    wanted = request.GET.get("target")
    # A roll that names no target has no use for the list.
    company = company_of(character, request.user) if wanted or not is_htmx(request) else []
    targets = targets_for(character, company)
    target = next((each for each in targets if str(each.pk) == wanted), None)
    roller = roller_for(career, target)
    log = CharacterLog(character, request.user, target, request.POST)
    if request.method == "POST":
        turn = take_turn(roller, log, request.POST)
        if is_htmx(request):
            return render(request, UPDATES, {"turn": turn, "log": log})
    else:
        turn = Turn(roller.given({"offer": request.GET.get("offer", "")}))

    rolls = log.latest()
    waiting = _waiting(rolls, character)
    # A reload must not lose the choice that the last roll is waiting for.
    resumed = [roll for roll in rolls[:1] if roll in waiting]
    if earlier := read_id(request.GET.get("after", "")):
        resumed = _waiting(list(log.rolls().filter(pk=earlier, next=None)), character) or resumed
    if resumed and not turn.entry:
        turn.show(entry_of(resumed[0]))
    context = {
        "character": character,
        "turn": turn,
        "log": log,
        "rolls": rolls,
        "waiting": waiting,
        "stable": stable(character, request.user, company),
        "targets": targets,
        "target": target,
    }
    return render(request, "characters/play.html", context)


def _waiting(rolls: list[Roll], character: Character) -> list[Roll]:
    """Those that offer steps, less any that another of them has answered."""
    answered = {roll.after_id for roll in rolls}
    here = (roll for roll in rolls if roll.party_id == character.party_id)
    return [roll for roll in here if roll.shown.outcome.steps and roll.pk not in answered]


@character_view(PLAY)
@require_POST
def recover(request: HttpRequest, character: Character) -> HttpResponse:
    recover_from(character, request.user, request.POST.get("injury", ""))
    return redirect(character)
