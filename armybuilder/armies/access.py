"""Who may see and change an army. What a caller may not see is a 404, like what does not exist."""

from uuid import UUID

from django.db.models import QuerySet

from armybuilder.accounts.models import User
from armybuilder.web.errors import not_found

from .models import Army, Shelf
from .storage import WITH_HEAD, Stored, searchable, stored


def _own(user: User, deleted_too: bool = False) -> QuerySet[Army]:
    armies = Army.objects.filter(owner=user)
    return armies if deleted_too else armies.exclude(shelf=Shelf.DELETED)


def my_armies(user: User, shelf: str, search: str) -> QuerySet[Army]:
    armies = _own(user, deleted_too=True).filter(shelf=shelf)
    # More words than this narrow nothing, and would only deepen the query.
    for word in searchable(search).split()[:10]:
        armies = armies.filter(search_text__contains=word[:200])
    return armies.select_related(*WITH_HEAD).order_by("-updated", "id")


def read_army(user: User, army_id: UUID, deleted_too: bool = False) -> Stored:
    army = _own(user, deleted_too).select_related(*WITH_HEAD).filter(pk=army_id).first()
    if not army:
        raise not_found()
    return stored(army)


def lock_army(user: User, army_id: UUID, deleted_too: bool = False) -> Stored:
    # Two queries: after waiting for a lock, PostgreSQL would join the new row to the old revision.
    list(_own(user, deleted_too).select_for_update(no_key=True).filter(pk=army_id).values_list("pk"))
    return read_army(user, army_id, deleted_too)
