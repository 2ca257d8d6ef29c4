from django.urls import path

from armybuilder.armies.api.status import STATUS
from armybuilder.armies.services import Switch

from .. import entries, rounds, services
from .campaigns import CAMPAIGN, Campaigns, Entries, Invitations, Kept, Leave, Organisers
from .corrections import Corrections, Rules
from .record import (
    Announcements,
    ArmiesArchive,
    Chronicle,
    ChroniclePapers,
    Public,
    RoundPapers,
    Standings,
    StandingsFile,
)
from .rounds import ROUND, Battles, OneRound, Rounds

_OF_CAMPAIGN = {
    "entries": Entries.as_view(),
    "kept": Kept.as_view(),
    "organisers": Organisers.as_view(),
    "rounds": Rounds.as_view(),
    "battles": Battles.as_view(),
    "standings": Standings.as_view(),
    "chronicle": Chronicle.as_view(),
    "corrections": Corrections.as_view(),
    "rules": Rules.as_view(),
    "posts": Announcements.as_view(),
    "settings": CAMPAIGN.action("change_settings", "Change the settings", services.change_settings, services.Settings),
    "invite": CAMPAIGN.action("switch_invite", "Make or revoke the invitation", services.invite, Switch),
    "public": CAMPAIGN.action("switch_public", "Publish or revoke the read-only page", services.publish_page, Switch),
    "awards": CAMPAIGN.action("award", "Add points to an army's standing", services.award, services.NewAward),
    "end": CAMPAIGN.action("end_campaign", "End the campaign, or resume it", services.end, Switch),
}
_OF_ROUND = {
    "details": ROUND.action("describe_round", "Set the name, date or deadline", rounds.describe, rounds.RoundDetails),
    "swap": ROUND.action("swap_armies", "Let two armies trade places", rounds.swap, rounds.Swap),
    "bye": ROUND.action("set_bye", "Give or take back a bye", rounds.set_bye, rounds.ByeWish),
    "publish": ROUND.action("publish_round", "Publish the round", rounds.publish),
}
urlpatterns = [
    path("campaigns/", Campaigns.as_view(), name="campaigns"),
    path("campaigns/<uuid:campaign_id>/", CAMPAIGN.reading("read_campaign", "Read a campaign"), name="campaign"),
    *(
        path(f"campaigns/<uuid:campaign_id>/{name}/", view, name=f"campaign_{name}")
        for name, view in _OF_CAMPAIGN.items()
    ),
    path("rounds/<uuid:round_id>/", OneRound.as_view(), name="round"),
    *(path(f"rounds/<uuid:round_id>/{name}/", view, name=f"round_{name}") for name, view in _OF_ROUND.items()),
    path("rounds/<uuid:round_id>/papers.pdf", RoundPapers.as_view(), name="round_papers"),
    path("campaigns/<uuid:campaign_id>/chronicle.pdf", ChroniclePapers.as_view(), name="chronicle_papers"),
    path("campaigns/<uuid:campaign_id>/standings.<slug:ending>", StandingsFile.as_view(), name="standings_file"),
    path("campaigns/<uuid:campaign_id>/armies.zip", ArmiesArchive.as_view(), name="armies_archive"),
    path("armies/<uuid:army_id>/leave/", Leave.as_view(), name="leave"),
    path(
        "armies/<uuid:army_id>/resume/",
        STATUS.action("resume_army", "Come back after dropping out", entries.resume),
        name="resume",
    ),
    path("invitations/<slug:token>/", Invitations.as_view(), name="invitation"),
    path("public/<slug:token>/", Public.as_view(), name="public"),
]
