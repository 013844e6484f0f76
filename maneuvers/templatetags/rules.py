"""How the rules' values are written in a page."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from maneuvers.markdown import PARSER
from maneuvers.roller.rollers import Offer
from maneuvers.rules import creatures, wording
from maneuvers.rules.house.schedules import write_schedule
from maneuvers.rules.ranks import Rank
from maneuvers.rules.rulebook import Maneuver, Passage, Rulebook, Ruling

register = template.Library()
register.filter("signed", wording.signed)
register.filter("number", wording.number)
register.filter("both_armor_classes", creatures.both_armor_classes)
register.filter("schedule", write_schedule)
register.filter("thac0", creatures.thac0)


@register.filter
def get(mapping: Mapping[Any, Any], key: Any) -> Any:
    return mapping.get(key)


@register.filter
def worded(text: str, rulebook: Rulebook) -> str:
    return rulebook.worded(text)


@register.filter
def rulings_in(passage: Passage, rulebook: Rulebook) -> list[tuple[Ruling, str]]:
    """A passage's rulings, each with the key of the reading in force."""
    return [(ruling, rulebook.reading(ruling.key)) for ruling in rulebook.rulings_in(passage)]


@register.filter
@lru_cache(maxsize=256)
def markdown(text: str) -> SafeString:
    return SafeString(PARSER.render(text))


@register.filter
def inline_markdown(text: str) -> SafeString:
    return SafeString(PARSER.renderInline(text))


@register.filter
def mark(maneuver: Maneuver, rulebook: Rulebook) -> str:
    words = rulebook.mark(maneuver)
    return words and format_html('<span class="tag pending">{}</span>', words)


@register.simple_tag
@lru_cache(maxsize=256)
def icon(name: str) -> SafeString:
    href = static(f"vendor/game-icons/{name}.svg")
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#icon"/></svg>', href)


@register.simple_tag
@lru_cache
def pips(rank: Rank, rising_to: Rank | None = None) -> SafeString:
    """A dot for each step. The rank is named beside them, so screen readers skip them."""
    steps = range(1, Rank.EXPERT + 1)
    states = ("on" if n <= rank else "new" if n <= (rising_to or 0) else "off" for n in steps)
    dots = format_html_join("", '<i class="{}"></i>', ((state,) for state in states))
    return format_html('<span class="pips" aria-hidden="true">{}</span>', dots)


@register.filter
def tile(offer: Offer) -> SafeString:
    """A tile less its odds. A page has a dozen or more, the same for most who open it."""
    return _tile(offer.icon, offer.label, offer.mark, offer.rank, offer.caption)


@lru_cache(maxsize=1024)
def _tile(icon: str, label: str, mark: str, rank: Rank | None, caption: str) -> SafeString:
    shown = {"icon": icon, "label": label, "mark": mark, "rank": rank, "caption": caption}
    return render_to_string("roller/offer.html", shown)
