"""The page of two rosters side by side, and the choice of the second."""

from collections import defaultdict
from decimal import Decimal
from itertools import zip_longest
from typing import Any, NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from armybuilder.accounts.models import User
from armybuilder.accounts.services import user_of
from armybuilder.rules.comparing import rules_of_both
from armybuilder.rules.muster import muster_of
from armybuilder.rules.ruleset import RuleSet
from armybuilder.rules.values import BUDGETS, RESERVE
from armybuilder.web.errors import Failure
from armybuilder.wording.sheet import Byline, sheet_of
from armybuilder.wording.terms import PARTS, label, office_label, points, signed

from .. import access, comparing, storage
from ..comparing import ComparedRoster
from ..models import Shelf
from ..saving import rivals_of
from ..storage import ArmyState

_MOST_OWN_ARMIES = 20


class Count(NamedTuple):
    """A line of the table of totals."""

    title: str
    one: str
    other: str
    difference: str
    troop: str = ""


class Group(NamedTuple):
    """The units of one troop or the holders of one office, as pairs in which either may be None."""

    title: str
    pairs: list[tuple[Any, Any]]
    troop: str = ""


def _count(title: str, one: Decimal | int, other: Decimal | int, troop: str = "") -> Count:
    return Count(title, points(one), points(other), signed(other - one) if one != other else "", troop)


def _totals(one: ComparedRoster, other: ComparedRoster) -> list[Count]:
    counts = []
    for budget in BUDGETS:
        spent = [side.roster.report.total(budget).spent for side in (one, other)]
        counts.append(_count(str(PARTS[budget]), spent[0], spent[1]))
    first, second = one.roster.army, other.roster.army
    counts.append(_count(_("Units"), len(first.units), len(second.units)))
    counts.append(_count(_("Characters"), len(first.characters), len(second.characters)))
    counts.append(_count(_("Figures"), muster_of(first).figures, muster_of(second).figures))
    return counts


def _musters(one: ComparedRoster, other: ComparedRoster, rules: RuleSet) -> list[Count]:
    figures, pieces = [], []
    for side in (one, other):
        muster = muster_of(side.roster.army)
        figures.append({line.troop: line.figures for line in muster.troops})
        pieces.append({line.work: line.pieces for line in muster.works})
    counts = []
    for key, troop in rules.troop.items():
        if key in figures[0] or key in figures[1]:
            counts.append(_count(label(troop), figures[0].get(key, 0), figures[1].get(key, 0), key))
    for key, work in rules.work.items():
        if key in pieces[0] or key in pieces[1]:
            counts.append(_count(label(work), pieces[0].get(key, 0), pieces[1].get(key, 0)))
    return counts


def _units_by_troop(sheet: dict[str, Any]) -> dict[str, list[dict[str, Any]]]:
    units = defaultdict(list)
    for part in sheet["parts"]:
        for row in part["units"]:
            units[row["unit"].troop].append({**row, "part": part["title"]})
    return units


def _units(sheets: list[dict[str, Any]], rules: RuleSet) -> list[Group]:
    first, second = map(_units_by_troop, sheets)
    groups = []
    for key, troop in rules.troop.items():
        if pairs := list(zip_longest(first[key], second[key])):
            groups.append(Group(label(troop), pairs, key))
    return groups


def _characters_by_office(sheet: dict[str, Any]) -> dict[str | None, list[dict[str, Any]]]:
    characters = defaultdict(list)
    for row in sheet["characters"]:
        characters[row["character"].office].append({**row, "characteristics": sheet["characteristics"]})
    return characters


def _staff(sheets: list[dict[str, Any]], rules: RuleSet) -> list[Group]:
    first, second = map(_characters_by_office, sheets)
    groups = []
    for key in (*rules.office, RESERVE, None):
        if pairs := list(zip_longest(first[key], second[key])):
            groups.append(Group(office_label(rules, key), pairs))
    return groups


def _comparison(one: ComparedRoster, other: ComparedRoster) -> dict[str, Any]:
    rules = rules_of_both(one.roster.army, other.roster.army)
    sheets = [sheet_of(side.roster.army, side.roster.report, Byline(side.army_state.look)) for side in (one, other)]
    columns = []
    for side, sheet in zip((one, other), sheets, strict=True):
        columns.append({"side": side, "sheet": sheet, "battles": range(1, side.through + 1)})
    return {
        "columns": columns,
        "counts": [_totals(one, other), _musters(one, other, rules)],
        "units": _units(sheets, rules),
        "house_profiles": any(sheet["house_profiles"] for sheet in sheets),
        "staff": _staff(sheets, rules),
        "characteristics": [label(entry) for entry in rules.characteristics],
        "changes": comparing.changes_of(one, other),
        # Between two ideas the changes are the point. Against a rival's roster they only list both.
        "two_ideas": one.army_state.army.owner_id == other.army_state.army.owner_id,
        "other_rules": one.roster.army.rules != other.roster.army.rules,
    }


def _campaign_armies(user: User, side: ComparedRoster) -> list[tuple[ArmyState, int]]:
    """Each with the number of its last roster that the user may see; 0 for none."""
    circle_id = side.army_state.army.circle_id
    if not circle_id:
        return []
    viewer = access.viewer_in(user, circle_id)
    return [(other, viewer.sees_through(other)) for other in rivals_of(side.army_state)]


def _choices(user: User, side: ComparedRoster, search: str) -> dict[str, Any]:
    in_campaign = _campaign_armies(user, side)
    listed = [side.army_state.id, *(other.id for other, _through in in_campaign)]
    own = storage.load(access.my_armies(user, Shelf.ACTIVE, search).exclude(pk__in=listed)[: _MOST_OWN_ARMIES + 1])
    return {
        "revealed": [(other, through) for other, through in in_campaign if through],
        "hidden": any(not through for _other, through in in_campaign),
        "own": own[:_MOST_OWN_ARMIES],
        "searchable": search or len(own) > _MOST_OWN_ARMIES,
        "search": search,
        "earlier": [number for number in range(1, side.through + 1) if number != side.roster.number],
    }


@require_safe
def compare(request: HttpRequest, army_id: UUID) -> HttpResponse:
    user, query = user_of(request), comparing.read_query(request.GET)
    one = comparing.find_roster(user, army_id, query.battle)
    context = {"one": one, "named": query.other or ""}
    status = 200
    if query.other:
        try:
            other = comparing.find_other_roster(user, query.other, query.with_battle)
        except Failure as failure:
            # A mistyped or revoked link comes back in its field.
            status = failure.status
        else:
            return render(request, "armies/compare.html", context | _comparison(one, other))
    choices = _choices(user, one, request.GET.get("q", ""))
    return render(request, "armies/compare_with.html", context | choices, status=status)
