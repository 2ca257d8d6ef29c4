"""The miniatures that a user owns. Nobody else is ever shown them, or what an army lacks of them."""

from collections.abc import Iterator

from armybuilder.accounts.models import User
from armybuilder.rules.muster import Collection
from armybuilder.rules.reading import Fault, refuse_any, unknown
from armybuilder.rules.ruleset import Entry, standard

from .access import plays
from .models import Army, Shelf
from .storage import ArmyState, load

# A club's own troops are looked for in so many of the user's latest armies.
_ARMIES_SEARCHED = 25


def collection_of(user: User) -> Collection:
    return Collection.model_validate(user.collection)


def collection_for(user: User | None, army_state: ArmyState) -> Collection | None:
    """Only for the army's own player. An organiser's miniatures say nothing of an army that they keep or correct."""
    if not plays(user, army_state) or army_state.army.corrects_id:
        return None
    return collection_of(army_state.army.owner)


def kinds_for(user: User) -> dict[str, dict[str, Entry | None]]:
    """The troops and the works that the user can own, by key. None stands for one whose rule set is out of use."""
    armies = Army.objects.filter(owner=user).exclude(shelf=Shelf.DELETED).order_by("-updated")
    house_ruled = armies.exclude(head__ruleset=None, circle__rules__ruleset=None)
    rule_sets = [standard(), *(army_state.draft.rules for army_state in load(house_ruled[:_ARMIES_SEARCHED]))]
    kinds: dict[str, dict[str, Entry | None]] = {}
    for name, owned in collection_of(user):
        kinds[name] = {}
        for rules in rule_sets:
            for entry in getattr(rules, name):
                kinds[name].setdefault(entry.key, entry)
        for key in owned:
            kinds[name].setdefault(key, None)
    return kinds


def _unknown_kinds(user: User, collection: Collection) -> Iterator[Fault]:
    for name, known in kinds_for(user).items():
        for key in getattr(collection, name):
            if key not in known:
                yield unknown(name, key, known)


def replace(user: User, collection: Collection) -> None:
    refuse_any(_unknown_kinds(user, collection))
    _store(user, collection)


def _store(user: User, collection: Collection) -> None:
    user.collection = collection.model_dump()
    user.save(update_fields=["collection"])


def hand_over(guest: User, user: User) -> None:
    """Of a kind that both have entered, the account's count stands."""
    brought, held = collection_of(guest), collection_of(user)
    if brought.entered:
        _store(user, Collection(troops=brought.troops | held.troops, works=brought.works | held.works))
