"""Notices and the states of channels, in the reader's language and time zone."""

import datetime
from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from armybuilder.views.forms import Text
from armybuilder.wording import dates
from armybuilder.wording.terms import in_readers_language, language

from .models import Channel, Notice

T = TypeVar("T")

NOTICES = {
    "paired": _("Round {number}: you play against {names}."),
    "bye": _("Round {number}: you have a bye."),
    "called_off": _("Your battle against {names} is off."),
    "dropped_out": _("{name} has dropped out. The organiser will decide what becomes of your battle."),
    "forfeit": _("Your battle against {names} is decided by forfeit, and will not be played."),
    "roster_due": _("Submit your roster for the battle against {names}."),
    "roster_due_by": _("Submit your roster by {deadline}."),
    "reminder": _("Your roster is not submitted yet. Deadline: {deadline}."),
    "orders_due_by": _("Give your orders for round {number} by {deadline}."),
    "orders_reminder": _("Your orders for round {number} are not given yet. Deadline: {deadline}."),
    "returned": _("The organiser returned your roster: {comment}"),
    "withdrawn": _("Your roster is withdrawn. Submit it again when it is ready."),
    "illegal": _("Your submitted roster is no longer legal: its limits or the rules have changed. Mend it."),
    "time_proposed": _("A time is proposed for your battle against {names}: {times}."),
    "time_set": _("Your battle against {names} is set for {times}."),
    "time_off": _("Your battle against {names} no longer has a time."),
    "opponent_ready": _("Your opponent is ready: {names}. Say that you are too, and the battle starts."),
    "result_waits": _("A result has been entered for your battle against {names}. Confirm or dispute it."),
    "disputed": _("The result of your battle against {names} is disputed. The organiser will decide."),
    "win": _("The result is final: you won against {names}."),
    "draw": _("The result is final: you drew against {names}."),
    "loss": _("The result is final: you lost against {names}."),
    "result_due": _("Your battle against {names} has no result yet. Enter it once you have played."),
    "casualties": _("The organiser has decided your battle against {names}. Enter your dead and losses."),
    "reminded": _("The organiser reminds you: {text}"),
    "invited": _("You are invited to join."),
    "channel_off": _("Messages to {name} are switched off, since they do not arrive."),
}
KINDS: dict[str, Text] = {
    "webhook": _("Signed webhook"),
    "discord": "Discord",
    "telegram": "Telegram",
    "email": _("E-mail"),
}
STATUSES = {
    "": _("Nothing has been sent yet."),
    "waiting": _("A message is on its way."),
    "delivered": _("The last message was delivered."),
    "unreachable": _("The other end could not be reached."),
    "timeout": _("The other end did not answer in time."),
    "busy": _("The other end asked us to wait."),
    "redirected": _("The address leads to another one, and the site follows no redirect."),
    "failed": _("The other end answered with an error."),
    "rejected": _("The other end did not take the last message."),
    "gone": _("The other end is gone, or has blocked the site."),
    "not_allowed": _("The site’s owner no longer allows this channel."),
}


def in_every_language(word: Callable[[], T]) -> dict[str, T]:
    """For a text that another app words, from more than a notice could store."""
    texts = {}
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            texts["" if code == settings.LANGUAGE_CODE else code] = word()
    return texts


def _in_a_sentence(time: datetime.datetime) -> str:
    text = dates.appointment(time)
    # Django's Russian weekdays have a capital, as at the start of a line.
    return text[0].lower() + text[1:] if language() == "ru" else text


def notice_message(notice: Notice) -> str:
    values = dict(notice.values)
    if "text" in values:
        values["text"] = in_readers_language(values["text"])
    if "deadline" in values:
        values["deadline"] = dates.deadline(datetime.datetime.fromisoformat(values["deadline"]))
    if "times" in values:
        times = map(datetime.datetime.fromisoformat, values["times"])
        values["times"] = "; ".join(map(_in_a_sentence, times))
    if where := in_readers_language(values.get("where", {"": ""})):
        values["times"] += f" ({where})"
    if "kind" in values:
        values["name"] = f"{values['name']} ({KINDS[values['kind']]})"
    return str(NOTICES.get(notice.code, "{text}")).format_map(values)


def status_message(channel: Channel) -> str:
    message = str(STATUSES[channel.status])
    if channel.status_number:
        return f"{message} ({channel.status_number})"
    return message
