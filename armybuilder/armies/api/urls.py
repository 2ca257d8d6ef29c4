from django.urls import path

from .. import services
from ..in_campaign import rolls, submissions
from . import armies, building, files, history, rules
from .status import STATUS, WorkingCopy

_IN_A_CAMPAIGN = {
    "status": STATUS.reading("read_status", "Where the army stands in its campaign"),
    "submit": STATUS.action("submit", "Submit a legal roster", submissions.submit),
    "withdraw": STATUS.action("withdraw", "Withdraw the roster", submissions.withdraw),
    "return": STATUS.action(
        "return_roster", "Return a roster to its player", submissions.send_back, submissions.Return
    ),
    "waive": STATUS.action("waive", "Let a problem stand", submissions.waive, submissions.NewWaiver),
    "unwaive": STATUS.action("revoke_waiver", "Revoke a waiver", submissions.revoke_waiver, submissions.WhichProblem),
    "open": STATUS.action(
        "open_roster", "As an organiser who also plays, open a rival's roster", submissions.open_roster
    ),
    "roll": STATUS.action(
        "roll_for_player", "Roll, or enter table dice", rolls.roll_as_organiser, rolls.OrganisersRoll
    ),
    "working-copy": WorkingCopy.as_view(),
}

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
    path("armies/<uuid:army_id>/history/", history.ArmyHistory.as_view(), name="history"),
    path("armies/<uuid:army_id>/changes/", history.ArmyChanges.as_view(), name="changes"),
    path(
        "armies/<uuid:army_id>/share/",
        STATUS.action("share", "Make or revoke the read-only link", services.share, services.Switch),
        name="share",
    ),
    path("armies/import/", files.Import.as_view(), name="import"),
    path("armies/<uuid:army_id>/import/", files.ImportInto.as_view(), name="import_into"),
    path("armies/<uuid:army_id>/export.<slug:ending>", files.Export.as_view(), name="export"),
    path("shared/<slug:token>/export.<slug:ending>", files.SharedExport.as_view(), name="shared_export"),
    path("shared/<slug:token>/", history.Shared.as_view(), name="shared"),
    *(path(f"armies/<uuid:army_id>/{name}/", view, name=name) for name, view in _IN_A_CAMPAIGN.items()),
]
