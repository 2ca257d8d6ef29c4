from django.urls import include, path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from armybuilder.armies.services import Switch
from armybuilder.views.pages import tap

from . import downloads, entries, rounds, services
from .views import corrections, forms, joining, pages, rule_editor

_CAMPAIGN = [
    path("", pages.board_page, name="campaign"),
    path("chronicle/", pages.chronicle, name="chronicle"),
    path("chronicle.pdf", require_safe(downloads.chronicle), name="chronicle_papers"),
    path("standings.<slug:ending>", require_safe(downloads.standings), name="standings_file"),
    path("armies.zip", require_safe(downloads.armies), name="armies_archive"),
    path("posts/", pages.posts, name="campaign_posts"),
    path("rules/", pages.rules, name="campaign_rules"),
    path("rules/<slug:section>/", rule_editor.RuleEditor.as_view(), name="edit_rules"),
    path("manage/", pages.manage, name="manage_campaign"),
    path("settings/", forms.Settings.as_view(), name="campaign_settings"),
    path("invite/", tap(services.invite, Switch), name="switch_invite"),
    path("public/", tap(services.publish_page, Switch), name="switch_public"),
    path("organisers/new/", forms.AddOrganiser.as_view(), name="add_organiser"),
    path("organisers/", tap(services.set_organiser, services.Organiser), name="set_organiser"),
    path("keep/", forms.Keep.as_view(), name="keep_army"),
    path("adopt/", forms.Adopt.as_view(), name="adopt_army"),
    path("award/", forms.Award.as_view(), name="award"),
    path("rounds/new/", forms.NewRound.as_view(), name="new_round"),
    path("end/", tap(services.end, Switch), name="end_campaign"),
]
_ROUND = [
    path("", pages.round_page, name="round"),
    path("papers.pdf", require_safe(downloads.round_papers), name="round_papers"),
    path("details/", forms.DescribeRound.as_view(), name="describe_round"),
    path("battles/new/", forms.PlanBattle.as_view(), name="plan_battle"),
    path("swap/", forms.Swap.as_view(), name="swap_armies"),
    path("bye/", tap(rounds.set_bye, rounds.ByeWish), name="set_bye"),
    path("publish/", tap(rounds.publish, done=_("The round is published.")), name="publish_round"),
    path(
        "discard/", tap(rounds.discard, to=lambda campaign: reverse("campaign", args=[campaign])), name="discard_round"
    ),
]
_ARMY = [
    path("leave/", tap(entries.leave, to=lambda _nothing: reverse("campaigns")), name="leave"),
    path("resume/", tap(entries.resume), name="resume"),
    path("limits/", corrections.Limits.as_view(), name="adjust_limits"),
    path("reopen/", corrections.Reopen.as_view(), name="reopen_lock"),
    path("correct-roll/", corrections.Roll.as_view(), name="correct_roll"),
    path("apply/", corrections.ApplyCopy.as_view(), name="apply_copy"),
]
_BATTLE = [
    path("correct/", corrections.Result.as_view(), name="correct_result"),
    path("cancel/", corrections.Cancel.as_view(), name="cancel_battle"),
]

urlpatterns = [
    path("campaigns/", pages.campaigns, name="campaigns"),
    path("campaigns/new/", forms.Found.as_view(), name="found_campaign"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("public/<slug:token>/", pages.public, name="public_campaign"),
    path("campaigns/<uuid:campaign_id>/", include(_CAMPAIGN)),
    path("rounds/<uuid:round_id>/", include(_ROUND)),
    path("armies/<uuid:army_id>/", include(_ARMY)),
    path("battles/<uuid:battle_id>/", include(_BATTLE)),
]
