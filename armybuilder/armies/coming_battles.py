"""W12: what an army's next battle means for its roster. The battles app stands above this one, and says it here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING
from uuid import UUID

from armybuilder.rules.scenarios import Role, Terms

if TYPE_CHECKING:
    from .models import Army


@dataclass(frozen=True)
class ComingBattle:
    id: UUID
    scenario: str
    role: Role
    terms: Terms


# Set by `BattlesConfig.ready`. For armies' ids, it gives the next battle of each, if that has a scenario.
find: Callable[[list[UUID]], dict[UUID, ComingBattle | None]] | None = None


def prefetch(armies: Iterable["Army"]) -> None:
    """One query, and none for a campaign without scenarios."""
    asking = [army for army in armies if army.circle and army.circle.scenarios]
    if asking:
        assert find
        found = find([army.pk for army in asking])
        for army in asking:
            army.coming_battle = found.get(army.pk)
