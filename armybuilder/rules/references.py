"""Reads an army, and checks that all it names exists: the rest of the rules rely on that."""

from collections.abc import Collection, Iterable, Iterator

from .army import FORMAT, Army, Character, PlayedRoster, Rolled
from .reading import Fault, Unreadable, place_of, read, refuse_any, shown, unknown
from .ruleset import LISTS, RuleSet
from .values import BUDGETS, RESERVE


def read_army(data: object) -> Army:
    # A later format may differ in any way, so nothing else about it is worth reporting.
    if isinstance(data, dict) and data.get("format", FORMAT) != FORMAT:
        raise Unreadable(unknown("format", data["format"], [FORMAT]))
    army = read(Army, data)
    if army.ruleset:
        check_ruleset(army.ruleset)
    check_army(army)
    return army


def check_ruleset(rules: RuleSet) -> None:
    refuse_any(_ruleset_faults(rules))


def check_army(army: Army) -> None:
    refuse_any([*_one("clan", army.clan, army.rules.clan), *_roster_faults("", army, army.rules)])
    refuse_any(_battle_faults(army))
    for index, correction in enumerate(army.corrections.rolls):
        refuse_any(roll_faults(f"corrections.rolls[{index}].rolled", correction.rolled, army.rules))


def _one(place: str, key: str | None, known: Collection[str]) -> Iterator[Fault]:
    if key is not None and key not in known:
        yield unknown(place, key, known)


def _each(place: str, keys: Iterable[str], known: Collection[str]) -> Iterator[Fault]:
    for index, key in enumerate(keys):
        yield from _one(f"{place}[{index}]", key, known)


def _keys(place: str, keys: Iterable[str], known: Collection[str]) -> Iterator[Fault]:
    for key in keys:
        if key not in known:
            yield Fault(place=f"{place}.{place_of([key])}", code="unknown_key", found=shown(key), choices=tuple(known))


def _repeats(place: str, field: str, keys: Iterable[str], taken: Iterable[str] = ()) -> Iterator[Fault]:
    seen = set(taken)
    for index, key in enumerate(keys):
        if key in seen:
            yield Fault(place=f"{place}[{index}].{field}", code="repeated", found=shown(key))
        seen.add(key)


def _roster_faults(prefix: str, roster: Army | PlayedRoster, rules: RuleSet) -> Iterator[Fault]:
    for index, unit in enumerate(roster.units):
        yield from _one(f"{prefix}units[{index}].troop", unit.troop, rules.troop)
        yield from _each(f"{prefix}units[{index}].upgrades", unit.upgrades, rules.upgrade)
    yield from _repeats(f"{prefix}characters", "id", (character.id for character in roster.characters))
    for index, character in enumerate(roster.characters):
        yield from _character_faults(f"{prefix}characters[{index}]", character, rules)
    for budget in BUDGETS:
        yield from _keys(f"{prefix}works.{budget}", getattr(roster.works, budget), rules.work)


def _character_faults(place: str, character: Character, rules: RuleSet) -> Iterator[Fault]:
    yield from _one(f"{place}.office", character.office, [*rules.office, RESERVE])
    yield from _keys(f"{place}.raises", character.raises, rules.characteristic)
    yield from _each(f"{place}.traits", character.traits, rules.trait)
    yield from _each(f"{place}.skills", character.skills, rules.skill)
    if character.rolled:
        yield from roll_faults(f"{place}.rolled", character.rolled, rules)


def roll_faults(place: str, rolled: Rolled, rules: RuleSet) -> Iterator[Fault]:
    for field, values in (("characteristics", rolled.characteristics), ("modifiers", rolled.modifiers)):
        if values is not None:
            yield from _keys(f"{place}.{field}", values, rules.characteristic)
            for key in rules.characteristic:
                if key not in values:
                    yield Fault(place=f"{place}.{field}.{key}", code="missing")
    yield from _each(f"{place}.traits", rolled.traits, rules.trait)
    if rolled.reroll:
        yield from _one(f"{place}.reroll.characteristic", rolled.reroll.characteristic, rules.characteristic)
    if rolled.swap:
        yield from _one(f"{place}.swap.was", rolled.swap.was, rules.trait)
        yield from _one(f"{place}.swap.chosen", rolled.swap.chosen, rolled.traits)


def _battle_faults(army: Army) -> Iterator[Fault]:
    dead: set[str] = set()
    for number, battle in enumerate(army.battles):
        yield from _roster_faults(f"battles[{number}].", battle, army.rules)
        fielded = tuple(c.id for c in battle.characters if c.fielded and c.id not in dead)
        for index, fallen in enumerate(battle.fallen):
            if fallen not in fielded:
                place = f"battles[{number}].fallen[{index}]"
                yield Fault(place=place, code="not_on_field", found=shown(fallen), choices=fielded)
        dead.update(battle.fallen)


def _ruleset_faults(rules: RuleSet) -> Iterator[Fault]:
    for name in LISTS:
        taken = [RESERVE] if name == "offices" else []
        yield from _repeats(f"ruleset.{name}", "key", (entry.key for entry in getattr(rules, name)), taken)
    if (count := len(rules.characters.modifiers)) != len(rules.characteristics):
        place = "ruleset.characters.modifiers"
        yield Fault(place=place, code="wrong_length", found=str(count), limit=len(rules.characteristics))
    for index, trait in enumerate(rules.traits):
        others = [key for key in rules.trait if key != trait.key]
        yield from _one(f"ruleset.traits[{index}].opposite", trait.opposite, others)
    for index, group in enumerate(rules.base):
        yield from _each(f"ruleset.base[{index}].troops", group.troops, rules.troop)
    for index, office in enumerate(rules.offices):
        yield from _each(f"ruleset.offices[{index}].leads", office.leads or (), rules.troop)
    for index, clan in enumerate(rules.clans):
        place = f"ruleset.clans[{index}]"
        yield from _each(f"{place}.steadfast_troops", clan.steadfast_troops, rules.troop)
        yield from _each(f"{place}.ammunition_troops", clan.ammunition_troops, rules.troop)
        for number, reminder in enumerate(clan.reminders):
            yield from _each(f"{place}.reminders[{number}].troops", reminder.troops, rules.troop)
