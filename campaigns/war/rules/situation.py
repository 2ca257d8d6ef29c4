"""How the war stands, which is what orders, pairing and claims go by. Pure."""

from dataclasses import dataclass
from uuid import UUID

from .holdings import Holdings
from .maps import Theatre
from .teams import TeamOf, are_friends


@dataclass(frozen=True)
class Situation:
    theatre: Theatre
    holdings: Holdings
    team_of: TeamOf
    # In unfinished battles, other than those whose claims are being chosen or checked.
    claimed: frozenset[str] = frozenset()

    def friends_land(self, army: UUID) -> set[str]:
        land = set()
        for province, holder in self.holdings.holders.items():
            if are_friends(army, holder, self.team_of):
                land.add(province)
        return land

    def friends_border(self, army: UUID) -> set[str]:
        """The provinces that touch its friends' land, and are no part of it."""
        land = self.friends_land(army)
        touching: set[str] = set()
        for province in land:
            touching |= self.theatre.neighbours[province]
        return touching - land
