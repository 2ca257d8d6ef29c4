from django.urls import include, path

from . import armies, building, comparing, files, history, muster, rules, status

army_patterns = [
    path("", armies.OneArmy.as_view(), name="army"),
    path("duplicate/", armies.Duplicate.as_view(), name="duplicate"),
    path("archive/", armies.Archive.as_view(), name="archive"),
    path("restore/", armies.Restore.as_view(), name="restore"),
    path("edits/", building.Edits.as_view(), name="edits"),
    path("characters/", building.Characters.as_view(), name="characters"),
    path("undo/", building.Undo.as_view(), name="undo"),
    path("redo/", building.Redo.as_view(), name="redo"),
    path("advice/", building.ArmyAdvice.as_view(), name="advice"),
    path("fill/", building.FillTheRest.as_view(), name="fill"),
    path("muster/", muster.ReadMuster.as_view(), name="muster"),
    path("rules/", rules.ArmyRules.as_view(), name="army_rules"),
    path("history/", history.ArmyHistory.as_view(), name="history"),
    path("changes/", history.ArmyChanges.as_view(), name="changes"),
    path("compare/", comparing.Compare.as_view(), name="compare"),
    path("import/", files.ImportInto.as_view(), name="import_into"),
    path("export.<slug:ending>", files.Export.as_view(), name="export"),
    path("status/", status.ArmyStatus.as_view(), name="status"),
    path("submit/", status.Submit.as_view(), name="submit"),
    path("withdraw/", status.Withdraw.as_view(), name="withdraw"),
    path("return/", status.Return.as_view(), name="return"),
    path("waive/", status.Waive.as_view(), name="waive"),
    path("unwaive/", status.RevokeWaiver.as_view(), name="unwaive"),
    path("open/", status.OpenRoster.as_view(), name="open"),
    path("roll/", status.Roll.as_view(), name="roll"),
    path("share/", status.Share.as_view(), name="share"),
    path("working-copy/", status.WorkingCopy.as_view(), name="working-copy"),
]

urlpatterns = [
    path("validate/", rules.Validate.as_view(), name="validate"),
    path("rules/", rules.StandardRules.as_view(), name="rules"),
    path("accounts/me/collection/", muster.MyCollection.as_view(), name="collection"),
    path("armies/", armies.Armies.as_view(), name="armies"),
    path("armies/new/", armies.StartArmy.as_view(), name="start_army"),
    path("armies/import/", files.Import.as_view(), name="import"),
    path("shared/<slug:token>/export.<slug:ending>", files.SharedExport.as_view(), name="shared_export"),
    path("shared/<slug:token>/", history.Shared.as_view(), name="shared"),
    path("armies/<uuid:army_id>/", include(army_patterns)),
]
