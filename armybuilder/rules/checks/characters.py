"""A12 to A17."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ..army import Army, Character, Rolled, Unit
from ..dice import open_traits, trait_counts, values_possible
from ..history import Past
from ..report import Problem, about, problem, subject_of
from ..ruleset import offered
from ..values import RESERVE


def check_characters(army: Army, past: Past) -> Iterator[Problem]:
    holders: dict[str, list[Character]] = {}
    leaders: dict[int, list[Character]] = {}
    for character in past.living:
        yield from _check_roll(army, character)
        yield from _check_traits(army, character)
        yield from _check_office(army, character)
        if character.post:
            holders.setdefault(character.post, []).append(character)
        if character.leads:
            leaders.setdefault(character.leads, []).append(character)
            yield from _check_leader(army, character)
    women = [character for character in past.living if character.onna_bugeisha]
    if len(women) > (most := army.rules.characters.most_onna_bugeisha):
        yield problem("onna_bugeisha_limit", cause=women[-1], names=[c.tag for c in women], limit=most)
    for office, held in holders.items():
        if len(held) > 1 and not army.rules.office[office].several:
            names = [c.tag for c in held]
            yield problem("office_repeated", f"office:{office}", cause=held[-1], office=office, names=names)
    for unit in army.units:
        if len(led := leaders.get(unit.number, [])) > 1:
            names = [c.tag for c in led]
            yield problem("leader_repeated", subject_of(unit), cause=led[-1], name=unit.tag, names=names)


def _check_roll(army: Army, character: Character) -> Iterator[Problem]:
    if not character.rolled:
        yield about(character, "character_unrolled")
    elif not values_possible(army.rules, character.rolled):
        yield about(character, "roll_impossible", reason="values")
    elif (count := len(character.rolled.traits)) not in (counts := trait_counts(army)):
        yield about(character, "roll_impossible", reason="traits", found=count, counts=sorted(set(counts)))


def roll_bar(army: Army, rolled: Rolled) -> str | None:
    """A12 in full, for dice that someone types in: the traits too must be ones that could be drawn together."""
    if not values_possible(army.rules, rolled):
        return "values"
    if len(rolled.traits) not in trait_counts(army):
        return "trait_count"
    drawable = all(key in open_traits(army.rules, rolled.traits[:n]) for n, key in enumerate(rolled.traits))
    return None if drawable else "traits"


def _check_traits(army: Army, character: Character) -> Iterator[Problem]:
    traits = character.all_traits
    for kind, keys in (("trait", traits), ("skill", character.skills)):
        if len(set(keys)) < len(keys):
            repeated = next(key for key in keys if keys.count(key) > 1)
            yield about(character, "trait_repeated", size=len(keys) - len(set(keys)), reason=kind, **{kind: repeated})
    for one, other in combinations(dict.fromkeys(traits), 2):
        if army.rules.opposed(one, other):
            yield about(character, "trait_conflict", trait=other, opposite=one)


def office_bar(army: Army, character: Character, office: str) -> str | None:
    """Why the character cannot hold the office, if so."""
    if office == RESERVE:
        return None
    if character.onna_bugeisha and not army.rules.office[office].onna_bugeisha:
        return "onna_bugeisha"
    if character.part == "clan" and not army.rules.office[office].free_character:
        return "free_character"
    return None


def free_office(army: Army, character: Character) -> str:
    """One that costs nothing and displaces nobody; failing that, the reserve."""
    offices = (office.key for office in offered(army.rules.offices) if office.several and not office.price)
    return next((key for key in offices if not office_bar(army, character, key)), RESERVE)


def back_in_his_place(army: Army, others: Sequence[Character], character: Character) -> Character:
    """In reserve, if his office has been given to another since."""
    office = army.rules.office.get(character.office or "")
    if not office or (not office.several and any(other.office == office.key for other in others)):
        return character.but(office=RESERVE, leads=None)
    led = {other.leads for other in others}
    free = [unit.number for unit in army.units if unit.number not in led and office.may_lead(unit.troop)]
    return character if character.leads in free else character.but(leads=None)


def _check_office(army: Army, character: Character) -> Iterator[Problem]:
    if character.office is None:
        yield about(character, "office_missing")
    elif reason := office_bar(army, character, character.office):
        rule = "A18" if reason == "free_character" else "A15"
        yield about(character, "office_barred", rule=rule, reason=reason, office=character.office)


def may_lead(army: Army, character: Character, unit: Unit) -> bool:
    return character.post is not None and army.rules.office[character.post].may_lead(unit.troop)


def _check_leader(army: Army, character: Character) -> Iterator[Problem]:
    units = [unit for unit in army.units if unit.number == character.leads]
    if not units:
        yield about(character, "leader_barred", reason="no_unit", number=character.leads)
    elif not character.post:
        yield about(character, "leader_barred", reason="no_office", other=units[0].tag)
    elif not any(may_lead(army, character, unit) for unit in units):
        yield about(character, "leader_barred", reason="office", office=character.office, other=units[0].tag)
