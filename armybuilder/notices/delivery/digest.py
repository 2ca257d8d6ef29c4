"""Several notices as one message."""

from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from ..models import Channel, Notice
from ..wording import notice_message
from .message import Line, Message

# Together they keep it within one message of Telegram's.
_MOST_NOTICES, _MOST_CHARACTERS = 5, 240
_SUBJECT_CHARACTERS = 70


def with_its_notices(channel: Channel, message: Message) -> Message | None:
    """None if all of them have been read or settled meanwhile."""
    unread = Notice.objects.filter(pk__in=message.notices, read=False, user__is_active=True)
    notices = list(unread.select_related("circle").order_by("pk"))
    if not notices:
        return None
    lines = []
    for notice in notices[:_MOST_NOTICES]:
        lines.append(
            Line(text=Truncator(notice_message(notice)).chars(_MOST_CHARACTERS), url=channel.url_of(notice.path))
        )
    if more := len(notices[_MOST_NOTICES:]):
        lines.append(Line(text=_("More notices: {count}").format(count=more), url=channel.url_of(reverse("notices"))))
    title = notices[0].circle.name if notices[0].circle else "Sengoku Army Builder"
    if channel.kind == Channel.Kind.EMAIL:
        title += ": " + Truncator(lines[0].text).chars(_SUBJECT_CHARACTERS)
    return message.but(title=title, lines=lines)
