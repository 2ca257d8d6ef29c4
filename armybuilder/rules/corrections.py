"""C14 and C15: keeping an army whole when the organiser changes its past or its rules."""

from collections import defaultdict
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from .army import Army, CorrectedRoll, Excuse, Rolled
from .checks.characters import back_in_his_place
from .freedoms import may_return
from .history import past_of
from .names import folded
from .refusals import Refused
from .ruleset import LISTS, Entry, RuleSet, Words

A = TypeVar("A", bound=Army)


def excusing(before: Army, after: A) -> A:
    """A correction never counts as the player's dismissal."""
    old = set(past_of(before).dismissals)
    new = [Excuse(battle=b, character=c) for b, c in past_of(after).dismissals if (b, c) not in old]
    return after.but(corrections=after.corrections.but(excused=(*after.corrections.excused, *new)))


def with_roll(army: A, character_id: str, rolled: Rolled) -> A:
    """Earlier rosters keep the roll that he fought with."""
    characters = tuple(c.but(rolled=rolled) if c.id == character_id else c for c in army.characters)
    rolls = army.corrections.rolls
    if (veteran := past_of(army).veterans.get(character_id)) and veteran.rolled != rolled:
        rolls = (*rolls, CorrectedRoll(battle=army.battle, character=character_id, rolled=rolled))
    return army.but(characters=characters, corrections=army.corrections.but(rolls=rolls))


def with_deaths(before: Army, after: A) -> A:
    """The next roster once the fallen have changed: the dead leave it, and the living again come back."""
    was_dead, past = past_of(before).dead, past_of(after)
    back = [back_in_his_place(after, past.living, one) for one in may_return(after, past) if one.id in was_dead]
    # Excused first, so that the player may leave him out again at no cost.
    return excusing(before, after).but(characters=(*past.living, *back))


def amended(old: RuleSet, new: RuleSet) -> RuleSet:
    """What the new rule set leaves out is retired, so that no stored army loses a choice."""
    if set(old.characteristic) != set(new.characteristic):
        raise Refused("characteristics_fixed")
    fields = dict(new)
    for name in LISTS:
        keys = {entry.key for entry in fields[name]}
        if name != "base":
            fields[name] += tuple(entry.but(retired=True) for entry in getattr(old, name) if entry.key not in keys)
    return RuleSet.model_construct(**fields)


def _twins(entries: tuple[Entry, ...]) -> dict[frozenset[str], str]:
    """The keys of each two entries that read alike in some language, and that name."""
    twins: dict[frozenset[str], str] = {}
    for language in Words.model_fields:
        names = {entry.key: entry.label.read(language) or entry.key for entry in entries}
        keys_by_name = defaultdict(list)
        for key, name in names.items():
            keys_by_name[folded(name)].append(key)
        for keys in keys_by_name.values():
            for one, other in combinations(keys, 2):
                twins.setdefault(frozenset((one, other)), names[one])
    return twins


def require_distinct_names(old: RuleSet, new: RuleSet) -> None:
    """Within each list. Twins that were stored earlier stand in the way of no other change."""
    for section in LISTS:
        earlier = _twins(getattr(old, section))
        for keys, name in _twins(getattr(new, section)).items():
            if keys not in earlier:
                raise Refused("entry_name_taken", name=name)


class Amendment(NamedTuple):
    section: str
    key: str
    field: str
    was: Any
    now: Any


def amendments(old: RuleSet, new: RuleSet) -> list[Amendment]:
    """An entry that was added has the field ""."""
    before, after = old.model_dump(mode="json"), new.model_dump(mode="json")
    found = []
    for section, content in after.items():
        earlier = {e["key"]: e for e in before[section]} if section in LISTS else {"": before[section]}
        for entry in content if section in LISTS else [content]:
            key = entry.get("key", "")
            if key not in earlier:
                found.append(Amendment(section, key, "", None, None))
                continue
            was, now = ({**e, **e.get("profile", {}), "profile": None} for e in (earlier[key], entry))
            # A field that is empty may be left out of either.
            for field in now | was:
                if was.get(field) != now.get(field):
                    found.append(Amendment(section, key, field, was.get(field), now.get(field)))
    return found
