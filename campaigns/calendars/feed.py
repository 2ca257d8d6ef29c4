"""The iCalendar file. It holds only what every member of a campaign may see."""

import datetime
from collections.abc import Iterator
from uuid import NAMESPACE_URL, UUID, uuid5

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import TRANSP, Calendar, Event

from armybuilder.accounts.models import User
from battles import battle_states
from battles.battle_states import BattleState
from battles.models import UNFINISHED, Battle, Side, State

from .. import announcements
from ..board import my_campaigns, round_name, summary_board
from ..models import Round
from ..war import orders

_MOST_BATTLES = 100
_BATTLE_LASTS = datetime.timedelta(hours=3)
_REFRESH = datetime.timedelta(hours=1)


def _battles(user: User) -> list[BattleState]:
    own = Battle.objects.filter(pk__in=Side.objects.filter(army__owner=user).values("battle"))
    to_come = Q(state__in=UNFINISHED) & ~Q(circle__ended=True)
    fought = Q(state=State.FINISHED, forfeit=False)
    rows = own.filter(to_come | fought).select_related("circle").order_by("-created")
    return battle_states.load(rows[:_MOST_BATTLES])


def _battle(battle: Battle, title: str, round_: Round | None, site: str) -> Event | None:
    """Without a time it takes its whole day, and without a day it is left out."""
    day = battle.date or (round_.date if round_ else None)
    if battle.starts:
        start: datetime.date = battle.starts
        end = start + _BATTLE_LASTS
    elif day and day < datetime.date.max:
        start, end = day, day + datetime.timedelta(days=1)
    else:
        return None
    about = [battle.circle.name if battle.circle else _("A friendly battle"), battle.shown_name]
    return Event.new(
        uid=f"battle-{battle.pk}",
        stamp=timezone.now(),
        start=start,
        end=end,
        summary=title,
        description=" · ".join(filter(None, about)),
        location=announcements.where(battle) or None,
        url=site + reverse("battle", args=[battle.pk]),
    )


def _deadline(uid: str, deadline: datetime.datetime | None, summary: str, url: str) -> Event:
    return Event.new(
        uid=uid, stamp=timezone.now(), start=deadline, summary=summary, transparency=TRANSP.TRANSPARENT, url=url
    )


def _deadlines_for_orders(user: User, site: str) -> Iterator[Event]:
    for campaign in my_campaigns(user).filter(orders_deadline__isnull=False, circle__ended=False):
        board = summary_board(campaign, user)
        deadline, number = orders.deadline_of(board), board.next_round_number
        if deadline and any(map(board.viewer.owns, board.active)):
            summary = _("Orders are due: {campaign}, round {number}").format(campaign=board.circle.name, number=number)
            yield _deadline(f"orders-{board.id}-{number}", deadline, summary, site + reverse("map", args=[board.id]))


def _events(user: User, site: str) -> Iterator[Event]:
    battles = _battles(user)
    published = Round.objects.filter(campaign__in={one.battle.circle_id for one in battles}, published=True)
    rounds: dict[tuple[UUID | None, int | None], Round] = {}
    for row in published.defer("dispatch"):
        rounds[row.campaign_id, row.number] = row
    due = {}
    for battle_state in battles:
        battle = battle_state.battle
        if battle.state == State.PLANNED and battle_state.dropped_out:
            continue
        round_ = rounds.get((battle.circle_id, battle.round))
        if event := _battle(battle, battle_states.title_of(battle_state), round_, site):
            yield event
        if battle.circle and round_ and round_.deadline and battle.state == State.PLANNED:
            due[round_] = battle.circle.name
    for round_, campaign in due.items():
        summary = _("Rosters are due: {campaign}, {round}").format(campaign=campaign, round=round_name(round_))
        url = site + reverse("campaign", args=[round_.campaign_id])
        yield _deadline(f"deadline-{round_.pk}", round_.deadline, summary, url)
    yield from _deadlines_for_orders(user, site)


def calendar_of(user: User, site: str) -> bytes:
    """`site` is the site's address, with no slash at its end."""
    calendar = Calendar.new(
        uid=uuid5(NAMESPACE_URL, f"{site}/calendar/{user.pk}"),
        name=_("Sengoku battles"),
        prodid="-//Sengoku Army Builder//EN",
        refresh_interval=_REFRESH,
    )
    for event in _events(user, site):
        calendar.add_component(event)
    return bytes(calendar.to_ical())
