"""Ways to spend all that is left of a budget, on units, upgrades and, for the change, field works."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from decimal import Decimal
from itertools import cycle, islice
from typing import Literal, NamedTuple, get_args

from . import limits
from .checks.units import figures_by_troop, room_under_cap
from .draft import Draft, KeyedUnit
from .edits.base import is_allowed
from .edits.ready_made import Fill, Purchase
from .edits.units import AddUnit, AddWorks, ResizeUnit, UpgradeUnit
from .knapsack import Option, Slot, choose
from .muster import Collection
from .prices import upgrade_price
from .review import review
from .ruleset import Troop, offered
from .values import BUDGETS, ZERO, Budget

Style = Literal["balance", "numbers", "quality"]

# A style plans for more than can be paid, which leaves the sizes room to meet the sum.
_PLANNED = Decimal("1.1")
# An upgrade more or less, or a spare slot, is odd by 1. A unit of under half the full size is odder.
_ODDNESS_OF_FEW = 2
_ODDNESS_OF_WORKS = 2 * _ODDNESS_OF_FEW
_NOTHING = Option(ZERO, 0)


class Proposal(NamedTuple):
    style: Style
    edit: Fill
    spent: Decimal


@dataclass
class _UnitSlot(Slot):
    """An option's size and upgrades are what it adds."""

    troop: Troop
    # None for a new unit.
    unit: KeyedUnit | None


@dataclass
class _WorkSlot(Slot):
    work: str


def proposals_for(
    draft: Draft, budget: Budget, troops: Container[str] | None = None, owned: Collection | None = None
) -> list[Proposal]:
    """Up to three, best first. They draw only on `troops`, and on the `owned` miniatures that the roster leaves."""
    left = review(draft).total(budget).left
    if left <= 0 or (budget == "core" and draft.lock):
        return []
    shop = _Shop(draft, budget, left, troops, owned)
    proposals: list[Proposal] = []
    seen = set()
    for style in get_args(Style):
        proposal = _StyleSlots(shop, style).proposal()
        purchases = tuple(sorted(purchase.model_dump_json() for purchase in proposal.edit.purchases))
        if proposal.spent and purchases not in seen and is_allowed(proposal.edit, draft):
            seen.add(purchases)
            proposals.append(proposal)
    return sorted(proposals, key=lambda proposal: proposal.spent, reverse=True)


class _Shop:
    """What may be bought, whatever the style."""

    def __init__(
        self, draft: Draft, budget: Budget, left: Decimal, troops: Container[str] | None, owned: Collection | None
    ) -> None:
        self.draft, self.budget, self.left = draft, budget, left
        self.sizes = draft.rules.units
        self.fielded = figures_by_troop(draft.units)
        self.upgrades = [upgrade.key for upgrade in offered(draft.rules.upgrades)]
        picked = [troop for troop in offered(draft.rules.troops) if troops is None or troop.key in troops]
        self.room = {troop.key: self._room(troop, owned) for troop in picked}
        self.troops = [troop for troop in picked if self.room[troop.key] > self.sizes.small_figures]
        self.favoured = self._favoured()
        units = [unit for unit in draft.units if unit.troop in self.room and self._improvable(unit)]
        units.sort(key=lambda unit: (unit.part == "base", -draft.rules.troop[unit.troop].price))
        self.units = units[: limits.FILL_IMPROVED_UNITS]
        self.pieces = {work.key: self._pieces(work.key, owned) for work in offered(draft.rules.works)}

    def _room(self, troop: Troop, owned: Collection | None) -> int:
        rooms = [limits.UNITS * self.sizes.most_figures]
        if (under_cap := room_under_cap(self.draft, self.budget, troop.key)) is not None:
            rooms.append(under_cap)
        if owned:
            rooms.append(owned.troops.get(troop.key, 0) - self.fielded.get(troop.key, 0))
        return max(min(rooms), 0)

    def _favoured(self) -> list[Troop]:
        """Those that most of the clan's reminders are about."""
        helps = Counter(key for reminder in self.draft.clan_rules.reminders for key in reminder.troops)
        most = max(helps.values(), default=1)
        return [troop for troop in self.troops if helps[troop.key] == most]

    def _improvable(self, unit: KeyedUnit) -> bool:
        sound = 0 < unit.figures <= self.sizes.most_figures and len(set(unit.upgrades)) == len(unit.upgrades)
        return sound and unit.budget == self.budget

    def _pieces(self, work: str, owned: Collection | None) -> int:
        bought = sum(self.draft.works.of(budget).get(work, 0) for budget in BUDGETS)
        most = owned.works.get(work, 0) if owned else limits.COUNT
        return max(min(most - bought, limits.FILL_PIECES), 0)

    def counts(self, least: int, most: int) -> range:
        """The largest is always among them. Only a club's very large units have some left out."""
        return range(most, least - 1, -max((most - least) // limits.FILL_SIZES, 1))

    def lacking_upgrades(self, unit: KeyedUnit | None) -> list[str]:
        return [key for key in self.upgrades if not unit or key not in unit.upgrades]


class _StyleSlots:
    """One style's slots: the units that it wants, and spare ones that may make up the change."""

    def __init__(self, shop: _Shop, style: Style) -> None:
        self.shop, self.style = shop, style
        self.room = dict(shop.room)
        self.places = limits.UNITS - len(shop.draft.units)
        self.wanted: list[_UnitSlot] = []
        self.planned = ZERO
        troops, units = self._troops_in_order()[: limits.FILL_TROOPS], list(shop.units)
        if style == "quality":
            while units and not self._is_full():
                self._want(self._improvement(units.pop(0), spare=False))
        for choice in (self._favourites(troops), troops):
            for troop in islice(cycle(choice), limits.UNITS * len(choice)):
                if self._is_full() or not any(map(self._has_room, choice)):
                    break
                if self._has_room(troop):
                    self._want(self._new_unit(troop, spare=False))
        spare_units = [self._new_unit(troop, spare=True) for troop in troops if self._has_room(troop)]
        improvements = [self._improvement(unit, spare=True) for unit in units]
        # The least welcome change comes first, since that slot is the first to be given none.
        self.spare = [*reversed(spare_units), *reversed(improvements)]

    def _troops_in_order(self) -> list[Troop]:
        shop = self.shop
        if self.style == "balance":
            # First what the clan's bonus helps, then what the army has least of.
            return sorted(shop.troops, key=lambda troop: (troop not in shop.favoured, shop.fielded.get(troop.key, 0)))
        return sorted(shop.troops, key=lambda troop: troop.price, reverse=self.style == "quality")

    def _favourites(self, troops: list[Troop]) -> list[Troop]:
        """The troops that take turns to give a unit."""
        if self.style == "numbers":
            return troops[: (len(troops) + 1) // 2]
        if self.style == "balance" and self.shop.favoured:
            return [*troops[:2], max(self.shop.favoured, key=lambda troop: troop.price), *troops[2:]]
        return troops

    def _is_full(self) -> bool:
        return self.planned >= self.shop.left * _PLANNED

    def _has_room(self, troop: Troop) -> bool:
        return (
            self.places > 0 and min(self.room[troop.key], self.shop.sizes.most_figures) > self.shop.sizes.small_figures
        )

    def _want(self, slot: _UnitSlot) -> None:
        self.wanted.append(slot)
        self.planned += slot.share

    def _upgrades_wanted(self, unit: KeyedUnit | None, spare: bool) -> int:
        return int(self.style == "quality" and not spare and bool(self.shop.lacking_upgrades(unit)))

    def _new_unit(self, troop: Troop, spare: bool) -> _UnitSlot:
        shop, sizes = self.shop, self.shop.sizes
        room = self.room[troop.key]
        most = min(room, sizes.most_figures)
        if 0 < room - most <= sizes.small_figures < room // 2:
            # Two even units, since what one full unit leaves would be too few for another.
            most = room // 2
        self.room[troop.key] -= most
        self.places -= 1
        wanted = self._upgrades_wanted(None, spare)
        options = [Option(ZERO, int(not spare))]
        for figures in shop.counts(sizes.small_figures + 1, most):
            plain = figures * troop.price + sizes.fee
            each = upgrade_price(shop.draft, troop.key, figures)
            oddness = int(spare) + (_ODDNESS_OF_FEW if figures < sizes.most_figures // 2 else 0)
            for upgrades in range(len(shop.upgrades) + 1):
                if (price := plain + upgrades * each) <= shop.left:
                    options.append(Option(price, oddness + abs(upgrades - wanted), figures, upgrades))
        share = most * troop.price + sizes.fee + wanted * upgrade_price(shop.draft, troop.key, most)
        return _UnitSlot(options, ZERO if spare else share, troop, None)

    def _improvement(self, unit: KeyedUnit, spare: bool) -> _UnitSlot:
        shop, troop = self.shop, self.shop.draft.rules.troop[unit.troop]
        most = 0 if unit.part == "base" else min(self.room[troop.key], shop.sizes.most_figures - unit.figures)
        self.room[troop.key] -= most
        wanted = self._upgrades_wanted(unit, spare)
        paid = len(unit.upgrades) * upgrade_price(shop.draft, troop.key, unit.figures)
        options, share = [_NOTHING], ZERO
        for figures in {0, *shop.counts(0, most)}:
            each = upgrade_price(shop.draft, troop.key, unit.figures + figures)
            for upgrades in range(len(shop.lacking_upgrades(unit)) + 1):
                price = figures * troop.price + (len(unit.upgrades) + upgrades) * each - paid
                if 0 < price <= shop.left:
                    options.append(Option(price, int(spare) + max(upgrades - wanted, 0), figures, upgrades))
                if not spare and (figures, upgrades) == (most, wanted):
                    share = price
        return _UnitSlot(options, share, troop, unit)

    def _works(self) -> list[_WorkSlot]:
        slots = []
        for work, most in islice(self.shop.pieces.items(), limits.FILL_TROOPS):
            price = self.shop.draft.rules.work[work].price
            options = [Option(pieces * price, _ODDNESS_OF_WORKS, pieces) for pieces in range(1, most + 1)]
            slots.append(_WorkSlot([_NOTHING, *options], ZERO, work))
        return slots[::-1]

    def proposal(self) -> Proposal:
        shop = self.shop
        slots: list[_UnitSlot | _WorkSlot] = [*self._works(), *self.spare, *self.wanted]
        chosen = choose(slots, shop.left, shop.sizes.upgrade_step)
        if sum(option.price for option in chosen) != shop.left:
            # Field works are worth adding only if they settle the budget.
            slots = [*self.spare, *self.wanted]
            chosen = choose(slots, shop.left, shop.sizes.upgrade_step)
        purchases = []
        for slot, option in sorted(zip(slots, chosen, strict=True), key=lambda pair: pair[1].price, reverse=True):
            purchases += self._purchases(slot, option)
        edit = Fill(budget=shop.budget, left=shop.left, purchases=tuple(purchases))
        return Proposal(self.style, edit, sum((option.price for option in chosen), ZERO))

    def _purchases(self, slot: _UnitSlot | _WorkSlot, option: Option) -> list[Purchase]:
        budget = self.shop.budget
        if not (option.size or option.upgrades):
            return []
        if isinstance(slot, _WorkSlot):
            return [AddWorks(part=budget, work=slot.work, by=option.size)]
        upgrades = tuple(self.shop.lacking_upgrades(slot.unit)[: option.upgrades])
        if not slot.unit:
            return [AddUnit(part=budget, troop=slot.troop.key, figures=option.size, upgrades=upgrades)]
        purchases: list[Purchase] = [UpgradeUnit(unit=slot.unit.key, upgrade=key) for key in upgrades]
        if option.size:
            purchases.insert(0, ResizeUnit(unit=slot.unit.key, by=option.size))
        return purchases
