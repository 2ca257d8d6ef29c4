"""A receipt's lines."""

from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from armybuilder.rules.prices import total
from armybuilder.rules.report import Account, Line
from armybuilder.rules.ruleset import RuleSet, Words

from .terms import fill, points

# Each code's text, and the name under which the line's key is put into it.
LINES = {
    "figures": (_("{count} × {troop}"), "troop"),
    "unit_fee": (_("the unit itself"), ""),
    "upgrade": ("{upgrade}", "upgrade"),
    "works": (_("{count} × {work}"), "work"),
    "hire": (_("hiring"), ""),
    "raise": ("{characteristic} +{count}", "characteristic"),
    "trait": ("{trait}", "trait"),
    "skill": ("{skill}", "skill"),
    "office": ("{office}", "office"),
    "base_balance": (_("Figures moved between Base and Core units"), ""),
    "unused_pool": (_("Upgrade points left in the pool"), ""),
    "budget": (_("Budget"), ""),
    "adjustment": (_("Adjustment"), ""),
    "scenario": (_("Scenario’s bonus"), ""),
    "win": (_("After a victory"), ""),
    "loss": (_("After a defeat"), ""),
    "koku": (_("For {label}"), ""),
    "gift": (_("The organiser’s gift: {label}"), ""),
    "fallen": (_("fell: these points pass from the Core to the Reinforcement"), ""),
}


class Item(NamedTuple):
    name: str
    details: str
    points: str


def line_text(line: Line, rules: RuleSet) -> str:
    text, key_name = LINES[line.code]
    return fill(text, {"count": line.count, key_name: line.key, "label": line.label or Words()}, rules)


def receipt_items(lines: list[Line], rules: RuleSet) -> list[Item]:
    """One item for each unit or character, and one for each other line."""
    items = []
    for (_subject, name), group in groupby(lines, key=lambda line: (line.subject, line.name)):
        own = list(group)
        if not name:
            items += [Item("", line_text(line, rules), points(line.points)) for line in own]
        elif len(own) == 1:
            items.append(Item(name, line_text(own[0], rules), points(own[0].points)))
        else:
            details = ", ".join(f"{line_text(line, rules)} ({points(line.points)})" for line in own)
            items.append(Item(name, details, points(total(own))))
    return items


def limit_items(account: Account, rules: RuleSet) -> list[Item]:
    """How the limit comes about; nothing while it is just the budget."""
    return receipt_items(account.limit, rules) if len(account.limit) > 1 else []
