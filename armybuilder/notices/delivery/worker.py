"""Runs the tasks, in one of the site's processes at a time, and sees to what django-tasks-db leaves undone."""

import datetime

from django.db.models import Q
from django.utils import timezone
from django_tasks import TaskResultStatus
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult

from .. import leases
from . import calls

_JOB = "deliveries"
# A task makes one call. If one outlasts its lease, its message is repeated with the same id.
_LEASE_SECONDS = 2 * calls.SECONDS
_AFTER_A_CRASH = datetime.timedelta(seconds=10)
_MOST_CRASHES = 5


def _interrupted() -> Q:
    """Running, though the lease is ours: its process was killed. Or it raised, as when the database was away."""
    crashed = Q(status=TaskResultStatus.FAILED, finished_at__lt=timezone.now() - _AFTER_A_CRASH)
    return Q(status=TaskResultStatus.RUNNING) | crashed


def _has_work() -> bool:
    """Looking takes no lock, whereas the library's worker locks SQLite each time."""
    return DBTaskResult.objects.ready().exists() or DBTaskResult.objects.filter(_interrupted()).exists()


def _recover() -> None:
    for interrupted in DBTaskResult.objects.filter(_interrupted()):
        if len(interrupted.worker_ids) >= _MOST_CRASHES:
            interrupted.delete()
        else:
            interrupted.status = TaskResultStatus.READY
            interrupted.save(update_fields=["status"])


def run_tasks(holder: str) -> None:
    """Until none is ready."""
    worked = False
    while _has_work() and leases.take(_JOB, holder, _LEASE_SECONDS):
        worked = True
        _recover()
        worker = Worker(
            queue_names=["*"],
            excluded_queue_names=[],
            backend_name="default",
            worker_id=holder,
            batch=True,
            max_tasks=1,
            interval=0,
            startup_delay=False,
        )
        worker.run()
    if worked:
        # They hold names, and nothing reads them again.
        DBTaskResult.objects.successful().delete()
        leases.give_up(_JOB, holder)
