"""A job passes to another process when its holder stops renewing the lease, as a killed one does."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from .models import Lease


def take(job: str, holder: str, seconds: float) -> bool:
    """Takes or renews it. False if another holds it."""
    now = timezone.now()
    lease, _new = Lease.objects.get_or_create(job=job, defaults={"holder": holder, "until": now})
    # Waiting for it writes nothing.
    if lease.holder != holder and lease.until > now:
        return False
    free = Lease.objects.filter(Q(holder=holder) | Q(until__lte=now), job=job)
    return bool(free.update(holder=holder, until=now + timedelta(seconds=seconds)))


def give_up(job: str, holder: str) -> None:
    Lease.objects.filter(job=job, holder=holder).update(until=timezone.now())
