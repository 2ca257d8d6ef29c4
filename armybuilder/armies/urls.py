from django.urls import include, path, reverse
from django.utils.translation import gettext_lazy as _

from armybuilder.views.pages import tap

from . import services
from .in_campaign import corrections, rolls, submissions
from .views import builder, forms, history, importing, my_armies, printing, rules

_OF_ARMY = [
    path("", builder.builder, name="army"),
    path("edit/", builder.edit, name="edit_army"),
    path("print/", printing.print_sheet, name="print_army"),
    path("export/", printing.export_page, name="export_page"),
    path("export.<slug:ending>", printing.army_file, name="export"),
    path("import/", importing.into_army, name="import_into"),
    path("rules/", rules.army_rules, name="army_rules"),
    path("history/", history.history, name="army_history"),
    path("duplicate/", my_armies.duplicate, name="duplicate_army"),
    path("shelve/", my_armies.shelve, name="shelve_army"),
    path("share/", tap(services.share, services.Switch), name="share_army"),
    path("submit/", forms.Submit.as_view(), name="submit"),
    path("withdraw/", tap(submissions.withdraw, done=_("The roster is withdrawn.")), name="withdraw"),
    path("return/", forms.Return.as_view(), name="return_roster"),
    path("waive/", forms.Waive.as_view(), name="waive"),
    path("unwaive/", tap(submissions.revoke_waiver, submissions.WhichProblem), name="unwaive"),
    path("open/", tap(submissions.open_roster), name="open_roster"),
    path("roll/", tap(rolls.roll_as_organiser, rolls.OrganisersRoll, done=_("The character is rolled.")), name="roll"),
    path("table-dice/", forms.TableDice.as_view(), name="table_dice"),
    path(
        "working-copy/",
        tap(corrections.working_copy, corrections.WorkingCopy, to=lambda copy: reverse("army", args=[copy.army.pk])),
        name="working_copy",
    ),
]

urlpatterns = [
    path("rules/", rules.standard_rules, name="rules"),
    path("armies/", my_armies.my_armies, name="armies"),
    path("armies/new/", my_armies.start, name="start_army"),
    path("shared/<slug:token>/", history.shared, name="shared_army"),
    path("shared/<slug:token>/export/", printing.shared_export_page, name="shared_export_page"),
    path("shared/<slug:token>/export.<slug:ending>", printing.shared_file, name="shared_export"),
    path("armies/import/", importing.new_army, name="import"),
    path("armies/<uuid:army_id>/", include(_OF_ARMY)),
]
