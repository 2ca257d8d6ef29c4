"""A user's data: taking it along, and deleting the account without breaking a campaign's history."""

import json
import zipfile
from tempfile import TemporaryFile
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import QuerySet
from django.http import FileResponse, HttpResponseBase

from armybuilder.accounts.models import User
from armybuilder.armies import access, storage
from armybuilder.armies.models import Army, Event, Member
from armybuilder.notices.inbox import notices_of
from armybuilder.notices.models import Channel
from armybuilder.pictures import services as pictures
from armybuilder.pictures.models import Picture
from armybuilder.web.downloads import download, file_name
from battles.encounters.encounter_states import find_encounter
from battles.encounters.schemas import serialize_encounter
from battles.encounters.starting import own_encounters
from battles.models import Battle, Report, Side
from campaigns import entries
from campaigns.models import Applicant, Orders

_PICTURES_SENT_AT_ONCE = 20


def own_data(user: User) -> HttpResponseBase:
    planned = Side.objects.filter(army__owner=user, plan__isnull=False)
    account: dict[str, Any] = {
        "username": user.username,
        "email": user.email,
        "joined": user.date_joined,
        "collection": user.collection,
        "tokens": list(user.tokens.values("name", "created", "last_used")),
        "campaigns": [
            {"id": member.circle_id, "name": member.circle.name, "organiser": member.organiser}
            for member in Member.objects.filter(user=user).select_related("circle")
        ],
        "plans": list(planned.order_by("pk").values("battle", "army", "plan")),
        "orders": list(Orders.objects.filter(army__owner=user).order_by("pk").values("army", "round", "provinces")),
        "reports": list(Report.objects.filter(author=user).order_by("pk").values("battle", "army", "text", "updated")),
        "requests_to_join": list(Applicant.objects.filter(user=user).values("campaign", "state", "message")),
        "pictures": list(pictures.listed(author=user).values("id", "use", "caption", "created")),
        "notices": list(notices_of(user).values("circle", "code", "values", "read", "created")),
        "notices_go_to": list(Channel.objects.filter(user=user).values("kind", "name", "state", "created")),
        "actions": list(
            Event.objects.filter(actor=user).order_by("pk").values("circle", "code", "army_name", "created")
        ),
    }
    # On disk, since it may hold thousands of pictures.
    output = TemporaryFile()  # noqa: SIM115
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("account.json", json.dumps(account, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1))
        # One at a time, since an account's armies together can be very large.
        for number, army_id in enumerate(
            Army.objects.filter(owner=user).order_by("updated").values_list("pk", flat=True), 1
        ):
            for army_state in storage.load(Army.objects.filter(pk=army_id)):
                name = file_name(f"{number:03} {army_state.name}", "json")
                archive.writestr(f"{army_state.army.shelf}/{name}", army_state.draft.as_file().model_dump_json())
        for number, encounter_id in enumerate(own_encounters(user).values_list("pk", flat=True), 1):
            shape = serialize_encounter(find_encounter(user, encounter_id), {})
            archive.writestr(f"encounters/{file_name(f'{number:03} {shape.title}', 'json')}", shape.model_dump_json())
        for picture in account["pictures"]:
            archive.writestr(
                f"pictures/{picture['id']}.jpg", pictures.content_of(picture["id"]) or b"", zipfile.ZIP_STORED
            )
    output.seek(0)
    if len(account["pictures"]) > _PICTURES_SENT_AT_ONCE:
        return FileResponse(output, as_attachment=True, filename=file_name(user.username, "zip"))
    with output:
        return download(output.read(), user.username, "zip")


@transaction.atomic
def erase(user: User, only_if: QuerySet[User] | None = None) -> None:
    """`only_if` is checked under the lock."""
    joined = set(Member.objects.filter(user=user).values_list("circle", flat=True))
    asked = set(Applicant.objects.filter(user=user).values_list("campaign", flat=True))
    for circle_id in sorted(joined | asked):
        if circle_id in joined:
            entries.depart(user, circle_id)
        else:
            # Its organisers' notices name them, and follow its stamp.
            access.lock_circle(circle_id)
    list(User.objects.select_for_update().filter(pk=user.pk))
    if only_if is not None and not only_if.filter(pk=user.pk).exists():
        return
    for event in Event.objects.filter(code__startswith="organiser_", values__user=user.pk):
        Event.objects.filter(pk=event.pk).update(values={"name": "—"})
    Event.objects.filter(actor=user).update(actor_name="—")
    armies = Army.objects.filter(owner=user)
    friendlies = Battle.objects.filter(circle=None, pk__in=Side.objects.filter(army__in=armies).values("battle"))
    Picture.objects.filter(battle_id__in=friendlies.values("pk")).only("pk").delete()
    friendlies.delete()
    armies.delete()
    User.objects.filter(pk=user.pk).delete()
