"""Who may sign up. TILTYARD_SIGNUP says whether it takes an invitation."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.core import signing
from django.http import HttpRequest
from django.urls import Resolver404, resolve, reverse

from campaign.members.models import Campaign
from characters.models import Character

HOSTS_INVITATION_LASTS = timedelta(days=7)
_SALT = "campaign.accounts.invitations"


def may_sign_up(request: HttpRequest) -> bool:
    if settings.SIGNUP == "invitation":
        going_to = request.POST.get("next") or request.GET.get("next", "")
        return _is_the_hosts(request.GET.get("invitation", "")) or _is_a_referees(going_to)
    return bool(settings.SIGNUP == "open")


def hosts_invitation() -> str:
    return f"{reverse('account_signup')}?invitation={signing.dumps(1, salt=_SALT)}"


def _is_the_hosts(token: str) -> bool:
    try:
        return bool(signing.loads(token, salt=_SALT, max_age=HOSTS_INVITATION_LASTS))
    except signing.BadSignature:
        return False


def _is_a_referees(link: str) -> bool:
    """Whether this is a live link to join a campaign, or to claim a character in one."""
    try:
        match = resolve(urlsplit(link).path)
    except (Resolver404, ValueError):
        return False
    if match.url_name == "join":
        return Campaign.objects.filter(invitation=match.kwargs["invitation"]).exists()
    return (
        match.url_name == "claim"
        and Character.objects.filter(claim=match.kwargs["secret"]).exists()
    )
