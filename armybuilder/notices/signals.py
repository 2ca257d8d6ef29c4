"""Notes a change in the transaction that makes it. So a rolled-back one is never seen, and none is passed over."""

from collections.abc import Collection

from django.db.models.signals import post_save
from django.dispatch import receiver

from armybuilder.armies.models import Army, Event

from .models import PendingChange


@receiver(post_save, sender=Event)
def _note_an_event(instance: Event, created: bool, **kwargs: object) -> None:
    if created:
        PendingChange.objects.create(circle_id=instance.circle_id, event=instance)


@receiver(post_save, sender=Army)
def _note_a_request_for_dice(instance: Army, update_fields: Collection[str] | None, **kwargs: object) -> None:
    """It is not in the chronicle, and a player waits for the answer."""
    if instance.circle_id and instance.roll_requests and "roll_requests" in (update_fields or ()):
        PendingChange.objects.create(circle_id=instance.circle_id)
