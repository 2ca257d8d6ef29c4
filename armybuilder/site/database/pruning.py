"""Removes what nobody will ask for again, a small batch at a time."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from armybuilder.accounts.models import IdempotencyKey, RateCount, User
from armybuilder.armies.models import Army, ImportedBattles, Revision, Seal
from armybuilder.notices import upkeep
from battles.models import Encounter

from ..account.personal_data import erase

GUESTS_KEPT = timedelta(days=180)
REVISIONS_KEPT = timedelta(days=30)
KEYS_KEPT = timedelta(days=7)
_ROWS, _GUESTS = 500, 10


def _delete_some(rows: QuerySet[Any]) -> bool:
    ids = list(rows.values_list("pk", flat=True)[:_ROWS])
    rows.filter(pk__in=ids).only("pk").delete()
    return len(ids) == _ROWS


def prune() -> bool:
    """Whether there is more to do."""
    now = timezone.now()
    in_use = Army.objects.filter(owner=OuterRef("pk"), updated__gte=now - GUESTS_KEPT)
    in_play = Encounter.objects.filter(owner=OuterRef("pk"), updated__gte=now - GUESTS_KEPT)
    abandoned = User.objects.filter(~Exists(in_use), ~Exists(in_play), is_guest=True, date_joined__lt=now - GUESTS_KEPT)
    abandoned = abandoned.exclude(last_login__gte=now - GUESTS_KEPT)
    guests = list(abandoned[:_GUESTS])
    for guest in guests:
        erase(guest, only_if=abandoned)
    revisions = Revision.objects.filter(
        ~Exists(Army.objects.filter(head=OuterRef("pk"))),
        ~Exists(Army.objects.filter(corrects=OuterRef("pk"))),
        ~Exists(Seal.objects.filter(revision=OuterRef("pk"))),
        created__lt=now - REVISIONS_KEPT,
    )
    stale: list[QuerySet[Any]] = [
        revisions,
        ImportedBattles.objects.filter(~Exists(Revision.objects.filter(battles=OuterRef("pk")))),
        IdempotencyKey.objects.filter(created__lt=now - KEYS_KEPT),
        RateCount.objects.filter(expires__lt=now - KEYS_KEPT),
        Session.objects.filter(expire_date__lt=now),
        *upkeep.stale_rows(),
    ]
    return any([*map(_delete_some, stale), len(guests) == _GUESTS])
