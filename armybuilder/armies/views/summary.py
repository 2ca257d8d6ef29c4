"""The builder's heading, and its column of budgets, problems and clan."""

import json
from decimal import Decimal
from typing import Any

from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from armybuilder.rules.checks.clans import favour_unused
from armybuilder.rules.commitments import clan_is_fixed
from armybuilder.rules.muster import muster_of
from armybuilder.rules.ruleset import offered
from armybuilder.rules.values import BUDGETS, Budget
from armybuilder.wording.muster import figures_in_all, muster_lines
from armybuilder.wording.receipts import limit_items, receipt_items
from armybuilder.wording.rewards import reward_text
from armybuilder.wording.rulings import departures, rulings_of
from armybuilder.wording.scenarios import YOUR_ROLE, terms_lines
from armybuilder.wording.sheet import clan_card
from armybuilder.wording.terms import PARTS, army_name, label, points

from .builder_context import BuilderContext, Option
from .look_picker import look_picker


def heading(builder: BuilderContext) -> dict[str, Any]:
    draft, army_state = builder.draft, builder.army_state
    return {
        "id": army_state.id,
        "revision": str(army_state.revision.number),
        "shelf": army_state.army.shelf,
        "name": army_name(draft),
        "clan": clan_card(draft.clan_rules),
        "look": army_state.look,
        "general": draft.general,
        "battle": draft.battle,
        "campaign": builder.campaign,
        "submitted": army_state.army.submitted,
        "returned_with": army_state.army.returned_with,
        "working_copy": army_state.army.corrects_id,
        # A campaign army's rewards have a line of their own, and its bonus stands with its coming battle.
        "departures": departures(draft.but(rewards=()) if builder.campaign else draft),
        "rewards": list(map(reward_text, army_state.army.outlook.earned)),
        "coming": _coming_battle(builder),
        "can_undo": army_state.revision.undo_to is not None,
        "can_redo": army_state.revision.redo_to is not None,
        "rules_url": builder.rules_url,
        "collection_url": builder.collection_url,
        "touched": builder.touched,
        "settings": _settings(builder) if "settings" in builder.opened else None,
    }


def _coming_battle(builder: BuilderContext) -> dict[str, Any] | None:
    coming = builder.army_state.army.outlook.battle
    if not coming:
        return None
    return {
        "id": coming.id,
        "scenario": coming.scenario,
        "role": YOUR_ROLE[coming.role],
        "terms": terms_lines(coming.terms, builder.rules),
        "limits_the_field": coming.terms.limits_the_field,
    }


def _settings(builder: BuilderContext) -> dict[str, Any]:
    draft = builder.draft
    clans = offered(builder.rules.clans, draft.clan)
    return {
        "name": draft.name,
        "clans": [Option(clan.key, label(clan), selected=clan.key == draft.clan) for clan in clans],
        "picker": look_picker(builder.army_state),
        "clan_fixed": builder.campaign and clan_is_fixed(draft),
        "rulings": _rulings(builder),
        "adjustments": [(budget, PARTS[budget], points(getattr(draft.adjustments, budget))) for budget in BUDGETS],
    }


def _rulings(builder: BuilderContext) -> list[dict[str, Any]]:
    rulings = []
    for ruling in rulings_of(builder.draft):
        readings = []
        for reading in ruling.readings:
            edit = json.dumps({"op": "change_rulings", "set": {ruling.key: reading.value}})
            readings.append((reading, edit))
        rulings.append({"title": ruling.title, "readings": readings})
    return rulings


def _percent_spent(spent: Decimal, limit: Decimal) -> int:
    if limit <= 0 or spent >= limit:
        return 100
    return max(int(100 * spent / limit), 0)


def _budget(builder: BuilderContext, budget: Budget) -> dict[str, Any]:
    total = builder.report.total(budget)
    left = _("{points} over") if total.left < 0 else _("{points} left")
    account = getattr(builder.report.receipt, budget)
    return {
        "key": budget,
        "label": PARTS[budget],
        "short": PARTS[budget] if budget == "core" else pgettext("Reinforcement, in a narrow bar", "Reinf."),
        "spent": points(total.spent),
        "limit": points(total.limit),
        "over": total.left < 0,
        "left": left.format(points=points(abs(total.left))),
        "percent": str(_percent_spent(total.spent, total.limit)),
        "why_limit": limit_items(account, builder.rules),
        "receipt": receipt_items(account.spent, builder.rules) if "receipt" in builder.opened else None,
    }


def _muster(builder: BuilderContext) -> str:
    muster = muster_of(builder.draft, builder.collection)

    def get_context() -> dict[str, Any]:
        return {
            "total": figures_in_all(muster),
            "lines": muster_lines(muster, builder.rules),
            "army_id": builder.army_state.id,
            "collection_url": builder.collection_url() if builder.collection else "",
        }

    troops = tuple((line.troop, line.figures, line.short) for line in muster.troops)
    key = (builder.army_state.id, builder.collection is None, troops, muster.works)
    return mark_safe(builder.render_row("armies/builder/muster.html", "muster", key, get_context))


def summary(builder: BuilderContext) -> dict[str, Any]:
    draft = builder.draft
    return {
        "budgets": [_budget(builder, budget) for budget in BUDGETS],
        "receipt_open": "receipt" in builder.opened,
        "caps": [(label(builder.rules.troop[cap.troop]), cap) for cap in builder.report.caps],
        "muster": _muster(builder),
        "errors": len(builder.report.errors),
        "problems": builder.problems,
        "favour_left": favour_unused(draft, builder.past),
        "house_profiles": any(builder.rules.troop[unit.troop].house for unit in draft.units),
    }
