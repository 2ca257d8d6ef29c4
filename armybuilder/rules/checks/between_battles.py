"""A23 to A29: the next roster against the earlier ones."""

from collections import Counter
from collections.abc import Iterator

from ..army import Army, Character, PlayedRoster, Unit
from ..history import Past
from ..report import Problem, about, problem, subject_of
from .units import figures_by_troop


def check_between_battles(army: Army, past: Past) -> Iterator[Problem]:
    if past.lock:
        yield from _check_standing_units(army, past.lock)
        yield from _check_core_characters(past, past.lock)
    for character in army.characters:
        last = past.veterans.get(character.id)
        if character.id in past.dead:
            yield about(character, "character_dead")
        elif last is None:
            if character.part == "reinforcement" and past.dismissed:
                yield about(character, "hiring_banned", other=past.dismissed[0].tag)
        else:
            for reason, size in _forbidden_changes(last, character, locked=past.lock is not None).items():
                if size:
                    yield about(character, "locked_character", reason=reason, size=size)
            if character.part == "clan" and character.id not in past.previous:
                yield about(character, "character_released")


def shape_of(unit: Unit) -> tuple[int, str, str]:
    """What A23 locks."""
    return unit.number, unit.part, unit.troop


def _check_standing_units(army: Army, lock: PlayedRoster) -> Iterator[Problem]:
    locked = [unit for unit in lock.units if unit.standing]
    standing = [unit for unit in army.units if unit.standing]
    if list(map(shape_of, locked)) != list(map(shape_of, standing)):
        yield from _check_shapes(locked, standing)
    then, now = figures_by_troop(locked), figures_by_troop(standing)
    for troop in army.rules.troop:
        if (found := now.get(troop, 0)) != (limit := then.get(troop, 0)):
            yield problem("locked_figures", f"troop:{troop}", troop=troop, found=found, limit=limit)
    if army.works.of("core") != lock.works.of("core"):
        works, locked_works = Counter(army.works.of("core")), Counter(lock.works.of("core"))
        yield problem("locked_works", size=((works - locked_works) + (locked_works - works)).total())


def _check_shapes(locked: list[Unit], standing: list[Unit]) -> Iterator[Problem]:
    unmatched = Counter(map(shape_of, locked))
    for unit in standing:
        if unmatched[shape_of(unit)]:
            unmatched[shape_of(unit)] -= 1
        elif was := next((u for u in locked if u.number == unit.number and shape_of(u) != shape_of(unit)), None):
            yield about(unit, "locked_unit", reason="altered", troop=was.troop, part=was.part)
        else:
            yield about(unit, "locked_unit", reason="added", size=max(unit.figures, 1))
    for unit in locked:
        if unmatched[shape_of(unit)]:
            yield problem("locked_unit", subject_of(unit), reason="removed", name=unit.tag)


def _check_core_characters(past: Past, lock: PlayedRoster) -> Iterator[Problem]:
    locked = {c.id for c in lock.characters if c.part == "core"}
    listed = {c.id for c in past.living}
    for character in past.living:
        if character.part == "core" and character.id not in locked:
            yield about(character, "locked_character", reason="joined")
    for character in lock.characters:
        if character.id in locked and character.id not in listed and character.id not in past.dead:
            yield problem("locked_character", subject_of(character), reason="left", name=character.tag)


def purchases(character: Character) -> Counter[tuple[str, str]]:
    bought = Counter({("raise", key): count for key, count in character.raises.items()})
    bought.update(("trait", key) for key in character.traits)
    bought.update(("skill", key) for key in character.skills)
    return bought


def _forbidden_changes(last: Character, now: Character, locked: bool) -> dict[str, int]:
    """A26: how much changed since he was last listed, of each kind that may not."""
    # A placeholder in an earlier roster had no roll to keep.
    rerolled = last.rolled is not None and (
        not now.rolled
        or now.rolled.characteristics != last.rolled.characteristics
        or sorted(now.rolled.traits) != sorted(last.rolled.traits)
    )
    changes: dict[str, int] = {
        "part": now.part != last.part,
        "roll": rerolled,
        "onna_bugeisha": now.onna_bugeisha != last.onna_bugeisha,
    }
    if (now.raises, now.traits, now.skills) != (last.raises, last.traits, last.skills):
        changes["sold"] = (purchases(last) - purchases(now)).total()
        if locked and now.part == "core":
            changes["bought"] = (purchases(now) - purchases(last)).total()
    return {reason: int(size) for reason, size in changes.items()}
