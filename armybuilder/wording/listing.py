"""A report as plain text, for the command line."""

from django.utils.translation import gettext as _

from armybuilder.rules.army import Army
from armybuilder.rules.report import Report
from armybuilder.rules.values import BUDGETS

from .receipts import limit_items, receipt_items
from .rulings import departures
from .sheet import verdict_of
from .terms import PARTS, army_name, label, points


def report_lines(army: Army, report: Report) -> list[str]:
    verdict = verdict_of(report)
    lines = [f"{army_name(army)} ({label(army.clan_rules)}): {verdict}", *(f"  {note}" for note in departures(army))]
    for budget in BUDGETS:
        total, account = report.total(budget), getattr(report.receipt, budget)
        lines.append(f"{PARTS[budget]}: {points(total.spent)} / {points(total.limit)}")
        items = receipt_items(account.spent, army.rules)
        lines += [f"  {item.points:>7}  {' '.join(filter(None, item[:2]))}" for item in items]
        if items := limit_items(account, army.rules):
            lines.append("  " + _("Limit"))
            lines += [f"  {item.points:>7}  {' '.join(filter(None, item[:2]))}" for item in items]
    for problem in report.problems:
        severity = _("Error") if problem.severity == "error" else _("Warning")
        lines.append(f"{severity} {problem.rule}: {problem.message}")
    return lines
