from collections.abc import Mapping
from typing import Any

from django import forms

from campaign.members.models import Member
from characters.access import User
from characters.forms.fields import sheet_field
from characters.forms.sheets import NewCharacterForm
from characters.models import Character, Party
from maneuvers.rules import limits
from maneuvers.rules.house.starting_points import STARTING_POINTS


class CampaignForm(forms.Form):
    name = forms.CharField(label="Campaign’s name", max_length=limits.NAME_LENGTH)
    starting_point = forms.ChoiceField(
        label="Which game is closest to yours?",
        help_text="You can change any rule later, and add classes and maneuvers of your own.",
        choices=[(key, point.label) for key, point in STARTING_POINTS.items()],
        initial=next(iter(STARTING_POINTS)),
        widget=forms.RadioSelect,
    )

    def readings(self) -> Mapping[str, str]:
        return STARTING_POINTS[self.cleaned_data["starting_point"]].readings


class CharacterChoices(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Character) -> str:
        return f"{obj.name}, {obj.class_and_level}"


class BringForm(forms.Form):
    """Which of a player's lone characters come along."""

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        lone = user.characters.active().filter(party__approval=Party.Approval.ALONE).with_party()
        self.has_choices = bool(lone)
        self.fields["characters"] = CharacterChoices(
            lone,
            label="Bring",
            required=False,
            initial=lone if len(lone) == 1 else None,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"invalid_choice": "One of those is in a campaign already."},
        )


class RecruitForm(NewCharacterForm):
    def __init__(self, member: Member, data: Any = None, **kwargs: Any) -> None:
        party = member.campaign.party
        super().__init__(party.rulebook, data, **kwargs)
        if member.is_referee:
            hint = "For someone with no account. You keep the character until they claim it."
            self.fields["player_name"] = sheet_field("player_name", help_text=hint)
        employers = {
            str(each.pk): each
            for each in party.present
            if not (each.is_npc or each.serves)
            and (member.is_referee or each.owner_id == member.user_id)
        }
        if employers:
            self.fields["employer"] = forms.TypedChoiceField(
                label="Retainer of",
                choices=[("", "Nobody"), *((key, each.name) for key, each in employers.items())],
                coerce=employers.get,
                empty_value=None,
                required=False,
            )
