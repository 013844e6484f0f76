from django.urls import include, path, re_path

from characters.views import (
    builder,
    character_list,
    grants,
    importing,
    lessons,
    play,
    printing,
    rolls,
    sharing,
    sheet,
)

_SLOT = r"(?P<kind>class|skill)-(?P<level>[0-9]{1,2})-(?P<ordinal>[0-9]{1,3})"

_OF_ONE_CHARACTER = [
    path("", sheet.sheet, name="sheet"),
    path("edit/", sheet.edit, name="edit"),
    path("hit-points/", sheet.hit_points, name="hit-points"),
    path("level/", sheet.level, name="level"),
    path("weapons/", sheet.weapons, name="weapons"),
    path("history/", sheet.history, name="history"),
    path("share/", sharing.share, name="share"),
    path("share/link/", sharing.link, name="share-link"),
    path("character.json", sharing.export, name="export-character"),
    path("copy/", character_list.copy, name="copy"),
    path("archive/", character_list.archive, name="archive"),
    path("build/", builder.show, name="builder"),
    re_path(rf"^build/{_SLOT}/$", builder.slot, name="slot"),
    path("proposals/<int:proposal_id>/", builder.proposal, name="proposal"),
    path("grants/", grants.give, name="grants"),
    path("grants/by-lot/", grants.give_by_lot, name="grant-by-lot"),
    path("grants/<int:grant_id>/withdraw/", grants.withdraw, name="withdraw-grant"),
    path("play/", play.play, name="play"),
    path("rolls/", rolls.index, name="rolls"),
    path("recover/", sheet.recover, name="recover"),
    path("lessons/", lessons.index, name="lessons"),
    path("lessons/<slug:slug>/", lessons.choose_teacher, name="choose-teacher"),
    path("lessons/<slug:slug>/roll/", lessons.lesson, name="lesson"),
    path("students/<int:proposal_id>/", lessons.answer_student, name="answer-student"),
    path("print/", printing.print_page, name="character-print"),
    path("cards.pdf", printing.pdf, {"what": "cards"}, name="character-cards"),
    path("sheet.pdf", printing.pdf, {"what": "sheet"}, name="character-sheet-pdf"),
    path("reference.pdf", printing.pdf, {"what": "reference"}, name="character-reference"),
    path("days/", lessons.pass_days, name="character-days"),
]

urlpatterns = [
    path("", character_list.index, name="characters"),
    path("new/", character_list.new, name="new-character"),
    path("bring-in/", importing.by_ranks, name="by-ranks"),
    path("import/", importing.from_a_file, name="import-character"),
    path("shared/<slug:token>/", sharing.shared, name="shared-sheet"),
    path("<int:pk>/", include(_OF_ONE_CHARACTER)),
]
