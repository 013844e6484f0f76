"""Taking out a campaign, its party or an account's data, and the schemas of the files."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from campaign.files.accounts import archive_of
from campaign.files.exporting import export
from campaign.files.format import CampaignFile
from campaign.members.access import referee_view
from campaign.members.models import Member
from characters.careers import Career
from characters.files.format import CharacterFile
from characters.files.rosters import write_roster
from characters.files.uploads import download
from maneuvers.rules import limits

SCHEMAS: dict[str, type[BaseModel]] = {"character": CharacterFile, "campaign": CampaignFile}


@referee_view
@require_safe
def ways_out(request: HttpRequest, member: Member) -> HttpResponse:
    context = {"most": limits.CAMPAIGN_FILE_BYTES // 10**6}
    return render(request, "files/ways_out.html", context)


@referee_view
@require_safe
def export_campaign(request: HttpRequest, member: Member) -> HttpResponse:
    content = export(member.campaign, with_log=request.GET.get("log") != "no")
    return download(content, "application/json", str(member.campaign), "json")


@referee_view
@require_safe
def export_roster(request: HttpRequest, member: Member) -> HttpResponse:
    playing = member.campaign.party.characters.active().filter(is_npc=False).with_careers()
    content = write_roster(Career(character) for character in playing)
    return download(content, "text/csv; charset=utf-8", str(member.campaign), "csv")


@login_required
@require_safe
def export_account(request: HttpRequest) -> HttpResponse:
    user = request.user
    return download(archive_of(user), "application/zip", f"Tiltyard {user}", "zip")


@require_safe
def schema(request: HttpRequest, kind: str) -> HttpResponse:
    if kind not in SCHEMAS:
        raise Http404
    described = {"$schema": GenerateJsonSchema.schema_dialect, **SCHEMAS[kind].model_json_schema()}
    return JsonResponse(described, json_dumps_params={"indent": 1})
