"""What pruning and restoring mean for notices."""

import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from armybuilder.armies.models import Circle

from .channels import CONFIRM_WITHIN
from .models import Channel, LastCheck, Lease, Notice, PendingChange

_NOTICES_KEPT = datetime.timedelta(days=90)


def stale_rows() -> list[QuerySet[Any]]:
    now = timezone.now()
    return [
        Notice.objects.filter(key=None, created__lt=now - _NOTICES_KEPT),
        Channel.objects.filter(state=Channel.State.UNCONFIRMED, created__lt=now - CONFIRM_WITHIN),
    ]


@transaction.atomic
def forget_what_was_unsent() -> None:
    """Most of what waited when a backup was made has gone out since."""
    for model in (DBTaskResult, PendingChange, LastCheck, Lease):
        model._default_manager.all().delete()
    now = timezone.now()
    LastCheck.objects.bulk_create(LastCheck(circle=circle, made=now) for circle in Circle.objects.only("pk"))
    Channel.objects.filter(status="waiting").update(status="")
    Channel.objects.update(paused_until=None)
