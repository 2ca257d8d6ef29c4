from django.urls import include, path
from django.views.decorators.http import require_safe

from . import downloads, round_papers
from .views import corrections, joining, organising, pages, rounds

campaign_patterns = [
    path("", pages.board_page, name="campaign"),
    path("standings/", pages.standings, name="standings"),
    path("chronicle/", pages.chronicle, name="chronicle"),
    path("chronicle.pdf", require_safe(downloads.chronicle_pdf), name="chronicle_papers"),
    path("standings.<slug:ending>", require_safe(downloads.standings_file), name="standings_file"),
    path("armies.zip", require_safe(downloads.armies_archive), name="armies_archive"),
    path("posts/", pages.posts, name="campaign_posts"),
    path("rules/", pages.rules, name="campaign_rules"),
    path("rules/<slug:section>/", corrections.RuleEditorView.as_view(), name="edit_rules"),
    path("manage/", pages.manage, name="manage_campaign"),
    path("settings/", organising.SettingsView.as_view(), name="campaign_settings"),
    path("invite/", organising.InviteView.as_view(), name="switch_invite"),
    path("public/", organising.PublicPageView.as_view(), name="switch_public"),
    path("organisers/new/", organising.AddOrganiserView.as_view(), name="add_organiser"),
    path("organisers/", organising.OrganiserRoleView.as_view(), name="set_organiser"),
    path("keep/", organising.KeepArmyView.as_view(), name="keep_army"),
    path("adopt/", organising.AdoptArmyView.as_view(), name="adopt_army"),
    path("award/", organising.AwardView.as_view(), name="award"),
    path("rounds/new/", rounds.NewRoundView.as_view(), name="new_round"),
    path("end/", organising.EndView.as_view(), name="end_campaign"),
]
round_patterns = [
    path("", pages.round_page, name="round"),
    path("papers.pdf", require_safe(round_papers.round_pdf), name="round_papers"),
    path("papers/", require_safe(round_papers.round_pdf_with_progress), name="round_papers_with_progress"),
    path("details/", rounds.RoundDetailsView.as_view(), name="describe_round"),
    path("battles/new/", rounds.NewBattleView.as_view(), name="plan_battle"),
    path("swap/", rounds.SwapView.as_view(), name="swap_armies"),
    path("bye/", rounds.ByeView.as_view(), name="set_bye"),
    path("suit-scenarios/", rounds.SuitScenariosView.as_view(), name="suit_scenarios"),
    path("publish/", rounds.PublishView.as_view(), name="publish_round"),
    path("take-back/", rounds.TakeBackView.as_view(), name="take_back_round"),
    path("pair/", rounds.PairAgainView.as_view(), name="pair_again"),
    path("discard/", rounds.DiscardView.as_view(), name="discard_round"),
]
army_patterns = [
    path("hand-over/", joining.HandOverLinkView.as_view(), name="switch_hand_over"),
    path("leave/", joining.LeaveView.as_view(), name="leave"),
    path("resume/", joining.ResumeView.as_view(), name="resume"),
    path("limits/", corrections.LimitsView.as_view(), name="adjust_limits"),
    path("reopen/", corrections.ReopenLockView.as_view(), name="reopen_lock"),
    path("correct-roll/", corrections.CorrectRollView.as_view(), name="correct_roll"),
    path("apply/", corrections.ApplyWorkingCopyView.as_view(), name="apply_copy"),
]
battle_patterns = [
    path("correct/", corrections.CorrectResultView.as_view(), name="correct_result"),
    path("cancel/", corrections.CancelBattleView.as_view(), name="cancel_battle"),
]

urlpatterns = [
    path("campaigns/", pages.campaigns, name="campaigns"),
    path("campaigns/new/", organising.NewCampaignView.as_view(), name="found_campaign"),
    path("join/<slug:token>/", joining.JoinView.as_view(), name="join"),
    path("campaigns/<uuid:campaign_id>/", include(campaign_patterns)),
    path("rounds/<uuid:round_id>/", include(round_patterns)),
    path("armies/<uuid:army_id>/", include(army_patterns)),
    path("battles/<uuid:battle_id>/", include(battle_patterns)),
]
