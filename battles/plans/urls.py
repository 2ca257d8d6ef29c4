from django.urls import include, path
from django.views.decorators.http import require_safe

from . import actions, pages, papers

plan_patterns = [
    path("", pages.own_plan, name="plan"),
    path("edit/", pages.edit, name="edit_plan"),
    path("start-from/", actions.StartFromView.as_view(), name="start_plan_from"),
    path("deploy/", actions.DeployView.as_view(), name="deploy"),
    path("seal/", actions.SealView.as_view(), name="seal_plan"),
    path("die/", actions.DieView.as_view(), name="scouting_die"),
    path("open/", actions.OpenView.as_view(), name="open_plan"),
]

urlpatterns = [
    path("battles/<uuid:battle_id>/plans/", pages.all_plans, name="plans"),
    path("battles/<uuid:battle_id>/plans.pdf", require_safe(papers.plans_pdf), name="plans_pdf"),
    path("battles/<uuid:battle_id>/plans/<uuid:army_id>/", include(plan_patterns)),
]
