"""One tap on a plan. It names only what it changes, so taps from two devices both stand."""

from collections.abc import Mapping

from pydantic import Field

from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import PARTIAL, ByKey, Count, Flag, Key, Orders, Positive, Value

from .plan import ByUnit, Placing, Plan


class WrittenOrders(Value):
    model_config = PARTIAL

    orders: Orders = ""
    unit_orders: ByUnit[Orders] = {}


class PlanEdit(WrittenOrders):
    """What is left out stays as it is."""

    units: ByUnit[Placing] = {}
    camp_characters: ByKey[Flag] = Field({}, description="By id: whether he stays in camp.")
    camp_works: ByKey[Count] = {}
    commander: Key | None = None
    advisers: ByKey[Flag] = Field({}, description="By id: whether he advises.")
    general_leads: Positive | None = None
    show_orders: Flag = False
    was: WrittenOrders = Field(
        WrittenOrders(), description="The orders that you saw. If they have changed since, nothing is saved."
    )

    def _require_unchanged(self, plan: Plan) -> None:
        if "orders" in self.was.model_fields_set and plan.orders not in (self.was.orders, self.orders):
            raise Refused("changed_elsewhere")
        for number, was in self.was.unit_orders.items():
            if plan.unit_orders.get(number, "") not in (was, self.unit_orders.get(number)):
                raise Refused("changed_elsewhere")

    def apply(self, plan: Plan) -> Plan:
        self._require_unchanged(plan)
        for name in self.model_fields_set & {"commander", "general_leads", "orders", "show_orders"}:
            plan = plan.but(**{name: getattr(self, name)})
        # Whoever is sent to camp no longer advises. A new commander is the player's to choose.
        leaving = {one: False for one, stays in self.camp_characters.items() if stays}
        return plan.but(
            units=plan.units | self.units,
            camp_characters=_ticked(plan.camp_characters, self.camp_characters),
            camp_works=plan.camp_works | self.camp_works,
            advisers=_ticked(plan.advisers, leaving | self.advisers),
            unit_orders=plan.unit_orders | self.unit_orders,
        )


def _ticked(before: tuple[str, ...], ticks: Mapping[str, bool]) -> tuple[str, ...]:
    boxes = dict.fromkeys(before, True) | dict(ticks)
    return tuple(one for one, ticked in boxes.items() if ticked)
