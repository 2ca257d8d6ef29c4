"""The obvious way out of a problem, where there is one."""

from decimal import Decimal
from math import ceil
from random import Random
from typing import Any

from . import limits
from .army import Character, Unit
from .checks.between_battles import purchases
from .checks.characters import free_office
from .checks.units import base_figures, caps_of, counts_for_caps
from .draft import Draft, KeyedUnit, free_number
from .edits.base import Player
from .edits.between_battles import Recall, RestoreStanding
from .edits.characters import Buy, ChangeCharacter, CharacterField, Hire, Raise, RemoveCharacter, RollCharacter
from .edits.units import AddUnit, ChangeUnit, ChangeWorks, RemoveUnit, SplitUnit, UnitField, UpgradeUnit
from .history import past_of
from .names import shortened, unit_name
from .offers import Offer, offer
from .prices import total, unit_lines, upgrade_price
from .profiles import may_be_steadfast
from .report import Problem
from .values import RESERVE, Budget


def fix_for(draft: Draft, problem: Problem, language: str) -> Offer | None:
    if problem.waiver is not None:
        return None
    if fix := _between_battles_fix(draft, problem):
        return fix
    touched = problem.cause if isinstance(problem.cause, KeyedUnit) else None
    if problem.code == "base_count":
        return _base_fix(draft, problem, touched)
    if problem.code in ("core_overspent", "reinforcement_overspent"):
        budget: Budget = "core" if problem.code == "core_overspent" else "reinforcement"
        return _overspending_fix(draft, budget, problem.values["over"], problem.cause)
    if isinstance(problem.cause, KeyedUnit):
        return _unit_fix(draft, problem, problem.cause, language)
    if isinstance(problem.cause, Character):
        return _character_fix(draft, problem, problem.cause)
    if problem.code == "clan_bonus_unused":
        if problem.values["reason"] == "free_character":
            return offer("hire_free", Hire(part="clan", appoint=True))
        unmarked = [unit for unit in draft.units if may_be_steadfast(draft, unit) and not unit.steadfast]
        unit = max(unmarked, key=lambda unit: unit.figures)
        return offer("mark", _change_unit(unit, steadfast=True), name=unit.tag)
    return None


def _between_battles_fix(draft: Draft, problem: Problem) -> Offer | None:
    reason = problem.values.get("reason")
    if (
        problem.code in ("locked_unit", "locked_works", "locked_figures", "upgrade_pool_overspent")
        and reason != "added"
    ):
        restored = RestoreStanding().apply(draft, Player(Random(0), "en"))
        return offer("restore_standing", RestoreStanding()) if restored != draft else None
    if problem.code == "locked_character" and reason != "joined":
        character = problem.subject.removeprefix("character:")
        return offer("recall", Recall(character=character), name=problem.values["name"])
    return None


def _change_unit(unit: KeyedUnit, **fields: Any) -> ChangeUnit:
    # With what it replaces, a fix that is tapped twice or on a stale page does no harm.
    wanted: dict[UnitField, Any] = fields  # type: ignore[assignment]
    return ChangeUnit(unit=unit.key, set=wanted, was={key: getattr(unit, key) for key in wanted})


def _resize(unit: KeyedUnit, figures: int) -> Offer:
    if figures <= 0:
        return offer("remove", RemoveUnit(unit=unit.key), name=unit.tag)
    return offer("resize", _change_unit(unit, figures=figures), name=unit.tag, count=figures)


def _unit_fix(draft: Draft, problem: Problem, unit: KeyedUnit, language: str) -> Offer | None:
    rules = draft.rules.units
    locked = draft.lock is not None and unit.standing
    match problem.code:
        case "unit_empty" if not locked:
            return _resize(unit, 0)
        case "unit_too_large" if not locked and unit.figures - _surplus(draft, unit) <= rules.most_figures:
            # Splitting would keep figures that the army may not have.
            return _resize(unit, rules.most_figures)
        case "unit_too_large" if not locked and len(draft.units) < limits.UNITS:
            leaving = max(unit.figures // 2, unit.figures - rules.most_figures)
            split = SplitUnit(unit=unit.key, figures=leaving)
            return offer("split", split, kept=unit.figures - leaving, count=leaving)
        case "unit_number_repeated" if not locked:
            return offer("renumber", _change_unit(unit, number=free_number(draft)), number=free_number(draft))
        case "unit_name_missing" | "unit_name_repeated":
            name = unit_name(draft, unit.troop, language)
            return offer("rename", _change_unit(unit, name=name), name=name)
        case "unit_name_too_long":
            name = shortened(unit.name, rules.name_length)
            return offer("rename", _change_unit(unit, name=name, title=unit.title or unit.name), name=name)
        case "base_troop" if not locked:
            return offer("move", _change_unit(unit, part="core"), name=unit.tag, part="core")
        case "troop_cap" if not locked:
            return _resize(unit, unit.figures - (problem.values["found"] - problem.values["limit"]))
        case "upgrade_repeated":
            return offer("upgrade_once", UpgradeUnit(unit=unit.key, upgrade=problem.values["upgrade"]))
        case "steadfast_barred" | "steadfast_limit":
            return offer("unmark", _change_unit(unit, steadfast=False), name=unit.tag)
        case "locked_unit" if problem.values["reason"] == "added":
            return offer("move", _change_unit(unit, part="reinforcement"), name=unit.tag, part="reinforcement")
    return None


def _surplus(draft: Draft, unit: KeyedUnit) -> int:
    """How many figures of the unit's kind the Base or a cap has too many."""
    surpluses = [0]
    for group in draft.rules.base:
        if unit.part == "base" and unit.troop in group.troops:
            surpluses.append(base_figures(draft, group) - group.figures)
    for cap in caps_of(draft):
        if cap.troop == unit.troop and counts_for_caps(draft, unit.part):
            surpluses.append(cap.figures - cap.cap)
    return max(surpluses)


def _giving_back(draft: Draft, character: Character, over: Decimal) -> Offer | None:
    """The cheapest of the purchases that he need not keep, if it is enough."""
    prices, veteran = draft.rules.characters, past_of(draft).veterans.get(character.id)
    bought = purchases(character) - purchases(veteran) if veteran else purchases(character)
    offers = []
    for kind, key in bought:
        if kind == "raise":
            edit = Raise(character=character.id, characteristic=key, by=-1)
            offers.append((prices.raise_price, offer("drop_raise", edit, characteristic=key)))
        elif kind == "trait":
            sell = Buy(character=character.id, kind="trait", key=key, on=False)
            offers.append((prices.trait_price, offer("sell_trait", sell, trait=key)))
        else:
            sell = Buy(character=character.id, kind="skill", key=key, on=False)
            offers.append((prices.skill_price, offer("sell_skill", sell, skill=key)))
    enough = [pair for pair in reversed(offers) if pair[0] >= over]
    return min(enough, key=lambda pair: pair[0])[1] if enough else None


def _fewer_works(draft: Draft, budget: Budget, over: Decimal) -> Offer | None:
    for work, pieces in draft.works.of(budget).items():
        price = draft.rules.work[work].price
        if pieces * price >= over:
            left = pieces - ceil(over / price)
            edit = ChangeWorks(part=budget, work=work, set={"pieces": left}, was={"pieces": pieces})
            return offer("fewer_works", edit, work=work, count=left)
    return None


def _overspending_fix(draft: Draft, budget: Budget, over: Decimal, touched: Unit | Character | None) -> Offer | None:
    if budget == "core" and draft.lock:
        return None
    if isinstance(touched, Character) and (fix := _giving_back(draft, touched, over)):
        return fix
    if not isinstance(touched, KeyedUnit):
        # The part's last unit is usually the one just added.
        units = [unit for unit in draft.units if unit.part == budget]
        return _fewer_works(draft, budget, over) or (_trim(draft, units[-1], over) if units else None)
    upgrade = upgrade_price(draft, touched.troop, touched.figures) if touched.upgrades else 0
    trimmed = None if touched.part == "base" or upgrade == over else _trim(draft, touched, over)
    if trimmed:
        return trimmed
    if upgrade >= over:
        last = touched.upgrades[-1]
        edit = UpgradeUnit(unit=touched.key, upgrade=last, on=False)
        return offer("drop_upgrade", edit, name=touched.tag, upgrade=last)
    if touched.part != "base" and total(unit_lines(draft, touched)) >= over:
        return _resize(touched, 0)
    return None


def _trim(draft: Draft, unit: KeyedUnit, over: Decimal) -> Offer | None:
    """Only a cut that leaves the unit a proper size is obvious."""
    rules = draft.rules.units
    affordable = total(unit_lines(draft, unit)) - over
    for size in range(min(unit.figures - 1, rules.most_figures), rules.small_figures, -1):
        if total(unit_lines(draft, unit.but(figures=size))) <= affordable:
            return _resize(unit, size)
    return None


def _base_fix(draft: Draft, problem: Problem, touched: KeyedUnit | None) -> Offer | None:
    group, most = draft.rules.group[problem.values["group"]], draft.rules.units.most_figures
    lacking = group.figures - problem.values["found"]
    if touched and 0 <= touched.figures + lacking <= most:
        return _resize(touched, touched.figures + lacking)
    units = [unit for unit in reversed(draft.units) if unit.part == "base" and unit.troop in group.troops]
    if lacking < 0:
        unit = max(units, key=lambda unit: (unit.figures > most, unit.figures == -lacking, unit.figures > 0))
        return _resize(unit, unit.figures + lacking)
    for unit in units:
        if unit.figures + lacking <= most:
            return _resize(unit, unit.figures + lacking)
    if len(draft.units) >= limits.UNITS:
        return None
    troop = min(group.troops, key=lambda troop: sum(unit.troop == troop for unit in units))
    figures = min(lacking, most)
    return offer("add_unit", AddUnit(part="base", troop=troop, figures=figures), troop=troop, count=figures)


def _change_character(character: Character, field: CharacterField, value: Any) -> ChangeCharacter:
    return ChangeCharacter(character=character.id, set={field: value}, was={field: getattr(character, field)})


def _character_fix(draft: Draft, problem: Problem, character: Character) -> Offer | None:
    values, name = problem.values, character.tag
    match problem.code:
        case "character_unrolled":
            return offer("roll", RollCharacter(character=character.id), name=name)
        case "roll_impossible" if character.id not in past_of(draft).veterans:
            return offer("roll_again", RollCharacter(character=character.id), name=name)
        case "trait_repeated" if "skill" in values:
            sell = Buy(character=character.id, kind="skill", key=values["skill"], on=False)
            return offer("sell_skill", sell, skill=values["skill"])
        case "trait_repeated" | "trait_conflict" if values["trait"] in character.traits:
            sell = Buy(character=character.id, kind="trait", key=values["trait"], on=False)
            return offer("sell_trait", sell, trait=values["trait"])
        case "office_missing" | "office_barred" | "office_repeated":
            office = free_office(draft, character)
            code = "reserve" if office == RESERVE else "appoint"
            return offer(code, _change_character(character, "office", office), name=name, office=office)
        case "leader_barred" | "leader_repeated":
            return offer("relieve", _change_character(character, "leads", None), name=name)
        case "onna_bugeisha_limit":
            return offer("unmark", _change_character(character, "onna_bugeisha", False), name=name)
        case "clan_character_barred":
            return offer("move", _change_character(character, "part", "reinforcement"), name=name, part="reinforcement")
        case "locked_character" | "character_dead" | "character_released" | "hiring_banned":
            return offer("remove", RemoveCharacter(character=character.id), name=name)
    return None
