"""A campaign's armies for pages that list them: one row each, with no earlier rosters read and nothing priced."""

from collections.abc import Iterable
from functools import cached_property

from django.db.models import Exists, F, OuterRef, Q, Subquery

from . import outlooks
from .models import Army, Circle, Revision, Seal
from .storage import ArmyState, Verdict, prefetch_seals

_STANDING = Seal.objects.filter(army=OuterRef("pk"), superseded=False)
_LISTED = Army.objects.defer(
    "search_text"
).annotate(  # type: ignore[no-redef]
    head_content=F("head__content"),
    owner_name=F("owner__username"),
    last_seal=Subquery(_STANDING.order_by("-number").values("number")[:1]),
    has_open_seal=Exists(_STANDING.filter(number=OuterRef("last_seal"), fallen__isnull=True)),
)

# Parsing and pricing every army would be most of a list's time.
_verdicts: dict[tuple[object, ...], Verdict] = {}
_MOST_VERDICTS = 20_000


class ListedArmy(ArmyState):
    """It reads its seals when they are asked for, so it is for showing only: a service uses `storage.lock`."""

    def __init__(self, army: Army) -> None:
        assert army.circle
        self.army = army
        self.rule_version = army.circle.rules

    @cached_property
    def revision(self) -> Revision:  # type: ignore[override]
        assert self.army.head
        return self.army.head

    @property
    def content(self) -> str:
        return self.army.head_content

    @cached_property
    def seals(self) -> tuple[Seal, ...]:  # type: ignore[override]
        read_seals([self])
        return tuple(self.army.standing_seals) if self.sealed else ()

    @property
    def sealed(self) -> int:
        return self.army.last_seal or 0

    @property
    def in_battle(self) -> bool:
        return self.army.has_open_seal

    @property
    def player(self) -> str:
        return self.army.kept_for or self.army.owner_name

    @property
    def verdict_key(self) -> tuple[object, ...]:
        """All that a verdict depends on. The times are there because a rollback or a restore gives ids out again."""
        assert self.rule_version
        rewards = self.army.outlook.rewards
        return self.id, self.army.head_id, self.army.updated, self.sealed, self.rule_version.created, rewards

    @cached_property
    def verdict(self) -> Verdict:
        verdict = _verdicts.get(self.verdict_key)
        if verdict is None:
            verdict = super().verdict
            self.forget_rosters()
            if len(_verdicts) >= _MOST_VERDICTS:
                _verdicts.clear()
            _verdicts[self.verdict_key] = verdict
        return verdict


def list_armies(circle: Circle, *conditions: Q) -> list[ArmyState]:
    """In the order they joined."""
    listed: list[ArmyState] = []
    for army in _LISTED.filter(*conditions, circle=circle).order_by("joined", "pk"):
        army.circle = circle
        listed.append(ListedArmy(army))
    outlooks.prefetch(army_state.army for army_state in listed)
    return listed


def read_seals(army_states: Iterable[ArmyState]) -> None:
    """In one query, for those whose rosters are about to be shown."""
    prefetch_seals([army_state.army for army_state in army_states if army_state.sealed])


def prepare_verdicts(army_states: Iterable[ArmyState]) -> None:
    """In one query, the seals of those that have changed since they were last priced."""
    listed = [army_state for army_state in army_states if isinstance(army_state, ListedArmy)]
    read_seals(army_state for army_state in listed if army_state.verdict_key not in _verdicts)
