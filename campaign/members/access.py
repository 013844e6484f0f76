"""What membership of a campaign allows. To everyone else a campaign does not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.backends import BaseBackend
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.views.decorators.cache import cache_control

from campaign.members.models import Member
from characters.access import EDIT, OWN, PLAY, REFEREE, VIEW, User
from characters.guests import has_account
from characters.models import Character

View = Callable[..., HttpResponseBase]


def memberships(user: User) -> dict[int, Member]:
    """The user's memberships, by campaign id (which is its party's). Read once a request."""
    if not user.is_authenticated:
        return {}
    if not hasattr(user, "_memberships"):
        members = user.memberships.select_related("campaign__party__house_rules")
        user._memberships = {member.campaign_id: member for member in members}
    return dict(user._memberships)


def forget_memberships(user: User) -> None:
    if hasattr(user, "_memberships"):
        del user._memberships


class MemberBackend(BaseBackend):
    def get_user_permissions(self, user_obj: User, obj: Any = None) -> set[str]:
        member = isinstance(obj, Character) and memberships(user_obj).get(obj.party_id)
        if not member:
            return set()
        if member.is_referee:
            return {VIEW, PLAY, EDIT, REFEREE} | (set() if obj.owner_id else {OWN})
        return set() if obj.is_npc else {VIEW}


def member_view(view: View, *, referees_only: bool = False) -> View:
    """Give a view the reader's membership of the campaign that the address names."""

    @cache_control(private=True, no_cache=True)
    @wraps(view)
    def guarded(request: HttpRequest, pk: int, **kwargs: Any) -> HttpResponseBase:
        member = memberships(request.user).get(pk)
        if member is None and not has_account(request.user):  # A guest has only a demo.
            return redirect_to_login(request.get_full_path())
        if member is None:
            raise Http404
        if referees_only and not member.is_referee:
            raise PermissionDenied
        request.member = member  # type: ignore[attr-defined]
        return view(request, member, **kwargs)

    return guarded


def referee_view(view: View) -> View:
    return member_view(view, referees_only=True)


def membership(request: HttpRequest) -> dict[str, object]:
    """The context processor that gives a `member_view`'s templates `member` and `campaign`."""
    member = getattr(request, "member", None)
    return {"member": member, "campaign": member.campaign} if member else {}
