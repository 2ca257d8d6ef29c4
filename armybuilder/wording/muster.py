"""A muster as a reader is shown it: in the builder, and as the packing list of a printout."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from armybuilder.rules.army import Army
from armybuilder.rules.muster import Muster, muster_of
from armybuilder.rules.ruleset import RuleSet

from .terms import label


def _line(name: str, count: int, short: int = 0, troop: str = "") -> dict[str, Any]:
    shortage = _("{count} short").format(count=short) if short else ""
    return {"label": name, "count": str(count), "short": shortage, "troop": troop}


def muster_lines(muster: Muster, rules: RuleSet) -> list[dict[str, Any]]:
    lines = []
    for troop in muster.troops:
        lines.append(_line(label(rules.troop[troop.troop]), troop.figures, troop.short, troop.troop))
    for work in muster.works:
        lines.append(_line(label(rules.work[work.work]), work.pieces, work.short))
    return lines


def figures_in_all(muster: Muster) -> str:
    return ngettext("{count} figure", "{count} figures", muster.figures).format(count=muster.figures)


def packing_list(army: Army) -> dict[str, Any]:
    """It goes on the table, so it never says what its player is short of."""
    muster = muster_of(army)
    lines = muster_lines(muster, army.rules)
    lines.append(_line(_("The general"), 1))
    if muster.characters:
        lines.append(_line(_("Characters"), muster.characters))
    if units := sum(len(troop.units) for troop in muster.troops):
        lines.append(_line(_("Unit markers"), units))
    total = _("{figures} in units").format(figures=figures_in_all(muster))
    return {"title": _("What to pack"), "total": total, "lines": lines}
