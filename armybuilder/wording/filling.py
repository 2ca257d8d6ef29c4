"""Proposals for what is left of a budget."""

from django.utils.translation import pgettext_lazy

from armybuilder.rules.draft import Draft
from armybuilder.rules.edits.ready_made import Purchase
from armybuilder.rules.edits.units import AddUnit, AddWorks, ResizeUnit, find_unit

from .terms import label

STYLES = {
    "balance": pgettext_lazy("a way to spend points", "Balanced"),
    "numbers": pgettext_lazy("a way to spend points", "Numbers"),
    "quality": pgettext_lazy("a way to spend points", "Quality"),
}


def purchase_text(draft: Draft, purchase: Purchase) -> str:
    rules = draft.rules
    if isinstance(purchase, AddWorks):
        return f"{purchase.by} × {label(rules.work[purchase.work])}"
    if isinstance(purchase, AddUnit):
        upgrades = "".join(f" + {label(rules.upgrade[key])}" for key in purchase.upgrades)
        return f"{purchase.figures} × {label(rules.troop[purchase.troop])}{upgrades}"
    unit = find_unit(draft, purchase.unit)
    if isinstance(purchase, ResizeUnit):
        return f"{unit.tag}: {unit.figures} → {unit.figures + purchase.by}"
    return f"{unit.tag} + {label(rules.upgrade[purchase.upgrade])}"
