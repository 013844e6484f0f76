"""Who may do what with a character. Backends answer; a campaign's speaks for its members."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, cast

from django.contrib.auth.backends import BaseBackend
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import F, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control

from characters.models import Character

VIEW = "characters.view"  # The sheet, without its notes, and the rolls.
PLAY = "characters.play"  # Read the notes, roll, take wounds, heal and print.
EDIT = "characters.edit"  # Change the sheet, pick, learn, teach, export, hire and retire.
OWN = "characters.own"  # Copy, archive, delete, join and leave.
REFEREE = "characters.referee"  # Approve and grant. Outside a campaign, the owner does.

# The lines of history and the rolls that a character's present campaign may read.
OF_NO_OTHER_CAMPAIGN = Q(party=F("character__party")) | Q(party=F("character__own_party"))

P = ParamSpec("P")
# The site's user model lives in a higher layer, so here a user is just what Django promises.
User = Any


def permissions(user: User, character: Character) -> set[str]:
    """The user's permissions on a character. Unlike `has_perm`, a superuser gets no more."""
    return set(user.get_all_permissions(character))


def past_shown_to(user: User, character: Character) -> Q:
    """A filter for a character's history or rolls. Only its owner sees its other campaigns'."""
    return Q() if character.owner_id == user.pk else OF_NO_OTHER_CAMPAIGN


class OwnerBackend(BaseBackend):
    def get_user_permissions(self, user_obj: User, obj: Any = None) -> set[str]:
        if not isinstance(obj, Character) or user_obj.pk not in obj.player_ids:
            return set()
        if obj.owner_id == user_obj.pk:
            return {VIEW, PLAY, EDIT, OWN, REFEREE} if obj.party.alone else {VIEW, PLAY, EDIT, OWN}
        if obj.owner_id is None and obj.serves and obj.serves.owner_id == user_obj.pk:
            return {VIEW, PLAY, EDIT}  # Their retainer, which has no player of its own.
        return {VIEW, PLAY}  # A loan, or another player's character in their service.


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
