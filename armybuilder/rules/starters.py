"""The ready armies that a new one can start from. `starters.json` has them."""

from functools import cache
from importlib.resources import files

from pydantic import TypeAdapter

from .army import Army, Works
from .ruleset import Entry, RuleSet, offered
from .values import BUDGETS, Budget, CharacterPart, Key, Positive, Several, Value


class StarterUnit(Value):
    part: Budget
    troop: Key
    figures: Positive
    upgrades: Several[Key] = ()


class StarterOfficer(Value):
    part: CharacterPart
    office: Key


class Starter(Entry):
    """What it adds to a Base. Under the standard rules it spends both budgets exactly."""

    clan: Key
    units: Several[StarterUnit]
    officers: Several[StarterOfficer]
    works: Works = Works()

    def is_offered_by(self, rules: RuleSet) -> bool:
        """A club's rules may lack something that it takes, or have retired it."""
        taken = {
            "troops": {unit.troop for unit in self.units},
            "upgrades": {key for unit in self.units for key in unit.upgrades},
            "offices": {officer.office for officer in self.officers},
            "works": {*self.works.core, *self.works.reinforcement},
        }
        lacking = set()
        for name, keys in taken.items():
            lacking |= keys - {entry.key for entry in offered(getattr(rules, name))}
        return not lacking


@cache
def _shipped() -> list[Starter]:
    return TypeAdapter(list[Starter]).validate_json((files(__package__) / "starters.json").read_bytes())


def starters_of(army: Army) -> dict[str, Starter]:
    return {one.key: one for one in _shipped() if one.clan == army.clan and one.is_offered_by(army.rules)}


def is_bare(army: Army) -> bool:
    """It has paid for nothing but upgrades of its Base, like a new army."""
    if army.battles or any(army.works.of(budget) for budget in BUDGETS):
        return False
    return all(entry.part in ("base", "clan") for entry in army.entries)
