"""Who may do what with a character. Backends answer; a campaign's speaks for its members."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, cast

from django.contrib.auth.backends import BaseBackend
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control

from characters.models import Character

VIEW = "characters.view"  # The sheet, without its notes, and the rolls.
PLAY = "characters.play"  # Edit, pick, roll and print.
OWN = "characters.own"  # Copy, archive, join and leave.
REFEREE = "characters.referee"  # Approve and grant. Outside a campaign, the owner does.

P = ParamSpec("P")
# The site's user model lives in a higher layer, so here a user is just what Django promises.
User = Any


def permissions(user: User, character: Character) -> set[str]:
    """The user's permissions on a character. Unlike `has_perm`, a superuser gets no more."""
    return set(user.get_all_permissions(character))


class OwnerBackend(BaseBackend):
    def get_user_permissions(self, user_obj: User, obj: Any = None) -> set[str]:
        if not isinstance(obj, Character) or user_obj.pk not in obj.player_ids:
            return set()
        if obj.owner_id != user_obj.pk:
            return {VIEW, PLAY}  # A loan, or the retainer of one of their characters.
        return {VIEW, PLAY, OWN, REFEREE} if obj.party.alone else {VIEW, PLAY, OWN}


def character_view(
    permission: str,
) -> Callable[[Callable[Concatenate[HttpRequest, Character, P], HttpResponse]], Callable[..., Any]]:
    """Give a view the character that the address names. To an outsider it does not exist."""

    def decorate(
        view: Callable[Concatenate[HttpRequest, Character, P], HttpResponse],
    ) -> Callable[..., Any]:
        @login_required
        @cache_control(private=True, no_cache=True)
        @wraps(view)
        def guarded(request: HttpRequest, pk: int, **kwargs: Any) -> HttpResponse:
            character = get_object_or_404(Character.objects.with_party(), pk=pk)
            allowed = permissions(request.user, character)
            if VIEW not in allowed:
                raise Http404
            if permission not in allowed:
                raise PermissionDenied
            return cast(Callable[..., HttpResponse], view)(request, character, **kwargs)

        return guarded

    return decorate
