"""What a campaign holds in store for an army's next roster. The apps above this one know, and say it here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING
from uuid import UUID

from armybuilder.rules.army import Reward
from armybuilder.rules.scenarios import Role, Terms

if TYPE_CHECKING:
    from .models import Army


@dataclass(frozen=True)
class ComingBattle:
    id: UUID
    scenario: str
    role: Role
    terms: Terms


@dataclass(frozen=True)
class Outlook:
    # Its next battle, if that has a scenario.
    battle: ComingBattle | None = None
    # W12: for its last battle and its land, and any gifts.
    earned: tuple[Reward, ...] = ()
    # W3: of an army that shows its draft to its team, the armies that it is paired against.
    opponents: frozenset[UUID] = frozenset()

    @property
    def rewards(self) -> tuple[Reward, ...]:
        if self.battle:
            return self.earned + self.battle.terms.rewards
        return self.earned


# Set by `CampaignsConfig.ready`. It makes no query for a campaign that uses none of this.
find: Callable[[list["Army"]], dict[UUID, Outlook]] | None = None


def prefetch(armies: Iterable["Army"]) -> None:
    in_campaigns = [army for army in armies if army.circle]
    if in_campaigns:
        assert find
        found = find(in_campaigns)
        for army in in_campaigns:
            army.outlook = found[army.pk]
