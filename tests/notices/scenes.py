import datetime

from django.utils import timezone

from armybuilder.notices import following
from armybuilder.notices.delivery.worker import run_tasks

from ..clients import ok


def work():
    """What the site's background threads do in one turn."""
    following.follow_changed()
    run_tasks("one")


def notices(player, **headers):
    return ok(player.get("notices/", **headers))["results"]


def unread(player):
    return sorted(notice["code"] for notice in notices(player) if not notice["read"])


def read_all(*players):
    for player in players:
        notices(player)
        ok(player.post("notices/unread/"))


def from_now(**span):
    return (timezone.now() + datetime.timedelta(**span)).isoformat()


def publish(club, **details):
    round_ = ok(club.post("rounds", {"pairing": "swiss"}))
    if details:
        ok(club.organiser.post(f"rounds/{round_['id']}/details/", details))
    return ok(club.organiser.post(f"rounds/{round_['id']}/publish/"))


def add_channel(club, far_end, kind="webhook", path="/hook/s3cret", **more):
    return ok(club.post("channels", {"kind": kind, "url": far_end.url + path, **more}))


def channel_of(club):
    return ok(club.get("channels"))["results"][0]
