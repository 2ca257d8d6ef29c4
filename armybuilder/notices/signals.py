"""What follows a change in its own transaction. So a rolled-back one is never seen, and none is passed over."""

from collections.abc import Collection

from django.db.models.signals import post_save
from django.dispatch import receiver
from django.forms.models import model_to_dict

from armybuilder.armies.models import Army, Event
from armybuilder.armies.services import new_token
from campaigns.models import Campaign

from .models import Channel, PendingChange


@receiver(post_save, sender=Event)
def _note_an_event(instance: Event, created: bool, **kwargs: object) -> None:
    if created:
        PendingChange.objects.create(circle_id=instance.circle_id, event=instance)


@receiver(post_save, sender=Army)
def _note_a_request_for_dice(instance: Army, update_fields: Collection[str] | None, **kwargs: object) -> None:
    """It is not in the chronicle, and a player waits for the answer."""
    if instance.circle_id and instance.roll_requests and "roll_requests" in (update_fields or ()):
        PendingChange.objects.create(circle_id=instance.circle_id)


@receiver(post_save, sender=Event)
def _post_the_next_season_to_the_same_chats(instance: Event, created: bool, **kwargs: object) -> None:
    if created and instance.code == "next_season":
        next_season = Campaign.objects.get(previous=instance.circle_id)
        for channel in Channel.objects.filter(circle=instance.circle_id, state=Channel.State.ON).order_by("created"):
            same = model_to_dict(channel, ["kind", "state", "address", "name", "secret", "language", "time_zone"])
            Channel.objects.create(circle_id=next_season.pk, token=new_token(), site_url=channel.site_url, **same)
