"""The referee's pages for house rules: the overview, the rulings and the classes."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.house_rules.forms.classes import ClassForm
from campaign.house_rules.forms.rulings import RulingsForm
from campaign.house_rules.forms.skill_slots import SkillSlotsForm, usual_skill_slots
from campaign.house_rules.views.saving import UnseenConflicts, form_page, save, saved
from campaign.members.access import referee_view
from campaign.members.models import Member
from characters.models import Party
from maneuvers.rules.classes import CharacterClass
from maneuvers.rules.house.differences import differences
from maneuvers.rules.house.names import look_alikes
from maneuvers.rules.standard import STANDARD


@referee_view
@require_safe
def index(request: HttpRequest, member: Member) -> HttpResponse:
    book = member.campaign.party.rulebook
    context = {
        "rulebook": book,
        "differences": differences(STANDARD, book),
        "look_alikes": look_alikes(book),
    }
    return render(request, "house_rules/index.html", context)


@referee_view
def rulings(request: HttpRequest, member: Member) -> HttpResponse:
    form = RulingsForm(member.campaign.party, request.POST or None)
    return form_page(request, member, "rulings.html", form)


@referee_view
def skill_slots(request: HttpRequest, member: Member) -> HttpResponse:
    form = SkillSlotsForm(member.campaign.party.amendments, request.POST or None)
    return form_page(request, member, "skill_slots.html", form)


@referee_view
def new_class(request: HttpRequest, member: Member) -> HttpResponse:
    party = member.campaign.party
    copied = request.GET.get("copy", "")
    blank = CharacterClass("", "", (), usual_skill_slots(party.rulebook))
    model = _as_written(party, copied) if copied else blank
    form = ClassForm(party.amendments, "", model, request.POST or None)
    return form_page(request, member, "class.html", form)


@referee_view
def change_class(request: HttpRequest, member: Member, slug: str) -> HttpResponse:
    party = member.campaign.party
    if slug not in {*STANDARD.classes, *party.amendments.classes}:
        raise Http404
    model = _as_written(party, slug)
    form = ClassForm(party.amendments, slug, model, request.POST or None)
    restorable = model.house and slug in STANDARD.classes
    return form_page(request, member, "class.html", form, restorable=restorable)


def _as_written(party: Party, slug: str) -> CharacterClass:
    """A class with any slots and rows past its last level, so that saving it loses none."""
    entry = party.amendments.classes.get(slug)
    return entry.character_class(slug, uncut=True) if entry else party.rulebook.any_class(slug)


@referee_view
def restore(request: HttpRequest, member: Member, section: str, slug: str) -> HttpResponse:
    """Go back to a standard class or maneuver. Homebrew has none, and can only be switched off."""
    standard = (STANDARD.classes if section == "classes" else STANDARD.maneuvers).get(slug)
    if standard is None:
        raise Http404
    warning = None
    if request.method == "POST":
        try:
            save(request, member, lambda amendments: amendments.without(section, slug))
            return saved(request, member, f"{standard.name} is the standard one again.")
        except UnseenConflicts as conflicts:
            warning = conflicts
    return render(request, "house_rules/restore.html", {"standard": standard, "warning": warning})
