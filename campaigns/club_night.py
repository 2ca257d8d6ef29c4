"""A round's common time, and its table numbers."""

from itertools import count

from django.db.models import QuerySet

from battles.models import Battle, State

from .models import Round


def _battles_of(round_: Round) -> QuerySet[Battle]:
    return Battle.objects.filter(circle=round_.campaign_id, round=round_.number).exclude(state=State.CALLED_OFF)


def apply(round_: Round) -> None:
    """A battle keeps the table that it has, and one that is over keeps its time."""
    to_come = _battles_of(round_).exclude(state=State.FINISHED)
    to_come.update(club_night=round_.starts)
    if not round_.tables:
        return
    taken = set(_battles_of(round_).values_list("table", flat=True))
    free = (number for number in count(1) if number not in taken)
    unplaced = list(to_come.filter(table=None).order_by("created", "pk").only("pk"))
    for battle in unplaced:
        battle.table = next(free)
    Battle.objects.bulk_update(unplaced, ["table"])


def clear_tables(round_: Round) -> None:
    _battles_of(round_).update(table=None)
