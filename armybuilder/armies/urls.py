from django.urls import path

from .views import builder, printing, rules, shelves

urlpatterns = [
    path("rules/", rules.standard_rules, name="rules"),
    path("armies/", shelves.my_armies, name="armies"),
    path("armies/new/", shelves.start, name="start_army"),
    path("armies/<uuid:army_id>/", builder.builder, name="army"),
    path("armies/<uuid:army_id>/edit/", builder.edit, name="edit_army"),
    path("armies/<uuid:army_id>/print/", printing.print_sheet, name="print_army"),
    path("armies/<uuid:army_id>/rules/", rules.army_rules, name="army_rules"),
    path("armies/<uuid:army_id>/duplicate/", shelves.duplicate, name="duplicate_army"),
    path("armies/<uuid:army_id>/shelve/", shelves.shelve, name="shelve_army"),
]
