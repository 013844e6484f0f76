from django import forms, template

from campaign.referee.levels import new_levels

register = template.Library()
register.filter("new_levels", new_levels)


@register.filter
def hidden_initial(field: forms.BoundField) -> str:
    """The hidden input with a field's initial value, for a field that is drawn by hand."""
    return field.as_hidden(only_initial=True)
