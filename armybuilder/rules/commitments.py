"""C5 and C6: what a campaign's dice commit a player to. Every change of a campaign army passes these checks."""

from collections import Counter
from random import Random
from typing import TypeVar

from .army import Army, Character, PlayedRoster, Works
from .draft import new_army
from .history import past_of
from .refusals import Refused
from .review import review
from .ruleset import LISTS
from .values import BUDGETS, RESERVE

A = TypeVar("A", bound=Army)
_ORGANISERS = ("battles", "rulings", "adjustments", "ruleset", "waivers", "corrections")


def committed(army: Army, rolling: Character | None = None) -> list[Character]:
    """Who must be in the next roster, each with only what he cannot give back. `rolling` counts as rolled."""
    past = past_of(army)
    newcomers = [
        character.but(raises={}, traits=(), skills=(), onna_bugeisha=False)
        for character in past.newcomers
        if character.rolled or character == rolling
    ]
    # After a new hire, a dismissal would bar the newcomer, who cannot be handed back.
    hiring = any(character.part == "reinforcement" for character in newcomers)
    excused = {excuse.character for excuse in army.corrections.excused if excuse.battle == army.battle}
    core = {c.id for c in past.lock.characters} if past.lock else past.previous
    veterans = [
        character
        for character in past.veterans.values()
        if character.id not in past.dead
        and (
            (character.part == "core" and character.id in core)
            or (character.part == "reinforcement" and hiring and character.id in past.previous - excused)
        )
    ]
    return [character.but(office=RESERVE, leads=None) for character in (*veterans, *newcomers)]


def cheapest(army: Army, rolling: Character | None = None) -> Army:
    """The least costly roster that honours every commitment."""
    if army.lock:
        units = tuple(unit.but(steadfast=False) for unit in army.lock.units if unit.standing)
    else:
        units = new_army(army.clan, "", "en", Random(0), army.ruleset).units
    works = Works(core=army.lock.works.core if army.lock else {})
    return army.but(units=units, works=works, characters=tuple(committed(army, rolling)))


def check_roll(army: Army, character: Character) -> None:
    """C6: whether the listed character may be rolled. It never looks at his dice."""
    past = past_of(army)
    if character.id in past.dead:
        raise Refused("character_gone")
    if character.id not in past.veterans:
        if character.part == "core" and past.lock:
            raise Refused("core_closed")
        if character.part == "reinforcement" and past.dismissed:
            raise Refused("hiring_banned", name=past.dismissed[0].tag)
        rolled_free = [c for c in past.living if c.part == "clan" and c.rolled and c.id != character.id]
        if character.part == "clan" and len(rolled_free) >= army.clan_rules.free_characters:
            raise Refused("free_character_taken" if army.clan_rules.free_characters else "no_free_character")
    # W13: a reward may be lost, and the roll cannot.
    report = review(cheapest(army.but(rewards=()), character))
    for budget in BUDGETS:
        # What the organiser has let stand in the other budget is no reason to refuse.
        waived = any(p.code == f"{budget}_overspent" and p.waiver is not None for p in report.problems)
        if (left := report.total(budget).left) < 0 and not (waived and budget != character.budget):
            raise Refused("cannot_afford", part=budget, over=-left)


def clan_is_fixed(army: Army) -> bool:
    return bool(army.battles) or any(character.rolled for character in army.characters)


def with_rewards_of(stored: Army, sent: A) -> A:
    """W13: a campaign's army ignores the rewards in a file, which may have been read before they changed."""
    battles = list(sent.battles)
    for place, played in enumerate(stored.battles[: len(battles)]):
        battles[place] = battles[place].but(rewards=played.rewards)
    return sent.but(rewards=stored.rewards, battles=tuple(battles))


def check_change(before: Army, after: Army) -> None:
    """Refuses what a player does not own. A draft that is merely illegal passes."""
    for field in _ORGANISERS:
        if getattr(before, field) != getattr(after, field):
            raise Refused("organisers_only", field=field)
    if after.clan != before.clan and clan_is_fixed(before):
        raise Refused("clan_fixed")

    past = past_of(before)
    known = {**past.veterans, **{character.id: character for character in before.characters}}
    for character in after.characters:
        was = known.get(character.id)
        if character.rolled != (was.rolled if was else None):
            raise Refused("roll_final" if was and was.rolled else "roll_not_yours", name=character.tag)
        if was and was.rolled and was.part != character.part:
            raise Refused("part_fixed", name=character.tag)
    dropped = {c.id for c in before.characters} - {c.id for c in after.characters}
    for character in committed(before):
        if character.id in dropped:
            dismissal = character.part == "reinforcement" and character.id in past.veterans
            raise Refused("dismissal_after_hire" if dismissal else "must_be_paid", name=character.tag)

    # A retired entry may stay or come back as it was, but not spread.
    had = _retired_choices(before, before.roster) + _retired_choices(
        before, PlayedRoster(characters=tuple(past.absent))
    )
    if before.battles:
        had |= _retired_choices(before, before.battles[-1])
    for _list, key in _retired_choices(after, after.roster) - had:
        raise Refused("retired", key=key)


def _retired_choices(army: Army, roster: PlayedRoster) -> Counter[tuple[str, str]]:
    retired = {(name, entry.key) for name in LISTS for entry in getattr(army.rules, name) if entry.retired}
    choices: Counter[tuple[str, str]] = Counter()
    if retired:
        for unit in roster.units:
            choices.update([("troops", unit.troop), *(("upgrades", key) for key in unit.upgrades)])
        for character in roster.characters:
            choices.update([("offices", character.post or ""), *(("traits", key) for key in character.traits)])
            choices.update(("skills", key) for key in character.skills)
        for budget in BUDGETS:
            choices.update({("works", key): pieces for key, pieces in roster.works.of(budget).items()})
    return Counter({choice: count for choice, count in choices.items() if choice in retired})


def for_joining(army: Army) -> Army:
    """C3: practice rolls, history, rulings, adjustments and rewards stay behind."""
    defaults = {field: Army.model_fields[field].default for field in _ORGANISERS}
    return army.but(characters=tuple(c.but(rolled=None) for c in past_of(army).living), rewards=(), **defaults)
