"""The play page, where a character rolls."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters.access import PLAY, character_view
from characters.careers import Career
from characters.logs import CharacterLog, entry_of
from characters.models import Character, Roll
from characters.rollers import roller_for, targets_for
from characters.switcher import company_of, switchable
from maneuvers.fields import read_id
from maneuvers.htmx import is_htmx
from maneuvers.roller.replies import Reply, reply_to, updates_with_address


@character_view(PLAY)
def play(request: HttpRequest, character: Character) -> HttpResponse:
    career = Career(character)
    wanted = request.POST.get("target", request.GET.get("target"))
    # A roll that names no target has no use for the list.
    company = company_of(character, request.user) if wanted or not is_htmx(request) else []
    targets = targets_for(character, company)
    target = next((each for each in targets if str(each.pk) == wanted), None)
    log = CharacterLog(character, request.user, target)
    roller = roller_for(career, log.policy, targets, target)
    if request.method == "POST":
        reply = reply_to(roller, log, request.POST)
        if is_htmx(request):
            return updates_with_address(request, reply)
    else:
        reply = Reply(roller.given({"offer": request.GET.get("offer", "")}))

    rolls = log.latest()
    waiting = _waiting(rolls, character)
    # A reload must not lose the choice that the last roll is waiting for.
    resumed = [roll for roll in rolls[:1] if roll in waiting]
    if earlier := read_id(request.GET.get("after", "")):
        resumed = _waiting(list(log.rolls().filter(pk=earlier, next=None)), character) or resumed
    if resumed and not reply.entry:
        reply.show(entry_of(resumed[0]))
    context = {
        "character": character,
        "reply": reply,
        "rolls": rolls,
        "waiting": waiting,
        "switchable": switchable(character, request.user, company),
    }
    return render(request, "characters/play.html", context)


def _waiting(rolls: list[Roll], character: Character) -> list[Roll]:
    """Those that offer steps, less any that another of them has answered."""
    answered = {roll.after_id for roll in rolls}
    here = (roll for roll in rolls if roll.party_id == character.party_id)
    return [roll for roll in here if roll.shown.outcome.steps and roll.pk not in answered]
