"""The builder's heading, and its column of budgets, problems and clan."""

import json
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from armybuilder.rules.checks.clans import favour_unused
from armybuilder.rules.commitments import clan_is_fixed
from armybuilder.rules.ruleset import offered
from armybuilder.rules.suggestions import suggestions_for
from armybuilder.rules.values import BUDGETS, Budget
from armybuilder.wording.receipts import limit_items, receipt_items
from armybuilder.wording.rulings import departures, rulings_of
from armybuilder.wording.sheet import clan_card
from armybuilder.wording.terms import PARTS, army_name, label, points

from .canvas import Canvas, Option


def heading(canvas: Canvas) -> dict[str, Any]:
    draft, army_state = canvas.draft, canvas.army_state
    return {
        "id": army_state.id,
        "revision": str(army_state.revision.number),
        "shelf": army_state.army.shelf,
        "name": army_name(draft),
        "clan": clan_card(draft.clan_rules),
        "general": draft.general,
        "battle": draft.battle,
        "campaign": canvas.campaign,
        "submitted": army_state.army.submitted,
        "returned_with": army_state.army.returned_with,
        "working_copy": army_state.army.corrects_id,
        "departures": departures(draft),
        "can_undo": army_state.revision.undo_to is not None,
        "can_redo": army_state.revision.redo_to is not None,
        "rules_url": canvas.rules_url,
        "settings": _settings(canvas) if "settings" in canvas.opened else None,
    }


def _settings(canvas: Canvas) -> dict[str, Any]:
    draft = canvas.draft
    return {
        "name": draft.name,
        "clans": [Option(c.key, label(c), c.key == draft.clan) for c in offered(canvas.rules.clans, draft.clan)],
        "clan_fixed": canvas.campaign and clan_is_fixed(draft),
        "rulings": [
            {
                "title": ruling.title,
                "readings": [
                    (reading, json.dumps({"op": "change_rulings", "set": {ruling.key: reading.value}}))
                    for reading in ruling.readings
                ],
            }
            for ruling in rulings_of(draft)
        ],
        "adjustments": [(budget, PARTS[budget], points(getattr(draft.adjustments, budget))) for budget in BUDGETS],
    }


def _budget(canvas: Canvas, budget: Budget) -> dict[str, Any]:
    total = canvas.report.total(budget)
    left = _("{points} over") if total.left < 0 else _("{points} left")
    account = getattr(canvas.report.receipt, budget)
    return {
        "key": budget,
        "label": PARTS[budget],
        "short": PARTS[budget] if budget == "core" else pgettext("Reinforcement, in a narrow bar", "Reinf."),
        "spent": points(total.spent),
        "limit": points(total.limit),
        "over": total.left < 0,
        "left": left.format(points=points(abs(total.left))),
        "percent": str(min(max(int(100 * total.spent / total.limit), 0), 100) if total.limit > 0 else 100),
        "suggestions": [canvas.button(offer) for offer in suggestions_for(canvas.draft, budget, total.left)],
        "why_limit": limit_items(account, canvas.rules),
        "receipt": receipt_items(account.spent, canvas.rules) if "receipt" in canvas.opened else None,
    }


def summary(canvas: Canvas) -> dict[str, Any]:
    draft = canvas.draft
    return {
        "budgets": [_budget(canvas, budget) for budget in BUDGETS],
        "receipt_open": "receipt" in canvas.opened,
        "caps": [(label(canvas.rules.troop[cap.troop]), cap) for cap in canvas.report.caps],
        "errors": len(canvas.report.errors),
        "problems": canvas.problems,
        "favour_left": favour_unused(draft, canvas.past),
        "house_profiles": any(canvas.rules.troop[unit.troop].house for unit in draft.units),
    }
