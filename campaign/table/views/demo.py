from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.table.demo import demo_for
from characters.guests import user_or_guest
from maneuvers.views.feedback import refusals_shown


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    with refusals_shown(request):
        campaign = demo_for(user_or_guest(request))
        return redirect(campaign.fights.filter(over=False).first() or campaign)
    return redirect("account_login")
