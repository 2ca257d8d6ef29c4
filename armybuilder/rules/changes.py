"""C17: what changed between two rosters, as codes and values."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from .army import Army, Character, PlayedRoster, Unit
from .checks.between_battles import purchases
from .prices import character_lines, total
from .report import Problem, Values, subject_of
from .values import BUDGETS, Value


class Change(Value):
    code: str
    subject: str = "army"
    message: str = ""
    values: Values = {}


def change(code: str, entry: Unit | Character | None = None, **values: Any) -> Change:
    if entry is None:
        return Change(code=code, values=values)
    return Change(code=code, subject=subject_of(entry), values={"name": entry.tag, **values})


def roll_of(character: Character) -> Change:
    assert character.rolled
    return change("rolled", character, dice=character.rolled.model_dump(mode="json"))


def problem_change(problem: Problem) -> Change:
    return change("problem", problem=problem.model_dump(mode="json"))


def changes_since(army: Army, number: int) -> list[Change]:
    """From the roster of an earlier battle to the army's next one."""
    fallen = []
    for battle in army.battles[number - 1 :]:
        for character in battle.characters:
            if character.id in battle.fallen and character.part == "core":
                fallen.append(change("fell_core", character, points=total(character_lines(army, character))))
            elif character.id in battle.fallen:
                fallen.append(change("fell", character))
    dead = {character for battle in army.battles for character in battle.fallen}
    veterans = {character.id: character for battle in army.battles[:number] for character in battle.characters}
    before, after = _without(army.battles[number - 1], dead), _without(army.roster, dead)
    return [*fallen, *changes_between(before, after, veterans)]


def _without(roster: PlayedRoster, dead: set[str]) -> PlayedRoster:
    return roster.but(characters=tuple(one for one in roster.characters if one.id not in dead))


def heading_changes(before: Army, after: Army) -> list[Change]:
    """Of what an army has besides its roster: its clan, its name and its general."""
    found = []
    if before.clan != after.clan:
        found.append(change("clan", clan=after.clan))
    if before.name.strip() != after.name.strip():
        found.append(change("renamed", was=before.name.strip() or "—", name=after.name.strip() or "—"))
    general = after.general.strip()
    if general != before.general.strip():
        found.append(change("general" if general else "no_general", name=general))
    return found


def changes_between(
    before: PlayedRoster, after: PlayedRoster, veterans: dict[str, Character] | None = None
) -> list[Change]:
    """`veterans` is given between battles, where leaving and joining have their own names."""
    found = [*_staff(before, after, veterans), *_units(before, after)]
    for budget in BUDGETS:
        was, now = before.works.of(budget), after.works.of(budget)
        found += [
            change("works", part=budget, work=key, was=was.get(key, 0), count=now.get(key, 0))
            for key in {**was, **now}
            if was.get(key) != now.get(key)
        ]
    return found


def _staff(before: PlayedRoster, after: PlayedRoster, veterans: dict[str, Character] | None) -> Iterator[Change]:
    earlier = {character.id: character for character in before.characters}
    listed = {character.id for character in after.characters}
    for character in before.characters:
        if character.id not in listed:
            leaving = {"reinforcement": "dismissed", "clan": "released"} if veterans is not None else {}
            yield change(leaving.get(character.part, "left"), character)
    units = {unit.number: unit.tag for unit in after.units}
    for character in after.characters:
        if was := earlier.get(character.id):
            yield from _character(was, character, units)
        elif veterans and (veteran := veterans.get(character.id)):
            yield change("returned", character, part=character.part, office=character.office)
            yield from _character(veteran.but(office=character.office, leads=None), character, units)
        else:
            yield change("joined", character, part=character.part, office=character.office)
            as_hired = character.but(leads=None, onna_bugeisha=False, raises={}, traits=(), skills=())
            yield from _character(as_hired, character, units)


def _character(was: Character, now: Character, units: dict[int, str]) -> Iterator[Change]:
    if was.tag != now.tag:
        yield change("renamed", now, was=was.tag)
    if was.part != now.part:
        yield change("moved", now, part=now.part)
    if was.office != now.office:
        yield change("office", now, old_office=was.office, office=now.office)
    if was.leads != now.leads:
        yield change("leads", now, unit=units.get(now.leads, f"#{now.leads}")) if now.leads else change("relieved", now)
    if was.rolled != now.rolled:
        yield roll_of(now) if now.rolled else change("unrolled", now)
    if was.onna_bugeisha != now.onna_bugeisha:
        yield change("onna_bugeisha" if now.onna_bugeisha else "not_onna_bugeisha", now)
    bought = purchases(now)
    bought.subtract(purchases(was))
    for (kind, key), count in bought.items():
        if count and kind == "raise":
            yield change("raised", now, characteristic=key, by=f"{count:+}")
        elif count:
            yield change(f"{kind}_{'gained' if count > 0 else 'lost'}", now, **{kind: key})


def _units(before: PlayedRoster, after: PlayedRoster) -> Iterator[Change]:
    """A unit is the same one if it has the same number and troop."""
    unmatched = list(before.units)
    pairs, added = [], []
    for unit in after.units:
        if was := next((u for u in unmatched if (u.number, u.troop) == (unit.number, unit.troop)), None):
            unmatched.remove(was)
            pairs.append((was, unit))
        else:
            added.append(unit)
    yield from _figures(pairs)
    for was, unit in pairs:
        if was.tag != unit.tag:
            yield change("renamed", unit, was=was.tag)
        if was.part != unit.part:
            yield change("moved", unit, part=unit.part)
        for code, keys in (("upgrade_lost", _extra(was, unit)), ("upgrade_gained", _extra(unit, was))):
            yield from (change(code, unit, upgrade=key) for key in keys)
        if was.steadfast != unit.steadfast:
            yield change("steadfast" if unit.steadfast else "not_steadfast", unit)
    for unit in unmatched:
        yield change("unit_removed", unit, part=unit.part, troop=unit.troop, count=unit.figures)
    for unit in added:
        yield change("unit_added", unit, part=unit.part, troop=unit.troop, count=unit.figures)
        yield from (change("upgrade_gained", unit, upgrade=key) for key in unit.upgrades)
        if unit.steadfast:
            yield change("steadfast", unit)


def _extra(unit: Unit, other: Unit) -> Iterator[str]:
    return (Counter(unit.upgrades) - Counter(other.upgrades)).elements()


def _figures(pairs: list[tuple[Unit, Unit]]) -> Iterator[Change]:
    """What one standing unit lost and another of its troop gained has moved; the rest is a change of size."""
    gain = [unit.figures - was.figures for was, unit in pairs]
    standing = [index for index, (was, unit) in enumerate(pairs) if was.standing and unit.standing and gain[index]]
    for giver in standing:
        for taker in standing:
            source, target = pairs[giver][1], pairs[taker][1]
            if source.troop == target.troop and (count := min(-gain[giver], gain[taker])) > 0:
                gain[giver] += count
                gain[taker] -= count
                yield change("transferred", source, count=count, to=target.tag)
    for (_was, unit), rest in zip(pairs, gain, strict=True):
        if rest:
            yield change("resized", unit, was=unit.figures - rest, count=unit.figures)
