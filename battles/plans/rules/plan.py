"""B4: one army's plan for one battle."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, model_validator

from armybuilder.rules import limits
from armybuilder.rules.army import Army, Character, Unit
from armybuilder.rules.draft import Draft
from armybuilder.rules.values import BUDGETS, ByKey, Count, Flag, Key, Orders, Positive, Several, Value

Place = Literal["first", "second", "reserve", "headquarters", "camp"]
Wing = Literal["left", "centre", "right"]
LINES: tuple[Place, ...] = ("first", "second")
REAR: tuple[Place, ...] = ("reserve", "headquarters")
WINGS: tuple[Wing, ...] = ("left", "centre", "right")

T = TypeVar("T")
ByUnit = Annotated[dict[Key, T], Field(max_length=limits.UNITS)]


class Placing(Value):
    place: Place
    wing: Wing | None = Field(None, description="In a line, the centre if left out. Null anywhere else.")

    @model_validator(mode="before")
    @classmethod
    def _only_lines_have_wings(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        if data.get("place") in LINES:
            return {**data, "wing": data.get("wing") or "centre"}
        return {**data, "wing": None}


IN_RESERVE = Placing(place="reserve")
IN_CAMP = Placing(place="camp")


class Plan(Value):
    units: ByUnit[Placing] = Field({}, description="By unit number. A unit that is not named is in reserve.")
    camp_characters: Several[Key] = Field((), description="The ids of those who stay in camp.")
    camp_works: ByKey[Count] = Field({}, description="How many of each field work stay in camp.")
    commander: Key | None = Field(None, description="A character's id, or null for the general.")
    advisers: Several[Key] = ()
    general_leads: Positive | None = Field(None, description="The number of a unit that the general leads himself.")
    orders: Orders = ""
    unit_orders: ByUnit[Orders] = {}
    show_orders: Flag = Field(False, description="After the result, the written orders are shown with the plan.")

    def placing_of(self, unit: Unit) -> Placing:
        return self.units.get(str(unit.number), IN_RESERVE)

    def units_in(self, army: Army, place: Place, wing: Wing | None = None) -> list[Unit]:
        """Without a wing, a whole line."""
        found = []
        for unit in army.units:
            placing = self.placing_of(unit)
            if placing.place == place and wing in (None, placing.wing):
                found.append(unit)
        return found

    def on_the_field(self, army: Army) -> list[Character]:
        return [one for one in army.characters if one.fielded and one.id not in self.camp_characters]

    def unit_led_by(self, army: Army, character: Character) -> Unit | None:
        """None if he is at headquarters, as he is when his unit stays in camp without him."""
        for unit in army.units:
            if unit.number == character.leads and self.placing_of(unit).place != "camp":
                return unit
        return None

    def without_orders(self) -> "Plan":
        return self.but(orders="", unit_orders={})

    def fixed_by_deploying(self) -> tuple[object, ...]:
        """B5: the first line and the camp."""
        units = {number: placing for number, placing in self.units.items() if placing.place in ("first", "camp")}
        return units, set(self.camp_characters), self.camp_works

    def unit_numbers(self) -> set[str]:
        numbers = {*self.units, *self.unit_orders}
        if self.general_leads:
            numbers.add(str(self.general_leads))
        return numbers

    def character_ids(self) -> set[str]:
        ids = {*self.camp_characters, *self.advisers}
        if self.commander:
            ids.add(self.commander)
        return ids


def works_of(army: Army) -> Counter[str]:
    pieces: Counter[str] = Counter()
    for budget in BUDGETS:
        pieces.update(army.works.of(budget))
    return pieces


def renumbered(plan: Plan, numbers: Mapping[str, str]) -> Plan:
    """`numbers` has the new number for each old one. Any other unit leaves the plan."""
    led = numbers.get(str(plan.general_leads))
    return plan.but(
        units={numbers[old]: placing for old, placing in plan.units.items() if old in numbers},
        unit_orders={numbers[old]: text for old, text in plan.unit_orders.items() if old in numbers and text},
        general_leads=int(led) if led else None,
    )


def within(plan: Plan, army: Army) -> Plan:
    """B5: without whatever the roster no longer has."""
    plan = renumbered(plan, {str(unit.number): str(unit.number) for unit in army.units})
    ids = {character.id for character in army.characters}
    return plan.but(
        camp_characters=tuple(one for one in dict.fromkeys(plan.camp_characters) if one in ids),
        advisers=tuple(one for one in dict.fromkeys(plan.advisers) if one in ids),
        commander=plan.commander if plan.commander in ids else None,
        camp_works=dict(Counter(plan.camp_works) & works_of(army)),
    )


def follow(stored: object, unit_keys: Mapping[str, str], army: Draft) -> Plan:
    """B5: a stored plan, for the roster as it is now. `unit_keys` has each unit's key by its number then."""
    now = {unit.key: str(unit.number) for unit in army.units}
    numbers = {old: now[key] for old, key in unit_keys.items() if key in now}
    return within(renumbered(Plan.model_validate(stored or {}), numbers), army)
