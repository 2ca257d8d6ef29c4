from django.urls import include, path

from . import campaigns, corrections, entries, record, rounds

campaign_patterns = [
    path("", campaigns.OneCampaign.as_view(), name="campaign"),
    path("entries/", entries.Entries.as_view(), name="campaign_entries"),
    path("kept/", entries.Kept.as_view(), name="campaign_kept"),
    path("organisers/", campaigns.Organisers.as_view(), name="campaign_organisers"),
    path("rounds/", rounds.Rounds.as_view(), name="campaign_rounds"),
    path("battles/", rounds.Battles.as_view(), name="campaign_battles"),
    path("standings/", record.Standings.as_view(), name="campaign_standings"),
    path("chronicle/", record.Chronicle.as_view(), name="campaign_chronicle"),
    path("corrections/", corrections.Corrections.as_view(), name="campaign_corrections"),
    path("rules/", corrections.Rules.as_view(), name="campaign_rules"),
    path("posts/", record.Announcements.as_view(), name="campaign_posts"),
    path("settings/", campaigns.Settings.as_view(), name="campaign_settings"),
    path("invite/", campaigns.Invite.as_view(), name="campaign_invite"),
    path("public/", campaigns.PublicPage.as_view(), name="campaign_public"),
    path("awards/", campaigns.Awards.as_view(), name="campaign_awards"),
    path("end/", campaigns.End.as_view(), name="campaign_end"),
    path("chronicle.pdf", record.ChroniclePdf.as_view(), name="chronicle_papers"),
    path("standings.<slug:ending>", record.StandingsFile.as_view(), name="standings_file"),
    path("armies.zip", record.ArmiesArchive.as_view(), name="armies_archive"),
]
round_patterns = [
    path("", rounds.OneRound.as_view(), name="round"),
    path("details/", rounds.Details.as_view(), name="round_details"),
    path("swap/", rounds.Swap.as_view(), name="round_swap"),
    path("bye/", rounds.Bye.as_view(), name="round_bye"),
    path("suit-scenarios/", rounds.SuitScenarios.as_view(), name="round_suit_scenarios"),
    path("publish/", rounds.Publish.as_view(), name="round_publish"),
    path("take-back/", rounds.TakeBack.as_view(), name="round_take_back"),
    path("pair/", rounds.PairAgain.as_view(), name="round_pair"),
    path("papers.pdf", record.RoundPdf.as_view(), name="round_papers"),
]

urlpatterns = [
    path("campaigns/", campaigns.Campaigns.as_view(), name="campaigns"),
    path("campaigns/<uuid:campaign_id>/", include(campaign_patterns)),
    path("rounds/<uuid:round_id>/", include(round_patterns)),
    path("armies/<uuid:army_id>/hand-over/", entries.HandOverLink.as_view(), name="hand_over"),
    path("armies/<uuid:army_id>/leave/", entries.Leave.as_view(), name="leave"),
    path("armies/<uuid:army_id>/resume/", entries.Resume.as_view(), name="resume"),
    path("invitations/<slug:token>/", entries.Invitations.as_view(), name="invitation"),
    path("public/<slug:token>/", record.Public.as_view(), name="public"),
]
