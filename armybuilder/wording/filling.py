"""Proposals for what is left of a budget."""

from django.utils.translation import pgettext_lazy

from armybuilder.rules.draft import Draft
from armybuilder.rules.edits.ready_made import Fill
from armybuilder.rules.edits.units import AddUnit, AddWorks, ResizeUnit, find_unit

from .terms import label

STYLES = {
    "balance": pgettext_lazy("a way to spend points", "Balanced"),
    "numbers": pgettext_lazy("a way to spend points", "Numbers"),
    "quality": pgettext_lazy("a way to spend points", "Quality"),
}


def purchase_lines(draft: Draft, fill: Fill) -> list[str]:
    """What is new comes first, and then a line for each unit that is improved."""
    rules = draft.rules
    new = []
    improved: dict[str, str] = {}
    for purchase in fill.purchases:
        if isinstance(purchase, AddWorks):
            new.append(f"{purchase.by} × {label(rules.work[purchase.work])}")
        elif isinstance(purchase, AddUnit):
            upgrades = "".join(f" + {label(rules.upgrade[key])}" for key in purchase.upgrades)
            new.append(f"{purchase.figures} × {label(rules.troop[purchase.troop])}{upgrades}")
        else:
            unit = find_unit(draft, purchase.unit)
            improved.setdefault(unit.key, unit.tag)
            if isinstance(purchase, ResizeUnit):
                improved[unit.key] += f": {unit.figures} → {unit.figures + purchase.by}"
            else:
                improved[unit.key] += f" + {label(rules.upgrade[purchase.upgrade])}"
    return [*new, *improved.values()]
