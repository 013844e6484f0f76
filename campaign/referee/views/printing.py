"""A campaign's print page and its PDFs."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.members.access import member_view, referee_view
from campaign.members.models import Member
from campaign.referee.printing import CampaignPrintForm
from characters.views.printing import record_printing
from maneuvers.printing import responses


@member_view
@require_safe
def print_page(request: HttpRequest, member: Member) -> HttpResponse:
    return responses.page(request, CampaignPrintForm(request, member))


def _pdf(request: HttpRequest, member: Member, what: str) -> HttpResponse:
    form = CampaignPrintForm(request, member)
    printable = form.printables()[what]
    if request.method == "POST":
        ticked = form.everyone.keys() & form.query.getlist("character")
        return record_printing(request, printable, [form.everyone[key] for key in ticked])
    return responses.file(request, form, printable)


members_pdf = member_view(_pdf)
referees_pdf = referee_view(_pdf)
