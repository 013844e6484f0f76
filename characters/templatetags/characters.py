from typing import Any

from django import template

from characters import access, descriptions
from characters.careers import Career
from characters.models import Character, Grant, Proposal
from characters.rule_conflicts import flags
from maneuvers.rules.rulebook import Rulebook

register = template.Library()
register.filter("flags", flags)


@register.simple_tag(takes_context=True)
def allowed(context: Any, character: Character) -> dict[str, bool]:
    """What the reader may do with a character, as `can.play`, `can.edit` and so on."""
    permissions = access.permissions(context["request"].user, character)
    return {permission.removeprefix("characters."): True for permission in permissions}


@register.filter
def described(proposal: Proposal, career: Career) -> str:
    return descriptions.describe(career, proposal)


@register.filter
def granted(grant: Grant, rulebook: Rulebook) -> str:
    return descriptions.describe_grant(rulebook, grant)
