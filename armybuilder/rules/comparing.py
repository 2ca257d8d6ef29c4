"""Two rosters side by side. They may be of different armies, and under different rule sets."""

from .army import Army
from .changes import Change, change, changes_between
from .ruleset import LISTS, RuleSet


def rules_of_both(one: Army, other: Army) -> RuleSet:
    """For naming things: the first's rule set, with the entries that only the second's has."""
    fields = dict(one.rules)
    for name in LISTS:
        entries = getattr(one.rules, name)
        keys = {entry.key for entry in entries}
        fields[name] = (*entries, *(entry for entry in getattr(other.rules, name) if entry.key not in keys))
    return RuleSet.model_construct(**fields)


def differences(one: Army, other: Army) -> list[Change]:
    """What would turn the first roster into the second."""
    found = changes_between(one.roster, other.roster)
    if one.clan != other.clan:
        return [change("clan", clan=other.clan), *found]
    return found
