from django.urls import URLPattern, URLResolver, include, path, re_path

from campaign.house_rules.views import compendium, editing, sharing, workshop

_EDITING = [
    path("", editing.index, name="house-rules"),
    path("rulings/", editing.rulings, name="rulings"),
    path("skill-slots/", editing.skill_slots, name="skill-slots"),
    path("new-class/", editing.new_class, name="new-class"),
    path("classes/<slug:slug>/", editing.change_class, name="change-class"),
    re_path(r"^new-(?P<family>combat|martial)-maneuver/$", workshop.new, name="new-maneuver"),
    path("maneuvers/<slug:slug>/", workshop.change, name="change-maneuver"),
    path("rewordings/<slug:slug>/", workshop.reword, name="reword-maneuver"),
    re_path(
        r"^(?P<section>classes|maneuvers|rewordings)/(?P<slug>[-a-z]+)/restore/$",
        editing.restore,
        name="restore-rule",
    ),
    path("import/", sharing.import_rulebook, name="import-rulebook"),
]

OF_ONE_CAMPAIGN: list[URLPattern | URLResolver] = [
    path("house-rules/", include(_EDITING)),
    path("house-rules.toml", sharing.export, name="export-rulebook"),
    *compendium.routes("campaign", compendium.of_a_campaign),
]
OF_ONE_CHARACTER = compendium.routes("character", compendium.of_a_character)
