from django.urls import path

from . import armies, building, rules

urlpatterns = [
    path("validate/", rules.Validate.as_view(), name="validate"),
    path("rules/", rules.StandardRules.as_view(), name="rules"),
    path("armies/", armies.Armies.as_view(), name="armies"),
    path("armies/new/", armies.StartArmy.as_view(), name="start_army"),
    path("armies/<uuid:army_id>/", armies.OneArmy.as_view(), name="army"),
    path("armies/<uuid:army_id>/duplicate/", armies.Duplicate.as_view(), name="duplicate"),
    path("armies/<uuid:army_id>/archive/", armies.Archive.as_view(), name="archive"),
    path("armies/<uuid:army_id>/restore/", armies.Restore.as_view(), name="restore"),
    path("armies/<uuid:army_id>/edits/", building.Edits.as_view(), name="edits"),
    path("armies/<uuid:army_id>/characters/", building.Characters.as_view(), name="characters"),
    path("armies/<uuid:army_id>/undo/", building.Undo.as_view(), name="undo"),
    path("armies/<uuid:army_id>/redo/", building.Redo.as_view(), name="redo"),
    path("armies/<uuid:army_id>/advice/", building.ArmyAdvice.as_view(), name="advice"),
    path("armies/<uuid:army_id>/rules/", rules.ArmyRules.as_view(), name="army_rules"),
]
