"""W9: what each side of a battle takes by winning, and who attacks. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from armybuilder.rules.refusals import Refused

from .holdings import Sides
from .orders import MOST_ORDERS, Orders, wishes
from .situation import Situation


@dataclass(frozen=True)
class Claim:
    province: str | None
    # The place of the order that it meets, from 1. It is as secret as the orders (W7).
    wish: int | None = None


@dataclass(frozen=True)
class Stakes:
    claims: tuple[Claim, Claim]
    attacker: int

    @property
    def provinces(self) -> tuple[str | None, str | None]:
        return self.claims[0].province, self.claims[1].province


def choose_claims(
    situation: Situation, battles: Sequence[Sides], orders: Orders, ranked: Sequence[UUID]
) -> list[Stakes]:
    """For a whole round, or only for its changed battles: the claims of the others are then in `situation.claimed`.

    `ranked` is the standings, best first, with equals in joining order.
    """
    standing = {army: place for place, army in enumerate(ranked)}
    turns = []
    for battle, sides in enumerate(battles):
        for side, armies in enumerate(sides):
            turns.append((-standing[armies[0]], battle, side))

    claims: dict[tuple[int, int], Claim] = {}
    claimed_in: dict[str, int] = {}
    for _standing, battle, side in sorted(turns):
        elsewhere = {province for province, other in claimed_in.items() if other != battle}
        fitting = set(may_claim(situation, battles[battle], side)) - elsewhere
        claim = _choose(situation, battles[battle][side][0], fitting, orders)
        claims[battle, side] = claim
        if claim.province:
            claimed_in[claim.province] = battle

    stakes = []
    for battle, sides in enumerate(battles):
        both = (claims[battle, 0], claims[battle, 1])
        stakes.append(Stakes(both, _attacker(both, standing[sides[0][0]], standing[sides[1][0]])))
    return stakes


def _choose(situation: Situation, army: UUID, fitting: set[str], orders: Orders) -> Claim:
    for province, place in wishes(situation, army, orders).items():
        if province in fitting:
            return Claim(province, place)
    on_the_border = fitting & situation.friends_border(army)
    if choice := situation.theatre.richest_first(on_the_border or fitting):
        return Claim(choice[0])
    return Claim(None)


def _attacker(claims: tuple[Claim, Claim], first_stands: int, second_stands: int) -> int:
    first, second = (claim.wish or MOST_ORDERS + 1 for claim in claims)
    if first != second:
        return 0 if first < second else 1
    return 0 if first_stands > second_stands else 1


def may_claim(situation: Situation, sides: Sides, side: int) -> list[str]:
    """The provinces that fit, in the map's order."""
    fitting = []
    for province in situation.theatre.provinces:
        if province not in situation.claimed and situation.holdings.can_be_taken_from(province, sides[1 - side]):
            fitting.append(province)
    return fitting


def check_claims(situation: Situation, sides: Sides, provinces: Sequence[str | None]) -> None:
    """The organiser's own choice for each side. It need not lie on a border."""
    for side, key in enumerate(provinces):
        if key is None:
            continue
        label = situation.theatre.find(key).label
        if situation.holdings.is_home(key):
            raise Refused("claim_is_home", province=label)
        if not situation.holdings.can_be_taken_from(key, sides[1 - side]):
            raise Refused("claim_not_the_enemys", province=label)
        if key in situation.claimed:
            raise Refused("claim_in_another_battle", province=label)
