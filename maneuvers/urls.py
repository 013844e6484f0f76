from django.urls import path

from maneuvers.views import compendium, printing

urlpatterns = [
    path("", compendium.index, name="compendium"),
    path("print/", printing.print_page, name="print"),
    path("cards.pdf", printing.pdf, {"what": "cards"}, name="cards-pdf"),
    path("reference.pdf", printing.pdf, {"what": "reference"}, name="reference-pdf"),
    path("alignment.pdf", printing.alignment, name="alignment-pdf"),
    path("rules/<slug:slug>/", compendium.chapter, name="chapter"),
    path("<slug:slug>/", compendium.maneuver, name="maneuver"),
]
