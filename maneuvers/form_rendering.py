"""How every form is drawn: one that comes back with errors puts the focus on the first."""

from typing import Any

from django.forms import BoundField, Widget
from django.forms.renderers import TemplatesSetting


class FocusedBoundField(BoundField):
    def build_widget_attrs(
        self, attrs: dict[str, Any], widget: Widget | None = None
    ) -> dict[str, Any]:
        """A browser takes the first `autofocus` on the page, in whatever order fields are shown."""
        attrs = super().build_widget_attrs(attrs, widget)
        if self.form.errors and not (widget or self.field.widget).is_hidden:
            attrs["autofocus"] = bool(self.errors)
        return attrs


class FormRenderer(TemplatesSetting):
    bound_field_class = FocusedBoundField
