"""Honours, and careers with them and with earlier seasons. Each is as secret as its roster."""

from collections import defaultdict
from collections.abc import Sequence

from armybuilder.rules.army import Army, Character, Unit
from armybuilder.rules.careers import Career, SeasonServed, careers
from armybuilder.rules.draft import KeyedUnit
from armybuilder.rules.report import subject_of

from ..models import Honour, Seal
from ..storage import ArmyState
from .seals import Roster


def candidates(seal: Seal, roster: Army) -> dict[str, Honour]:
    """Each honour that could be given to what fought of that seal's roster, by its subject."""
    found = {}
    entries: list[Character | Unit] = [*(one for one in roster.characters if one.fielded), *roster.units]
    for entry in entries:
        key = entry.key if isinstance(entry, KeyedUnit) else ""
        subject = subject_of(entry)
        found[subject] = Honour(army_id=seal.army_id, roster=seal.number, subject=subject, name=entry.tag, unit_key=key)
    return found


def remove_honour(seal: Seal) -> None:
    Honour.objects.filter(army=seal.army_id, roster=seal.number).delete()


def honours_through(army_state: ArmyState, through: int) -> list[Honour]:
    if not army_state.sealed:
        return []
    return list(army_state.army.honours.filter(roster__lte=through).order_by("roster"))


def worn_in(army_state: ArmyState, roster: Army) -> dict[str, list[int]]:
    """For a roster's cards: by the subjects that it has, the battles before it."""
    units = {unit.key: subject_of(unit) for unit in roster.units if isinstance(unit, KeyedUnit)}
    battles = defaultdict(list)
    for honour in honours_through(army_state, roster.battle - 1):
        subject = units.get(honour.unit_key) if honour.unit_key else honour.subject
        if subject:
            battles[subject].append(honour.roster)
    return dict(battles)


def careers_of(army_state: ArmyState, rosters: Sequence[Roster], honours: Sequence[Honour]) -> list[Career]:
    earlier = defaultdict(list)
    if army_state.army.circle_id:
        for row in army_state.army.earlier_careers.order_by("pk"):
            earlier[row.character].append(SeasonServed.model_validate(row.season))
    found = []
    for career in careers([(roster.army, roster.fallen) for roster in rosters]):
        own = [honour.roster for honour in honours if honour.subject == f"character:{career.id}"]
        found.append(career.but(honours=own, earlier=earlier[career.id]))
    return found
