"""W7: the provinces that an army wishes to fight for. Pure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from armybuilder.rules.refusals import Refused

from .situation import Situation

MOST_ORDERS = 3

# Each army's orders, best first. An army that gave none may be left out.
Orders = Mapping[UUID, Sequence[str]]
# These are also the codes of the refusals.
Bar = Literal["order_is_home", "order_held_by_friend", "order_not_on_border"]


@dataclass(frozen=True)
class Order:
    place: int
    province: str
    passed_over: Bar | Literal["order_claimed", "no_such_province"] | None


def barred(situation: Situation, army: UUID) -> dict[str, Bar]:
    """Why each province that the army may not order is barred. It may order the rest of the theatre."""
    bars: dict[str, Bar] = {}
    for province in situation.friends_land(army):
        bars[province] = "order_held_by_friend"
    for province in situation.holdings.homes.values():
        bars[province] = "order_is_home"
    border = situation.friends_border(army) - set(bars)
    # The border is waived for an army with no land, or one hemmed in by homes.
    if border:
        for province in situation.theatre.provinces:
            if province not in border:
                bars.setdefault(province, "order_not_on_border")
    return bars


def may_order(situation: Situation, army: UUID) -> list[str]:
    """The richest first."""
    return situation.theatre.richest_first(set(situation.theatre.provinces) - set(barred(situation, army)))


def check_orders(situation: Situation, army: UUID, provinces: Sequence[str]) -> None:
    """A claimed province may be ordered, since its battle may be over before the next round is paired."""
    bars = barred(situation, army)
    for key in provinces:
        label = situation.theatre.find(key).label
        if provinces.count(key) > 1:
            raise Refused("order_twice", province=label)
        if key in bars:
            raise Refused(bars[key], province=label)


def review(situation: Situation, army: UUID, provinces: Sequence[str]) -> list[Order]:
    """Orders that were given earlier, each with why it would now be passed over. Places count from 1."""
    bars = barred(situation, army)
    orders = []
    for place, province in enumerate(provinces, 1):
        if province not in situation.theatre.provinces:
            orders.append(Order(place, province, "no_such_province"))
        elif province in situation.claimed and province not in bars:
            orders.append(Order(place, province, "order_claimed"))
        else:
            orders.append(Order(place, province, bars.get(province)))
    return orders


def wishes(situation: Situation, army: UUID, orders: Orders) -> dict[str, int]:
    """The army's orders that are not passed over, best first, each with the place that it keeps."""
    reviewed = review(situation, army, orders.get(army, ()))
    return {order.province: order.place for order in reviewed if not order.passed_over}
