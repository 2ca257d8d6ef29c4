"""One person's notices."""

import datetime
from typing import Annotated
from uuid import UUID

from django.db.models import QuerySet
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.rules.values import Value
from armybuilder.web.api import Page

from .models import Notice
from .wording import notice_message


class NoticeShape(Value):
    id: int
    code: str = Field(description="An organiser's is `needs_` and the code of the need.")
    message: str
    url: str = Field(description="The page on which to act.")
    read: bool
    settled: bool = Field(description="What it tells of no longer holds, and it counts as read.")
    campaign: UUID | None
    campaign_name: str
    created: datetime.datetime


class NoticePage(Page[NoticeShape]):
    pass


def notices_of(user: User) -> QuerySet[Notice]:
    return Notice.objects.filter(user=user, hidden=False).select_related("circle").order_by("-pk")


def count_unread(user: User) -> int:
    return Notice.objects.filter(user=user, read=False).count()


def serialize_notice(notice: Notice, site_url: str = "") -> NoticeShape:
    return NoticeShape(
        id=notice.pk,
        code=notice.code,
        message=notice_message(notice),
        url=site_url + notice.path,
        read=notice.read,
        settled=notice.settled,
        campaign=notice.circle_id,
        campaign_name=notice.circle.name if notice.circle else "",
        created=notice.created,
    )


class Seen(Value):
    through: Annotated[int, Field(strict=True, ge=0, lt=2**63)] | None = Field(
        None, description="The id of the newest that you saw. Without it, all."
    )


def mark_read(user: User, data: Seen) -> None:
    unread = Notice.objects.filter(user=user, read=False)
    if data.through is not None:
        unread = unread.filter(pk__lte=data.through)
    unread.update(read=True)
