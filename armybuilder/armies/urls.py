from django.urls import include, path

from .views import builder, collection, comparing, history, importing, in_campaign, my_armies, printing, rules

army_patterns = [
    path("", builder.builder, name="army"),
    path("edit/", builder.edit, name="edit_army"),
    path("print/", printing.print_sheet, name="print_army"),
    path("export/", printing.export_page, name="export_page"),
    path("export.<slug:ending>", printing.army_file, name="export"),
    path("import/", importing.IntoArmyView.as_view(), name="import_into"),
    path("rules/", rules.army_rules, name="army_rules"),
    path("history/", history.history, name="army_history"),
    path("compare/", comparing.compare, name="compare"),
    path("duplicate/", my_armies.DuplicateView.as_view(), name="duplicate_army"),
    path("shelve/", my_armies.ShelveView.as_view(), name="shelve_army"),
    path("share/", my_armies.ShareView.as_view(), name="share_army"),
    path("submit/", in_campaign.SubmitView.as_view(), name="submit"),
    path("withdraw/", in_campaign.WithdrawView.as_view(), name="withdraw"),
    path("return/", in_campaign.ReturnView.as_view(), name="return_roster"),
    path("waive/", in_campaign.WaiveView.as_view(), name="waive"),
    path("unwaive/", in_campaign.RevokeWaiverView.as_view(), name="unwaive"),
    path("open/", in_campaign.OpenRosterView.as_view(), name="open_roster"),
    path("roll/", in_campaign.RollView.as_view(), name="roll"),
    path("table-dice/", in_campaign.TableDiceView.as_view(), name="table_dice"),
    path("working-copy/", in_campaign.WorkingCopyView.as_view(), name="working_copy"),
]

urlpatterns = [
    path("rules/", rules.standard_rules, name="rules"),
    path("armies/", my_armies.my_armies, name="armies"),
    path("collection/", collection.CollectionView.as_view(), name="collection"),
    path("armies/new/", my_armies.StartArmyView.as_view(), name="start_army"),
    path("shared/<slug:token>/", history.shared, name="shared_army"),
    path("shared/<slug:token>/export/", printing.shared_export_page, name="shared_export_page"),
    path("shared/<slug:token>/export.<slug:ending>", printing.shared_file, name="shared_export"),
    path("armies/import/", importing.NewArmyView.as_view(), name="import"),
    path("armies/<uuid:army_id>/", include(army_patterns)),
]
